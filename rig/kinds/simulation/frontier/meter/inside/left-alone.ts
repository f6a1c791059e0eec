import { COSTLY, SECONDS_LEFT_ALONE, UNITS_PER_MILLISECOND, UNITS_PER_SECOND } from '../prices.js';
import { RULES } from '../rules.js';
import { newAccount, now, spend, spentBy, switchTo } from './counter.js';
import type { Hook } from './hook.js';
import { isObject, max, toJson } from './natives.js';
import { takeSteps } from './take-steps.js';
import { FRAME_MS, runFrameCallbacks, runTimers } from './timers.js';

export interface Progress {
  /** Whether the state differs from what it was when the page had loaded. */
  advanced: boolean;
  broke: string | null;
}

/** Gives a function that runs the page's own timers and frames, on the counted clock and within an allowance. */
export function leaveAlone(
  hook: Hook,
  units: number,
  startTime: number,
): (frames: number, then: (progress: Progress) => void) => void {
  const account = newAccount(max(units, SECONDS_LEFT_ALONE * UNITS_PER_SECOND), RULES.budget, false, startTime);
  let frameTime = startTime;
  let first: string | null = null;
  let advanced = false;

  function compareState(): void {
    // Looking is the rig's doing, so the page does not pay for it.
    const previous = switchTo(newAccount(units, RULES.budget, false, frameTime));
    try {
      const state = hook.state();
      const text = isObject(state) ? toJson(state) : null;
      first ??= text;
      advanced ||= text !== first;
    } finally {
      switchTo(previous);
    }
  }

  function runFrame(): void {
    spend(COSTLY);
    // As in a browser, a frame that took long delays the next one.
    frameTime = max(frameTime + FRAME_MS, now());
    account.epoch = frameTime - spentBy(account) / UNITS_PER_MILLISECOND;
    runTimers(frameTime);
    runFrameCallbacks(frameTime);
  }

  return (frames, then) => {
    switchTo(account);
    const steps = [compareState];
    for (let frame = 1; frame <= frames; frame++) steps[frame] = runFrame;
    steps[frames + 1] = compareState;
    void takeSteps(steps, account, () => {
      switchTo();
      then({ advanced, broke: account.broke });
    });
  };
}
