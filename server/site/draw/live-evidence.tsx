import type { JSX } from 'preact';
import * as z from 'zod';
import type { ScoreRecord } from '../../../rig/records/score.js';
import { Facts } from '../components/prose.js';
import { withdrawalOf } from '../lookup.js';
import { thumbnailPath } from '../paths.js';
import { useSite } from '../site-context.js';

const MOST_NAMED = 5;
const names = z.array(z.string()).catch([]);

const detailsSchema = z.object({
  blocked: names,
  dialogs: names,
  libraries: names,
  knockout: z.array(z.object({ term: z.string(), result: z.string() })).catch([]),
});

/** What the browser saw, besides the points. */
export function LiveEvidence({ score }: { score: ScoreRecord }): JSX.Element {
  const { holdings, base } = useSite();
  const { live } = score.measures;
  const { blocked, dialogs, libraries, knockout } = detailsSchema.parse(
    (live?.state === 'scored' && live.details) || {},
  );
  const { filmstrip } = score.files;
  const some = (values: string[]): string | null => values.slice(0, MOST_NAMED).join(', ') || null;
  return (
    <>
      {filmstrip && !withdrawalOf(holdings, filmstrip) && (
        <img
          class="filmstrip"
          src={base + thumbnailPath(filmstrip)}
          alt="Frames from the check, in order"
          loading="lazy"
        />
      )}
      <Facts
        facts={[
          ['Libraries', some(libraries)],
          ['Requests blocked', some(blocked)],
          ['Dialogs', some(dialogs)],
          ...knockout.map(({ term, result }): [string, string] => [`With ${term} set to zero`, result]),
        ]}
      />
    </>
  );
}
