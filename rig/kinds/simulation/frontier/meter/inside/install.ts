import { RULES } from '../rules.js';
import { installBans } from './bans.js';
import { chargeBuiltIns } from './built-ins.js';
import { hideClocks } from './clocks.js';
import { newAccount, switchTo } from './counter.js';
import { holdObservers } from './observers.js';
import { fixStackTraces } from './page-errors.js';
import { seedRandomness } from './random.js';
import { holdTimers } from './timers.js';

const UNLIMITED = Number.POSITIVE_INFINITY;

/** Runs the meter's own code, which would otherwise be stopped by the built-ins that it uses. */
export function uncharged<Result>(run: () => Result): Result {
  const previous = switchTo(newAccount(UNLIMITED, RULES.budget));
  try {
    return run();
  } finally {
    switchTo(previous);
  }
}

/** Takes the window over, before any of the artifact has been parsed. */
export function installMeter(): void {
  document.currentScript?.remove();
  uncharged(() => {
    installBans();
    fixStackTraces();
    seedRandomness();
    hideClocks();
    holdTimers();
    holdObservers();
    chargeBuiltIns();
  });
}
