import { COSTLY } from '../prices.js';
import { RULES } from '../rules.js';
import { breakRule, now, spend } from './counter.js';
import { apply, bareTable, max, replace } from './natives.js';
import { report } from './page-errors.js';

interface Waiting {
  /** Null for a request for the next frame. */
  due: number | null;
  /** Null for a timer that fires once. */
  period: number | null;
  callback: unknown;
  args: unknown[];
}

export const FRAME_MS = 1000 / 60;

const waiting = bareTable<Waiting>();
let lastId = 0;

function add(callback: unknown, delay: unknown, repeats: boolean, args: unknown[]): number {
  if (typeof callback === 'string') breakRule(RULES.generatedCode);
  const wait = max(0, (delay as number) | 0);
  waiting[++lastId] = { due: now() + wait, period: repeats ? wait : null, callback, args };
  return lastId;
}

function requestFrame(callback: unknown): number {
  waiting[++lastId] = { due: null, period: null, callback, args: [] };
  return lastId;
}

function runWaiting(wantsFrame: boolean, time: number): void {
  const newest = lastId;
  for (const id in waiting) {
    const entry = waiting[id];
    if (!entry || +id > newest || (entry.due === null) !== wantsFrame || (entry.due ?? 0) > time) continue;
    if (entry.period === null) delete waiting[id];
    else entry.due = time + entry.period;
    try {
      spend(COSTLY);
      apply(entry.callback as () => void, undefined, wantsFrame ? [time] : entry.args);
    } catch (error) {
      report(error);
    }
  }
}

/** Fires each timer that is due, once. */
export function runTimers(time: number): void {
  runWaiting(false, time);
}

export function runFrameCallbacks(time: number): void {
  runWaiting(true, time);
}

/** Holds the page's timers and frames until they are asked for. */
export function holdTimers(): void {
  const clear = (id: unknown): void => void delete waiting[(id as number) | 0];
  const idle = { didTimeout: false, timeRemaining: () => 0 };
  const standIns = {
    setTimeout: (callback: unknown, delay: unknown, ...args: unknown[]) => add(callback, delay, false, args),
    setInterval: (callback: unknown, delay: unknown, ...args: unknown[]) => add(callback, delay, true, args),
    requestIdleCallback: (callback: unknown) => add(callback, 0, false, [idle]),
    requestAnimationFrame: requestFrame,
    clearTimeout: clear,
    clearInterval: clear,
    cancelIdleCallback: clear,
    cancelAnimationFrame: clear,
  };
  for (const [name, standIn] of Object.entries(standIns)) replace(globalThis, name, standIn);
}
