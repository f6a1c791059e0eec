import { RULES } from '../rules.js';
import { noteBroken, STOP } from './counter.js';
import { getOwnPropertyDescriptor, getPrototypeOf, isObject, sliceText, toText } from './natives.js';
import { isProxy } from './sizes.js';

const LONGEST = 1000;
const RANGE_ERROR = RangeError.prototype;
/** Enough to see past the meter's own wrappers to a line of the page. */
const STACK_FRAMES = 4;

let first: string | null = null;

export function isStackOverflow(thrown: unknown): boolean {
  // Looking into a proxy would run the page's code.
  if (!isObject(thrown) || isProxy(thrown) || getPrototypeOf(thrown) !== RANGE_ERROR) return false;
  return getOwnPropertyDescriptor(thrown, 'message')?.value === 'Maximum call stack size exceeded';
}

/** Its message, and its stack if it has one. */
export function describeThrown(thrown: unknown): string {
  try {
    const stack: unknown = isObject(thrown) ? (thrown as Error).stack : undefined;
    return sliceText(typeof stack === 'string' ? stack : toText(thrown), 0, LONGEST);
  } catch {
    return 'something that cannot be shown';
  }
}

/** For an error outside the rig's calls. It may explain why there is no hook or no picture. */
export function report(thrown: unknown): void {
  if (thrown === STOP) return;
  if (isStackOverflow(thrown)) noteBroken(RULES.stack);
  first ??= describeThrown(thrown);
}

export function firstError(): string | null {
  return first;
}

export function fixStackTraces(): void {
  Object.defineProperty(Error, 'stackTraceLimit', { value: STACK_FRAMES, writable: false, configurable: false });
  Object.defineProperty(Error, 'prepareStackTrace', { value: undefined, writable: false, configurable: false });
}
