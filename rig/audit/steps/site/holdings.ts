import type { Holdings } from '../../../../server/holdings/holdings.js';
import { publishedHoldings } from '../../../../server/holdings/published.js';
import type { Archive } from '../../../publication/archive/archive.js';
import type { Published } from '../../../publication/published.js';

const read = new WeakMap<Published, Promise<Holdings>>();

/** What a site would hold of these records. It is read once, for the pages and for the leaderboards. */
export function holdingsOf({ form }: Archive, published: Published): Promise<Holdings> {
  const { store, publication } = published;
  const runs = new Map([...publication.runs].filter(([run]) => form.is !== 'bundle' || run === form.run));
  const holdings = read.get(published) ?? publishedHoldings(store, { ...publication, runs });
  read.set(published, holdings);
  return holdings;
}
