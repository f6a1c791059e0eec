import type { CDPSession } from 'playwright-core';
import { BrowserFault, PageFault } from './faults.js';
import type { Limits } from './limits.js';

const INTERVAL_MS = 500;

/** Chromium answers this one request even while a script is running. */
async function processorSeconds(session: CDPSession): Promise<number | undefined> {
  const answer = await session.send('Performance.getMetrics').catch(() => null);
  return answer?.metrics.find(({ name }) => name === 'ThreadTime')?.value;
}

/** Watches one request to a page, until the function that it returns is called. */
export function watch(session: CDPSession, limits: Limits, onFault: (fault: Error) => void): () => void {
  let watching = true;
  let firstReading: number | undefined;
  // Counted in ticks, so that time during which this process was suspended is not held against the browser.
  let ticks = 0;

  const timer = setInterval(async () => {
    if (++ticks * INTERVAL_MS > limits.silentSeconds * 1000) {
      onFault(new BrowserFault(`The browser did not answer for ${limits.silentSeconds} s.`));
    }
    const reading = await processorSeconds(session);
    if (!watching || reading === undefined) return;
    firstReading ??= reading;
    if (reading - firstReading > limits.stuckSeconds) {
      const message = `An endless loop: a script ran for ${limits.stuckSeconds} s of processor time without returning.`;
      onFault(new PageFault('endless_loop', message));
    }
  }, INTERVAL_MS);

  return () => {
    watching = false;
    clearInterval(timer);
  };
}
