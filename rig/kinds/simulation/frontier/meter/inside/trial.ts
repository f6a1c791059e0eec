import type { Instructions } from '../handover.js';
import { RULES } from '../rules.js';
import { copyState } from './copy-state.js';
import { type Account, newAccount, switchTo } from './counter.js';
import type { Hook } from './hook.js';
import { parseJson } from './natives.js';
import { operations } from './operations.js';
import { describeThrown, isStackOverflow } from './page-errors.js';
import { drawFrom, newStream } from './random.js';

export interface Trial {
  readonly account: Account;
  /** The calls of `reset` and `step` that are still to be made; none once a rule is broken. */
  callsLeft(): number;
  /** Makes the next call, and reads the state if that is due. The scorer and the replay both go through this. */
  advance(): void;
  /** The states so far, as JSON. */
  states(): string;
}

export function startTrial(hook: Hook, instructions: Instructions, units: number, seed: number[]): Trial {
  const { params, steps, read, shape } = instructions;
  // The clock and the random numbers start afresh, so that neither depends on what loading did.
  const account = newAccount(units, RULES.budget, true);
  const stream = newStream(seed);
  let made = 0;
  let states = '';
  let call = '';

  function makeCall(): void {
    call = made === 0 ? 'reset' : 'step';
    if (made === 0) hook.reset(parseJson(params));
    else hook.step(steps[made - 1] as number);
    if (read === 'last' && made < steps.length) return;
    call = 'state';
    const state = copyState(hook.state(), shape);
    if (typeof state === 'string') states += states === '' ? state : `,${state}`;
    else account.broke ??= `state()${state.path} ${state.problem}.`;
  }

  return {
    account,
    callsLeft: () => (account.broke === null ? steps.length + 1 - made : 0),
    states: () => `[${states}]`,
    advance() {
      const { overflows } = operations;
      const previous = switchTo(account);
      drawFrom(stream);
      try {
        makeCall();
      } catch (error) {
        account.broke ??= isStackOverflow(error) ? RULES.stack : `${call}() threw ${describeThrown(error)}`;
      }
      if (operations.overflows !== overflows && account.broke !== RULES.budget) account.broke = RULES.stack;
      switchTo(previous);
      made++;
    },
  };
}
