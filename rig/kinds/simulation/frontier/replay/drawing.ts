import type { Handover } from '../meter/handover.js';
import { newAccount, switchTo } from '../meter/inside/counter.js';
import type { Hook } from '../meter/inside/hook.js';
import { setProperty } from '../meter/inside/natives.js';
import { drawFrom, newStream } from '../meter/inside/random.js';
import { runFrameCallbacks } from '../meter/inside/timers.js';
import { RULES } from '../meter/rules.js';

/** Runs the page's code for the reader's sake, with a count and random numbers apart from the trial's. */
export type Aside = (run: () => void) => void;

export function asideOf({ units, seed }: Handover, time: number): Aside {
  const stream = newStream(seed);
  return (run) => {
    const previous = switchTo(newAccount(units, RULES.budget, false, time));
    drawFrom(stream);
    try {
      run();
    } catch {
      // A picture that fails changes nothing that was scored, so the trial goes on.
    } finally {
      switchTo(previous);
    }
  };
}

/** A page with no `draw` has only its frame callbacks. They get no time to pass, and a hook that does not move. */
function runFrozenFrame(hook: Hook, time: number): void {
  const { reset, step } = hook;
  const stay = (): void => {};
  setProperty(hook, 'reset', stay);
  setProperty(hook, 'step', stay);
  try {
    runFrameCallbacks(time);
  } finally {
    setProperty(hook, 'reset', reset);
    setProperty(hook, 'step', step);
  }
}

export function draw(hook: Hook, time: number): void {
  if (typeof hook.draw === 'function') hook.draw();
  else runFrozenFrame(hook, time);
}
