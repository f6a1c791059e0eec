import { canonicalJson } from '../../records/canonical.js';
import type { Measure } from '../../records/score.js';

const CONTEXT = 40;

function summary(measure: Measure | undefined): string {
  if (measure?.state !== 'scored') return measure?.state ?? 'absent';
  const reached = measure.index === undefined ? '' : `, value ${measure.value}, index ${measure.index}`;
  return `${measure.points}/${measure.max} (${measure.passed ? 'passed' : 'not passed'}${reached})`;
}

function subscores(measure: Measure | undefined): Map<string, string> {
  const checks = measure?.state === 'scored' ? measure.checks : [];
  return new Map(checks.map(({ id, points, max }) => [id, `${points}/${max}`]));
}

/** How a published measure differs from the recomputed one; null if it does not. `exact` compares the evidence too. */
export function measureDifference(
  published: Measure | undefined,
  recomputed: Measure | undefined,
  exact: boolean,
): string | null {
  const [before, after] = [subscores(published), subscores(recomputed)];
  const changed = [...new Set([...before.keys(), ...after.keys()])]
    .filter((id) => before.get(id) !== after.get(id))
    .map((id) => `${id} ${before.get(id) ?? 'absent'} against ${after.get(id) ?? 'absent'}`);
  const figures = `is published as ${summary(published)} and comes out as ${summary(recomputed)}`;
  if (published?.state !== 'scored' || recomputed?.state !== 'scored') {
    return summary(published) === summary(recomputed) ? null : figures;
  }
  if (changed.length > 0) return `${figures}: ${changed.join(', ')}`;
  if (summary(published) !== summary(recomputed)) return figures;
  const [given, found] = [published, recomputed].map(({ checks, details, summary }) =>
    canonicalJson({ checks, details, summary }),
  );
  return exact && given !== found ? `has other evidence: ${textDifference(given ?? '', found ?? '')}` : null;
}

/** The first place where two texts part, with a little of each. */
export function textDifference(published: string, recomputed: string): string {
  let at = 0;
  while (at < published.length && published[at] === recomputed[at]) at++;
  const around = (text: string): string => JSON.stringify(text.slice(Math.max(0, at - CONTEXT), at + CONTEXT));
  return `it has ${around(published)} where the records give ${around(recomputed)}`;
}
