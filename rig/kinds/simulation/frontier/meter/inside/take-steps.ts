import { type Account, spentBy } from './counter.js';
import { report } from './page-errors.js';

/** Promises have settled once this many turns of their queue pass without any work. */
const QUIET_TURNS = 12;

/** Takes each step and lets the page's promises settle after it. It awaits no promise, as the page can patch those. */
export async function takeSteps(steps: (() => void)[], account: Account, then: () => void): Promise<void> {
  for (let index = 0; index < steps.length && account.broke === null; index++) {
    try {
      steps[index]?.();
    } catch (error) {
      report(error);
    }
    for (let quiet = 0, spent = -1; quiet < QUIET_TURNS && account.broke === null; quiet++) {
      if (spentBy(account) !== spent) quiet = 0;
      spent = spentBy(account);
      await undefined;
    }
  }
  then();
}
