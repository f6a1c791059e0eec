import { HOOK_NAME } from '../../../physics/names.js';
import type { Handover } from '../handover.js';
import { RULES } from '../rules.js';
import { newAccount, now, switchTo } from './counter.js';
import { findHook, type Hook } from './hook.js';
import { uncharged } from './install.js';
import { loadingSteps } from './loading-steps.js';
import { operations } from './operations.js';
import { firstError } from './page-errors.js';
import { drawFrom, newStream } from './random.js';
import { takeSteps } from './take-steps.js';

const NO_HOOK = `The page has no window.${HOOK_NAME} with reset, step and state.`;

/**
 * Once the document is parsed: runs its scripts, and gives its hook or the rule that it broke. The scripts, the load
 * events and `then` all run in one task of the browser, so no event, observer or frame can come between them at a
 * moment that depends on the machine.
 */
export function loadPage(
  { scripts, seed, units }: Handover,
  then: (loaded: Hook | string, time: number) => void,
): void {
  const steps = uncharged(() => loadingSteps(scripts));
  const account = newAccount(units, RULES.loadBudget);
  switchTo(account);
  drawFrom(newStream(seed));
  void takeSteps(steps, account, () => {
    const hook = findHook();
    const time = now();
    switchTo();
    const error = firstError();
    const missing = error === null ? NO_HOOK : `${NO_HOOK} While loading it threw ${error}`;
    then(account.broke ?? (operations.overflows > 0 ? RULES.stack : (hook ?? missing)), time);
  });
}
