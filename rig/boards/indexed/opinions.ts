import { sought } from '../../indexing/hash-table.js';
import type { Retirement } from '../../publication/retirement.js';
import type { Hash } from '../../records/hash.js';
import { type Rating, standingRatings } from '../../records/rating.js';
import type { Portion } from '../v2/portion.js';
import type { Opinions } from './held-run.js';
import type { RunDraws } from './run-draws.js';

/** A run's opinions as the index keeps them. */
export interface OpinionsEntry extends Pick<Opinions, 'retired' | 'ratings'> {
  /** Each rated draw that counts in its slot, with its position and the place of its portion. */
  rated: Map<Hash, { position: number; portion: number }>;
}

export async function placeOpinions(
  draws: RunDraws,
  retired: Retirement | null,
  ratings: Rating[],
): Promise<OpinionsEntry> {
  const rated: OpinionsEntry['rated'] = new Map();
  for (const id of new Set(ratings.map(({ draw }) => draw))) {
    const position = await draws.positionOf(sought(id));
    if (position === null) continue;
    const draw = await draws.summaryAt(position);
    if (draw.id === id) rated.set(id, { position, portion: draws.totals.portions.indexOf(draw.portion) });
  }
  return { retired, ratings, rated };
}

export function opinionsIn({ retired, ratings, rated }: OpinionsEntry, portions: Portion[]): Opinions {
  const ratingsByPortion: Opinions['ratingsByPortion'] = new Map();
  for (const rating of standingRatings(ratings)) {
    const portion = portions[rated.get(rating.draw)?.portion ?? -1];
    if (portion && !ratingsByPortion.get(portion)?.push(rating)) ratingsByPortion.set(portion, [rating]);
  }
  return { retired, ratings, ratingsByPortion };
}
