import { KeepbenchError } from '../records/errors.js';
import { shortId } from '../records/hash.js';
import { listFindings, listRunIds } from '../store/runs.js';
import type { Store } from '../store/store.js';
import { isTooIncomplete } from './finding-content.js';
import { asBaseline, type Baseline, hasCompetenceData } from './findings.js';
import { RULES } from './rules.js';

const NAMES_LISTED = 8;

/** The id of a baseline's run or finding, or its start; or else the model that it measured. */
export type Wanted = { id: string } | { model: string };

export const isUsable = (baseline: Baseline): boolean =>
  RULES.versions.includes(baseline.rules) && !isTooIncomplete(baseline);

/** Competence data first, then a provider's own endpoint, then the newest. */
export function byPreference(a: Baseline, b: Baseline): number {
  const official = Number(b.model.endpoint === 'official') - Number(a.model.endpoint === 'official');
  return (
    Number(hasCompetenceData(b)) - Number(hasCompetenceData(a)) || official || Date.parse(b.date) - Date.parse(a.date)
  );
}

/** Hosts put their own prefixes before a model's name, and serve it through other protocols. */
const bareName = (model: string): string => model.slice(model.lastIndexOf('/') + 1).toLowerCase();

function matching(baselines: Baseline[], wanted: Wanted): Baseline[] {
  if ('id' in wanted) {
    const id = wanted.id.trim().toLowerCase();
    return baselines.filter(({ run, finding }) => id !== '' && (run.startsWith(id) || finding.startsWith(id)));
  }
  const exact = baselines.filter(({ model }) => model.id === wanted.model);
  return exact.length > 0 ? exact : baselines.filter(({ model }) => bareName(model.name) === bareName(wanted.model));
}

/** `place` names where the baselines were found, for the error. */
export function pickBaseline(baselines: Baseline[], wanted: Wanted, place: string): Baseline {
  const usable = baselines.filter(isUsable);
  const matches = matching(usable, wanted).sort(byPreference);
  const [best] = matches;
  if ('id' in wanted && matches.length > 1) {
    const message = `"${wanted.id}" matches ${matches.length} baselines: ${matches.map(({ run }) => shortId(run)).join(', ')}.`;
    throw new KeepbenchError('ambiguous_id', message, 'Give more of the id.');
  }
  if (best) return best;
  const what = 'id' in wanted ? `"${wanted.id}"` : `for ${wanted.model}`;
  const known = [...new Set(usable.map(({ model }) => model.id))].slice(0, NAMES_LISTED);
  throw new KeepbenchError(
    'not_found',
    `There is no baseline ${what} in ${place}, so nothing was sent.`,
    [
      'Record one from the official endpoint with `keepbench baseline --model PROVIDER/NAME`,',
      'or use a published one with --baseline URL.',
      ...(known.length > 0 ? [`If the host renames one of ${known.join(', ')}, say which with --claimed.`] : []),
    ].join(' '),
  );
}

export async function listBaselines(store: Store): Promise<Baseline[]> {
  const baselines: Baseline[] = [];
  for (const run of await listRunIds(store)) {
    const baseline = asBaseline((await listFindings(store, run)).at(-1)?.finding);
    if (baseline) baselines.push(baseline);
  }
  return baselines;
}

export async function findBaseline(store: Store, wanted: Wanted): Promise<Baseline> {
  return pickBaseline(await listBaselines(store), wanted, store.backend.location);
}
