/** Either a fraction of pass rate, or what to tell the user. */
export type ParsedPoints = { fraction: number } | { fix: string };

const WRITTEN = /^(\d+(?:[.,]\d+)?|\.\d+)\s*(%|points?|pts?|pp)?$/i;

/**
 * Reads `10`, `10%` or `10 points` as 0.1. A bare number up to 1 is refused for a floor, and one under 1 for a margin:
 * it was most likely meant as a fraction, and a floor of 0.9% would pass everything.
 */
export function parsePoints(written: string | number, what: 'margin' | 'floor'): ParsedPoints {
  const [, digits, unit] = WRITTEN.exec(String(written).trim()) ?? [];
  const points = Number(digits?.replace(',', '.'));
  if (what === 'margin' && !(points < 100))
    return { fix: 'Give points of pass rate, from 0 to under 100, such as 10.' };
  if (!(points <= 100)) return { fix: 'Give a pass rate from 0% to 100%, such as 80%.' };
  const looksLikeFraction = points > 0 && (points < 1 || (points === 1 && what === 'floor'));
  if (looksLikeFraction && !unit) {
    return { fix: `Write ${Number((points * 100).toPrecision(12))}% if that is what you mean, or else ${points}%.` };
  }
  return { fraction: points / 100 };
}
