import { standingPins } from '../../../rig/boards/indexed/exhibits.js';
import type { RunEntry } from '../../../rig/boards/indexed/read-run.js';
import type { RunDraws } from '../../../rig/boards/indexed/run-draws.js';
import { mayHold, rowsIn, sought } from '../../../rig/indexing/hash-table.js';
import type { Part } from '../../../rig/indexing/store-index.js';
import { type Files, pinsVersion } from '../../../rig/kinds/simulation/view/pins.js';
import { type Hash, isHash } from '../../../rig/records/hash.js';
import type { ExhibitQueries } from '../queries.js';

type TableName = keyof Pick<RunEntry, 'artifacts' | 'pictures' | 'blobs'>;

/** Tells whether one of the runs has a hash in that table. Readers keep to one run, so the last that had one goes first. */
export function finderIn(runs: RunDraws[], name: 'pictures' | 'blobs'): (hash: string) => Promise<boolean> {
  let last: RunDraws[] = [];
  return async (hash) => {
    const wanted = sought(hash);
    for (const among of isHash(hash) ? [last, runs] : []) {
      for (const run of among) {
        if (!mayHold(run.entry[name], wanted)) continue;
        if (await run.use((entry, get) => rowsIn(entry[name], wanted, get).next().done)) continue;
        last = [run];
        return true;
      }
    }
    return false;
  };
}

async function* everyHash(runs: RunDraws[], name: TableName): AsyncGenerator<Hash> {
  const seen = new Set<Hash>();
  for (const run of runs) {
    const hashes = await run.use((entry, get) => {
      const pages: Part<[Hash, unknown][]>[] = entry[name]?.pages ?? [];
      return pages.flatMap((page) => get(page).map(([hash]) => hash));
    });
    for (const hash of hashes) if (seen.size < seen.add(hash).size) yield hash;
  }
}

/** `runs` are newest first. */
export function exhibitQueries(runs: RunDraws[]): ExhibitQueries {
  const oldestFirst = runs.toReversed();
  return {
    // Of the runs with the newest kind of pins the oldest decides, so that a later run does not change the view.
    async artifact(hash) {
      const wanted = sought(hash);
      let best: Files | null = null;
      for (const run of isHash(hash) ? oldestFirst : []) {
        if ((best && run.entry.newestPins <= pinsVersion(best)) || !mayHold(run.entry.artifacts, wanted)) continue;
        const rows = await run.use(({ artifacts }, get) => [...rowsIn(artifacts, wanted, get)]);
        const files = standingPins(rows.map(([, each]) => each));
        if (files && (!best || pinsVersion(files) > pinsVersion(best))) best = files;
      }
      return best;
    },
    library: async (path) =>
      oldestFirst.find(({ entry }) => entry.libraries.has(path))?.entry.libraries.get(path) ?? null,
    hasPicture: finderIn(runs, 'pictures'),
    everyArtifact: () => everyHash(runs, 'artifacts'),
    everyPicture: () => everyHash(runs, 'pictures'),
  };
}
