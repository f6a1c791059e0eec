/** `start` is included and `end` is not. */
export interface Span {
  start: number;
  end: number;
}

/** The first match at or after a position. Both ends are `Infinity` when there is none. */
export type Finder = (from: number) => Span;

const NOWHERE: Span = { start: Infinity, end: Infinity };

/**
 * Remembers its last answer, so that asking from ever later positions reads the text once in all.
 * Without that, a text of many openings and no closing takes quadratic time. `pattern` needs the `g` flag.
 */
export function finder(text: string, pattern: RegExp, accept: (match: Span) => boolean = () => true): Finder {
  let askedFrom = Infinity;
  let found = NOWHERE;
  return (from) => {
    if (from >= askedFrom && from <= found.start) return found;
    askedFrom = from;
    found = NOWHERE;
    for (let at = from; at <= text.length && found === NOWHERE; ) {
      pattern.lastIndex = at;
      const match = pattern.exec(text);
      if (!match) break;
      const span = { start: match.index, end: match.index + match[0].length };
      if (accept(span)) found = span;
      at = span.end;
    }
    return found;
  };
}

const NEARBY = 200;

/** The text just before a position. It is short, so that a pattern tried on it takes constant time. */
export function before(text: string, position: number): string {
  return text.slice(Math.max(0, position - NEARBY), position);
}

export function after(text: string, position: number): string {
  return text.slice(position, position + NEARBY);
}

/** Whether only indentation stands between the start of the line and this position. */
export function beginsLine(text: string, position: number): boolean {
  let at = position - 1;
  while (text[at] === ' ' || text[at] === '\t' || text[at] === '\uFEFF') at--;
  return at < 0 || text[at] === '\n' || text[at] === '\r';
}
