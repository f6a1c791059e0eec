import type { StoreIndex } from '../../indexing/store-index.js';
import type { Publication, PublishedRun } from '../../publication/publication.js';
import { publishedRetirement, storedRetirement } from '../../publication/retirement.js';
import type { Hash } from '../../records/hash.js';
import { oldestFirst, type Rating } from '../../records/rating.js';
import { listRatings, readSheets } from '../../store/ratings.js';
import type { Store } from '../../store/store.js';
import { FIGURES } from '../figures.js';
import type { HeldRun } from './held-run.js';
import { type OpinionsEntry, opinionsIn, placeOpinions } from './opinions.js';
import { type PackedEntry, packed, unpacked } from './packed-entry.js';
import { type Stamps, stampsOf } from './pointer-stamps.js';
import type { Source } from './read-contents.js';
import { type Reading, type RunEntry, readPublishedRun, readStoredRun } from './read-run.js';
import { RunDraws } from './run-draws.js';

export interface IndexedRun {
  run: HeldRun;
  draws: RunDraws;
  /** Of all that `draws` were made from. */
  stamp: string;
  rated: OpinionsEntry['rated'];
}

export interface IndexedSource extends Omit<Source, 'figures'> {
  index: StoreIndex;
  publication: Publication;
}

/** How one entry of the index is made. */
interface Recipe {
  name: string;
  stamp: string;
  figures: string;
  read(reading: Reading): Promise<RunEntry>;
  /** Whether the store is still as the stamp says, once the reading is over. */
  stillHolds?(): Promise<boolean>;
}

async function make({ store, index, progress }: Omit<IndexedSource, 'publication'>, recipe: Recipe): Promise<RunEntry> {
  const begunAt = Date.now();
  const keepsRecords = index.database !== null;
  const put: Reading['put'] = (value) => index.putPart(recipe.name, value);
  const entry = await recipe.read({ store, figures: await FIGURES.load(recipe.figures), progress, put, keepsRecords });
  // What was read as the run grew is newer than its stamp, and must not be found under it.
  const stamp = !keepsRecords || ((await recipe.stillHolds?.()) ?? true) ? recipe.stamp : `${recipe.stamp} and more`;
  if (keepsRecords) index.write(recipe.name, stamp, packed(entry), begunAt);
  return entry;
}

async function drawsOf(source: IndexedSource, recipe: Recipe, before?: IndexedRun): Promise<RunDraws> {
  if (before?.stamp === recipe.stamp) return before.draws;
  const { store, index } = source;
  const kept = index.read<PackedEntry>(recipe.name);
  const entry = kept?.stamp === recipe.stamp ? unpacked(kept.value) : await make(source, recipe);
  return new RunDraws(store, index, recipe.name, entry, (into) => make({ store, index: into }, recipe));
}

/** `read` is null for a run of which nobody has said anything that `publication` does not hold. */
async function withOpinions(
  { index, publication }: IndexedSource,
  { name, stamp }: Recipe,
  draws: RunDraws,
  pointers: string,
  read: (() => Promise<OpinionsEntry>) | null,
): Promise<IndexedRun> {
  const { id, portions } = draws.totals;
  const published = publication.runs.get(id) ?? null;
  let opinions: OpinionsEntry = { retired: publishedRetirement(publication, id), ratings: [], rated: new Map() };
  if (read) {
    const said = JSON.stringify([
      draws.entry.content,
      pointers,
      published?.sheets,
      publication.retirements.get(id)?.id,
    ]);
    const kept = index.read<OpinionsEntry>(`opinions of ${name}`);
    opinions = kept?.stamp === said ? kept.value : await read();
    if (kept?.stamp !== said) index.write(`opinions of ${name}`, said, opinions);
  }
  const run = { ...draws.totals, ...opinionsIn(opinions, portions), published };
  return { run, draws, stamp, rated: opinions.rated };
}

/** A run as the log has it, by the log's arithmetic. Nothing that is private goes into it. */
export async function publishedRun(
  source: IndexedSource,
  published: PublishedRun,
  before?: IndexedRun,
): Promise<IndexedRun> {
  const { store, publication } = source;
  const figures = FIGURES.in(publication.versions);
  const recipe: Recipe = {
    name: `published ${published.run}`,
    stamp: JSON.stringify([figures, published]),
    figures,
    read: (reading) => readPublishedRun(reading, published),
  };
  const draws = await drawsOf(source, recipe, before);
  const read = async (): Promise<OpinionsEntry> =>
    placeOpinions(draws, publishedRetirement(publication, published.run), await readSheets(store, published.sheets));
  return withOpinions(source, recipe, draws, '', published.sheets ? read : null);
}

/** Oldest first. A store may hold published ratings and not their pointers. */
async function ratingsOf(store: Store, run: Hash, published: PublishedRun | undefined): Promise<Rating[]> {
  const all = [...(await listRatings(store, run)), ...(await readSheets(store, published?.sheets))];
  return [...new Map(all.map((rating) => [rating.id, rating])).values()].sort(oldestFirst);
}

/** A run as it stands in the store, finished or not. `stamps` are of its pointers now. */
export async function storedRun(
  source: IndexedSource,
  id: Hash,
  stamps: Stamps,
  before?: IndexedRun,
): Promise<IndexedRun> {
  const { store, index, publication } = source;
  const published = publication.runs.get(id);
  // A store may hold a published run's blobs and none of its pointers.
  const onlyPublished = stamps.draws ? undefined : published;
  const corrected = published && published.snapshots.length > 1 ? published.snapshots : [];
  const recipe: Recipe = {
    name: `stored ${id}`,
    stamp: JSON.stringify([stamps.draws, onlyPublished?.snapshots, corrected]),
    figures: FIGURES.newest,
    read: (reading) =>
      onlyPublished ? readPublishedRun(reading, onlyPublished) : readStoredRun(reading, id, corrected),
    stillHolds: async () => (await stampsOf(store, id)).draws === stamps.draws,
  };
  const draws = await drawsOf(source, recipe, before);
  const read = async (): Promise<OpinionsEntry> =>
    placeOpinions(draws, await storedRetirement(store, publication, id), await ratingsOf(store, id, published));
  const last = lastStamps(index, id);
  if (last?.draws !== stamps.draws || last.opinions !== stamps.opinions) index.write(`stamps ${id}`, '', stamps);
  return withOpinions(source, recipe, draws, stamps.opinions, stamps.opinions || published?.sheets ? read : null);
}

/** Those under which a run was last indexed. The store may have moved on since. */
export function lastStamps(index: StoreIndex, run: Hash): Stamps | null {
  return index.read<Stamps>(`stamps ${run}`)?.value ?? null;
}
