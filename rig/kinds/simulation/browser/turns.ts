import { availableParallelism, totalmem } from 'node:os';

/** A page spends about a third of its visit waiting for another of the browser's processes. */
const PAGES_A_CORE = 1.5;
/** With more, they queue for this process and for the browser's main thread. */
const MOST_PAGES = 12;
const BYTES_A_PAGE = 2 * 2 ** 30;

/** This many pages can run side by side at nearly their full speed. They share one process for WebGL. */
const UNHINDERED = Math.min(4, availableParallelism());

const memory = Math.min(totalmem(), process.constrainedMemory() || Number.POSITIVE_INFINITY);
const wanted = Math.min(MOST_PAGES, Math.ceil(availableParallelism() * PAGES_A_CORE));

/** Enough to keep the cores busy, if there is memory for each to reach its limit. */
export const PAGES_AT_ONCE: number = Math.max(UNHINDERED, Math.min(wanted, Math.floor(memory / BYTES_A_PAGE)));

/** How much of each real second counts against a page's limits, while this many pages are running. */
export function shareAmong(pages: number): number {
  return Math.min(1, UNHINDERED / pages);
}
