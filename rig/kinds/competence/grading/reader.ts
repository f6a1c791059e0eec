/** A value that a text mentions, in the spelling that answer keys use, and where it stands. */
export interface Mention {
  value: string;
  start: number;
  end: number;
}

/** Finds every value of one form in a line of plain text, in order. */
export type Reader = (line: string) => Mention[];

/** The matches of `pattern` as mentions. `spell` returns null for a match that is no value after all. */
export function mentions(line: string, pattern: RegExp, spell: (match: RegExpExecArray) => string | null): Mention[] {
  return [...line.matchAll(pattern)].flatMap((match) => {
    const value = spell(match);
    return value === null ? [] : [{ value, start: match.index, end: match.index + match[0].length }];
  });
}

export function withoutLeadingZeros(digits: string): string {
  return digits.replace(/^0+(?=.)/, '');
}

/** Blanks out a pattern, and leaves everything else in its place. */
export function blank(line: string, pattern: RegExp): string {
  return line.replace(pattern, (match) => ' '.repeat(match.length));
}

export const NAMED_BASE = /\b(?:base|radix)[ -]?1[06]\b/gi;
