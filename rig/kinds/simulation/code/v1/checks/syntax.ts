import type { Check } from '../../../../../records/score.js';
import type { Source } from '../source.js';

const MOST_ERRORS = 5;

/** 2 points when the page has a script and a browser would accept every one. */
export function checkSyntax({ running, rejected, quoter }: Source): Check {
  const check = { id: 'syntax', max: 2 };
  if (rejected.length > 0) {
    const evidence = rejected
      .slice(0, MOST_ERRORS)
      .flatMap(({ script, error }) => quoter.quote([script.start + error.offset], error.message.slice(0, 200)));
    return { ...check, points: 0, evidence };
  }
  if (running.length === 0) return { ...check, points: 0, evidence: [{ text: 'The page has no script of its own.' }] };
  const starts = running.map(({ script }) => script.start);
  return { ...check, points: 2, evidence: quoter.quote(starts, 'Parses') };
}
