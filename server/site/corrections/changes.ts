import type { Marked } from '../../../rig/boards/mark.js';
import type { PublishedCorrection } from '../../../rig/publication/publication.js';
import type { Holdings } from '../../holdings/holdings.js';

/** Each result that a correction changed, as it read before and after. */
export function changesIn(holdings: Holdings, { id, record: { runs, replaces } }: PublishedCorrection): Marked[] {
  if (!replaces) return [];
  return holdings.remember(`changes ${id}`, () => {
    const versions = holdings.run(runs[0] ?? '')?.versions ?? [];
    const [before = [], after = []] = [replaces.before, replaces.after].map(
      (each) => versions.find(({ snapshot }) => snapshot === each)?.report.results,
    );
    return holdings.figures.marks.changes(id, before, after);
  });
}
