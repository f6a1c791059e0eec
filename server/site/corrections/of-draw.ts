import type { PublishedCorrection } from '../../../rig/publication/publication.js';
import type { Hash } from '../../../rig/records/hash.js';
import type { DrawSummary, Holdings } from '../../holdings/holdings.js';
import { correctionsNear, withdrawalOf } from '../lookup.js';

/** Whether a correction of these draws' run is about one of them, or about the whole run. */
export function touches({ record }: PublishedCorrection, draws: readonly Hash[]): boolean {
  return record.draws.length === 0 || record.replaces !== null || record.draws.some((id) => draws.includes(id));
}

/** The first withdrawal that names a draw or, failing that, one that took away the same bytes from another. */
export function withdrawalOfDraw(
  holdings: Holdings,
  { id, artifact }: Pick<DrawSummary, 'id' | 'artifact'>,
  answer: Hash | null = null,
): PublishedCorrection | undefined {
  return (
    correctionsNear(holdings).find(({ record }) => record.withdrawn.length > 0 && record.draws.includes(id)) ??
    withdrawalOf(holdings, answer) ??
    withdrawalOf(holdings, artifact)
  );
}

/** A draw's own corrections and those of its whole run, oldest first. */
export function correctionsOfDraw(
  holdings: Holdings,
  { id, run }: DrawSummary,
  withdrawal: PublishedCorrection | undefined,
): PublishedCorrection[] {
  return correctionsNear(holdings, run).filter(
    (each) => each === withdrawal || (each.record.runs.includes(run) && touches(each, [id])),
  );
}
