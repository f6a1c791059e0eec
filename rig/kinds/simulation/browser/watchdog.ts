import type { CDPSession } from 'playwright-core';
import { BrowserFault, PageFault } from './faults.js';
import type { Limits } from './limits.js';

const INTERVAL_MS = 500;

/** Chromium answers this one request even while a script is running. */
async function processorSeconds(session: CDPSession): Promise<number | undefined> {
  const answer = await session.send('Performance.getMetrics').catch(() => null);
  return answer?.metrics.find(({ name }) => name === 'ThreadTime')?.value;
}

/**
 * Calls `onTimeUp` once `seconds` have passed, of which each counts by `share`, unless the function that it returns is
 * called first. It counts in ticks, so time during which this process was suspended is not held against the browser.
 */
export function countdown(seconds: number, share: () => number, onTimeUp: () => void): () => void {
  let left = seconds * 1000;
  const timer = setInterval(() => {
    left -= INTERVAL_MS * share();
    if (left < 0) onTimeUp();
  }, INTERVAL_MS);
  return () => clearInterval(timer);
}

interface Watched {
  session: CDPSession;
  limits: Limits;
  share: () => number;
  fail: (fault: Error) => void;
}

/** Watches one request to a page, until the function that it returns is called. */
export function watch({ session, limits, share, fail }: Watched): () => void {
  let watching = true;
  let firstReading: number | undefined;
  const stopCounting = countdown(limits.silentSeconds, share, () =>
    fail(new BrowserFault(`The browser did not answer for ${limits.silentSeconds} s.`)),
  );

  const timer = setInterval(async () => {
    const reading = await processorSeconds(session);
    if (!watching || reading === undefined) return;
    firstReading ??= reading;
    if (reading - firstReading > limits.stuckSeconds) {
      const message = `An endless loop: a script ran for ${limits.stuckSeconds} s of processor time without returning.`;
      fail(new PageFault('endless_loop', message));
    }
  }, INTERVAL_MS);

  return () => {
    watching = false;
    stopCounting();
    clearInterval(timer);
  };
}
