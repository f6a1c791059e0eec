import pMap from 'p-map';
import { artifactFiles } from '../../../../server/artifacts/export.js';
import { isReplay } from '../../../../server/artifacts/replay.js';
import { standingOf } from '../../../../server/holdings/catalogue.js';
import type { Holdings } from '../../../../server/holdings/holdings.js';
import { VIEWERS } from '../../../kinds/simulation/view/versions.js';
import { type Archive, MAX_FILE_BYTES } from '../../../publication/archive/archive.js';
import { READS_AT_ONCE } from '../../../store/slots.js';
import type { Ledger } from '../../ledger.js';
import type { Differences } from './differences.js';

const MISSING = 'This file is missing from the artifact origin.';
const CHANGED = 'The artifact origin does not give the published bytes.';

/** What runs in a reader's browser is the published artifact, in some version of the view, with its pinned libraries. */
export async function auditViews(
  origin: Archive,
  holdings: Holdings,
  ledger: Ledger,
  differencesIn: (file: string) => Differences,
  isThisRelease: boolean,
): Promise<void> {
  const seen = new Set<string>();
  const examineLibrary = async (path: string, bytes: Buffer): Promise<void> => {
    if (seen.has(path)) return;
    seen.add(path);
    ledger.examined++;
    const found = await origin.get(path, MAX_FILE_BYTES);
    if (!found?.equals(bytes)) differencesIn(path).wrong(found ? CHANGED : MISSING);
  };
  const examine = async (hash: string): Promise<void> => {
    const standing = await standingOf(holdings, hash);
    if (standing.state !== 'public') return;
    ledger.examined++;
    const path = `a/${hash}`;
    const found = await origin.get(path, MAX_FILE_BYTES);
    if (!found) return differencesIn(path).wrong(MISSING);
    if (isReplay(standing.files) && !isThisRelease) {
      return differencesIn(path).notCompared(
        'Replays of trials, whose player belongs to the release that rendered them',
      );
    }
    for (const version of VIEWERS.versions.toReversed()) {
      const [view, ...libraries] = await artifactFiles(holdings.store, hash, standing.files, version);
      if (!view?.bytes.equals(found)) continue;
      for (const library of libraries) await examineLibrary(library.path, library.bytes);
      return;
    }
    differencesIn(path).unknown(`${CHANGED} It is no view that this keepbench has.`);
  };
  await pMap(holdings.exhibits.everyArtifact(), (hash) => ledger.attempt(hash, () => examine(hash)), {
    concurrency: READS_AT_ONCE,
  });
}
