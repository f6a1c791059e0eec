import type { JSX } from 'preact';
import * as z from 'zod';
import { knockOutsIn } from '../../../rig/kinds/simulation/knockout/findings.js';
import type { Measure, ScoreRecord } from '../../../rig/records/score.js';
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
});

function knockOutFacts(live: Measure | undefined): [string, string][] {
  // An answer that holds no page has no details.
  if (live?.state !== 'scored' || !live.details) return [];
  const notRun = 'Not run. It earns no points, and keepbench rescore --knockout adds it.';
  const facts = knockOutsIn(live)?.map(({ term, finding }): [string, string] => [`With ${term} set to zero`, finding]);
  return facts ?? [['Knock-out', notRun]];
}

/** What the browser saw, besides the points. */
export function LiveEvidence({ score }: { score: ScoreRecord }): JSX.Element {
  const { holdings, base } = useSite();
  const { live } = score.measures;
  const { blocked, dialogs, libraries } = detailsSchema.parse((live?.state === 'scored' && live.details) || {});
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
          ...knockOutFacts(live),
        ]}
      />
    </>
  );
}
