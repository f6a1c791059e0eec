import pMap from 'p-map';
import { artifactFiles } from '../../../server/artifacts/export.js';
import { standingOf } from '../../../server/holdings/catalogue.js';
import { publishedHoldings } from '../../../server/holdings/published.js';
import { type Archive, MAX_FILE_BYTES } from '../../publication/archive/archive.js';
import type { Published } from '../../publication/published.js';
import { READS_AT_ONCE } from '../../store/slots.js';
import type { Ledger } from '../ledger.js';

/** Part of step 6: what runs in a reader's browser is the view of the published artifact, with its pinned libraries. */
export async function auditViews(
  origin: Archive,
  { store, publication }: Published,
  ledger: Ledger,
  differs: (file: string, message: string) => void,
): Promise<void> {
  const shown = await publishedHoldings(store, publication);
  const seen = new Set<string>();
  const examine = async (hash: string): Promise<void> => {
    const standing = standingOf(shown, hash);
    if (standing.state !== 'public') return;
    for (const { path, bytes } of await artifactFiles(store, hash, standing.files)) {
      if (seen.has(path)) continue;
      seen.add(path);
      ledger.examined++;
      const found = await origin.get(path, MAX_FILE_BYTES);
      if (!found) differs(path, 'This file is missing from the artifact origin.');
      else if (!found.equals(Buffer.from(bytes)))
        differs(path, 'The artifact origin does not give the published bytes.');
    }
  };
  const hashes = new Set(shown.runs.flatMap(({ exhibits }) => [...exhibits.artifacts.keys()]));
  await pMap(hashes, (hash) => ledger.attempt(hash, () => examine(hash)), { concurrency: READS_AT_ONCE });
}
