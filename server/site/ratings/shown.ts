import { type Marked, marked } from '../../../rig/boards/mark.js';
import { MAX_RATING, meanRating, type Rating, ratingsByDraw, standingRatings } from '../../../rig/records/rating.js';
import { counted } from '../../../rig/report/wording.js';
import { readNote } from '../../../rig/store/ratings.js';
import { unlessDamaged } from '../../holdings/damage.js';
import type { DrawSummary, Holdings } from '../../holdings/holdings.js';
import { withdrawalOf } from '../lookup.js';

export interface ShownRating {
  about: Marked;
  /** Why its note is not shown, if it has one that is not. */
  noteGone: 'withdrawn' | 'damaged' | null;
}

export interface ShownRatings {
  draw: string;
  /** Null when nobody has rated it. */
  mean: Marked | null;
  /** Newest first. */
  ratings: ShownRating[];
  /** Whether this reader can add one. */
  canRate: boolean;
}

const sorted = new WeakMap<Rating[], ReturnType<typeof ratingsByDraw>>();

/** Oldest first, replaced ones included. */
export function ratingsOf(holdings: Holdings, { id, run }: DrawSummary): Rating[] {
  const ratings = holdings.run(run)?.ratings ?? [];
  const byDraw = sorted.get(ratings) ?? ratingsByDraw(ratings);
  sorted.set(ratings, byDraw);
  return byDraw.get(id) ?? [];
}

/** A draw's ratings, as its page shows them and an audit expects them. */
export async function readShownRatings(holdings: Holdings, id: string, canRate = false): Promise<ShownRatings> {
  const draw = await holdings.draws.inSlotOf(id);
  if (draw?.id !== id) return { draw: id, mean: null, ratings: [], canRate: false };
  const all = ratingsOf(holdings, draw);
  const standing = standingRatings(all);
  const show = async (rating: Rating): Promise<ShownRating> => {
    const isWithdrawn = withdrawalOf(holdings, rating.note) !== undefined;
    const note = isWithdrawn ? null : await unlessDamaged(readNote(holdings.store, rating));
    const about = marked(['rating', id, rating.id], {
      rater: rating.rater,
      score: `${rating.score} of ${MAX_RATING}`,
      blind: rating.blind ? 'hidden' : 'known',
      date: rating.ratedAt.slice(0, 10),
      replaced: !standing.includes(rating) && 'replaced',
      note,
    });
    return { about, noteGone: isWithdrawn ? 'withdrawn' : rating.note && note === null ? 'damaged' : null };
  };
  const mean = meanRating(standing);
  return {
    draw: id,
    mean:
      mean === null
        ? null
        : marked(['rated', id], {
            mean: `${mean.toFixed(1)} of ${MAX_RATING}`,
            raters: counted(standing.length, 'rater'),
          }),
    ratings: await Promise.all(all.toReversed().map(show)),
    canRate: canRate && draw.status === 'valid',
  };
}

/** The subjects of the kinds `rated` and `rating`, in the page's order. */
export async function ratingSubjects(holdings: Holdings, draw: string): Promise<Marked[]> {
  const { mean, ratings } = await readShownRatings(holdings, draw);
  return mean ? [mean, ...ratings.map(({ about }) => about)] : [];
}
