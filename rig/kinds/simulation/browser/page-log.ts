import type { Evidence } from '../../../records/score.js';
import type { Sighting } from './inside/driver.js';
import { ORIGIN, VIEW_URL } from './origin.js';

const MOST_ENTRIES = 20;
const LONGEST_TEXT = 300;

const LINE_IN_STACK = new RegExp(`${VIEW_URL}:(\\d+):`);
// What the sandbox denies a page, which is no mistake in its code.
const DENIED =
  /^(SecurityError|NotAllowedError|NotSupportedError|WrongDocumentError|TypeError)\b.*(pointer.?lock|permissions (check|policy)|play\(\)|supported source)/i;

function tidy(text: string): string {
  const local = text.replaceAll(`${ORIGIN}/a/`, '').replaceAll(ORIGIN, '');
  return local
    .replace(/blob:null\/[\w-]+/g, 'blob:')
    .slice(0, LONGEST_TEXT)
    .replace(/\p{Surrogate}/gu, '\uFFFD');
}

function addOnce(list: string[], text: string): void {
  if (list.length < MOST_ENTRIES && !list.includes(tidy(text))) list.push(tidy(text));
}

/** What a page did besides drawing. Each list holds the first few distinct entries. */
export class PageLog {
  /** Uncaught exceptions and unhandled rejections. */
  readonly errors: Evidence[] = [];
  /** Addresses and features that the policy refused. */
  readonly blocked: string[] = [];
  /** Scripts that did not load, by address; an inline module whose imports failed has none. */
  readonly failedScripts: string[] = [];
  readonly dialogs: string[] = [];

  /** `description` is an error's message, with its stack if it has one. */
  addError(description: string, fallbackLine?: number): void {
    const text = tidy(description.replace(/^Uncaught /, '').split('\n    at ')[0] ?? '');
    const line = Number(LINE_IN_STACK.exec(description)?.[1] ?? fallbackLine);
    if (DENIED.test(text)) this.addBlocked(text);
    else if (this.errors.length < MOST_ENTRIES && !this.errors.some((error) => error.text === text)) {
      this.errors.push(Number.isSafeInteger(line) && line > 0 ? { line, text } : { text });
    }
  }

  addBlocked(what: string): void {
    addOnce(this.blocked, what);
  }

  /** Takes what was seen from inside the page, where nothing can be relied on to have its type. */
  addSightings(sightings: unknown): void {
    for (const sighting of Array.isArray(sightings) ? (sightings as (Sighting | null)[]) : []) {
      if (typeof sighting?.text !== 'string') continue;
      if (sighting.kind === 'error') this.addError(sighting.text, sighting.line);
      if (sighting.kind === 'blocked') this.addBlocked(sighting.text);
      if (sighting.kind === 'script') addOnce(this.failedScripts, sighting.text);
      if (sighting.kind === 'dialog') addOnce(this.dialogs, sighting.text);
    }
  }
}
