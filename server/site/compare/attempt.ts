import { type CompareOptions, type Comparison, compareSides } from '../../../rig/compare/comparison.js';
import { readTexts } from '../../../rig/compare/signals/read-texts.js';
import type { ReadSide } from '../../../rig/compare/signals/signals.js';
import { KeepbenchError } from '../../../rig/records/errors.js';
import type { Holdings } from '../../holdings/holdings.js';
import { type Entry, type EntryPair, readEntrySide } from './entries.js';
import { sideSegments } from './paths.js';

/** On the site, unlike runs are something to explain on the page rather than an error. */
export function attemptComparison(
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

function sideWithTexts(holdings: Holdings, entry: Entry): Promise<ReadSide> {
  return holdings.remember(`compare ${sideSegments(entry)}`, async () => {
    const side = await readEntrySide(holdings, entry);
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
