import type { Change } from '../../../rig/compare/changes.js';
import { type CompareOptions, type Comparison, compareSides } from '../../../rig/compare/comparison.js';
import { readTexts } from '../../../rig/compare/signals/read-texts.js';
import type { ReadSide } from '../../../rig/compare/signals/signals.js';
import type { Verdict } from '../../../rig/compare/verdict/terms.js';
import { KeepbenchError } from '../../../rig/records/errors.js';
import type { ModelTotal } from '../../../rig/report/results.js';
import type { Holdings } from '../../holdings/holdings.js';
import { lasting } from '../questions.js';
import { type Entry, type EntryPair, entryAt, readEntrySide } from './entries.js';
import { sideSegments } from './paths.js';

/** On the site, unlike runs are something to explain on the page rather than an error. */
function attemptComparison(
  baseline: ReadSide,
  candidate: ReadSide,
  options?: CompareOptions,
): Comparison | { refusal: string } {
  try {
    return compareSides(baseline, candidate, options);
  } catch (error) {
    if (error instanceof KeepbenchError && error.code === 'bad_input') return { refusal: error.message };
    throw error;
  }
}

// A run's record is replaced whenever the run changes, so what was read from it holds for as long as it is kept.
const briefs = new WeakMap<ModelTotal, WeakMap<ModelTotal, Brief | null>>();

/** What a list says of a comparison. */
export interface Brief {
  verdict: Verdict;
  changes: Change[];
}

/** The answers' texts feed only the side signals, which a list does not show. */
function sideWithoutTexts(holdings: Holdings, entry: Entry): Promise<ReadSide> {
  return holdings.remember(`side ${sideSegments(entry)}`, async () => ({
    ...(await readEntrySide(holdings, entry)),
    texts: [],
  }));
}

const sideAt = (holdings: Holdings, segments: string): Promise<ReadSide> =>
  sideWithoutTexts(holdings, entryAt(holdings, segments) as Entry);

const briefAt = lasting('brief', async (holdings, baseline: string, candidate: string): Promise<Brief | null> => {
  const result = attemptComparison(await sideAt(holdings, baseline), await sideAt(holdings, candidate));
  return 'refusal' in result ? null : { verdict: result.verdict, changes: result.changes.found };
});

/** Null where the two cannot be compared. */
export async function briefOf(holdings: Holdings, [baseline, candidate]: EntryPair): Promise<Brief | null> {
  const known = briefs.get(candidate.total) ?? new WeakMap<ModelTotal, Brief | null>();
  briefs.set(candidate.total, known);
  if (!known.has(baseline.total)) {
    known.set(baseline.total, await briefAt(holdings, sideSegments(baseline), sideSegments(candidate)));
  }
  return known.get(baseline.total) ?? null;
}

function sideWithTexts(holdings: Holdings, entry: Entry): Promise<ReadSide> {
  return holdings.remember(`compare ${sideSegments(entry)}`, async () => {
    const side = await sideWithoutTexts(holdings, entry);
    return { ...side, texts: await readTexts(holdings.store, side) };
  });
}

export async function compareEntries(
  holdings: Holdings,
  [baseline, candidate]: EntryPair,
  options?: CompareOptions,
): Promise<Comparison | { refusal: string }> {
  return attemptComparison(await sideWithTexts(holdings, baseline), await sideWithTexts(holdings, candidate), options);
}
