import pMap from 'p-map';
import { standingOf } from '../../../server/archive/catalogue.js';
import { publishedArchive } from '../../../server/archive/published.js';
import { artifactFiles } from '../../../server/artifacts/export.js';
import { READS_AT_ONCE } from '../../store/slots.js';
import { type Archive, MAX_FILE_BYTES } from '../archive/archive.js';
import type { Checklist } from '../checklist.js';
import type { Published } from '../published.js';

/** Part of check 6: what runs in a reader's browser is the view of the published artifact, with its pinned libraries. */
export async function checkViews(
  origin: Archive,
  { store, publication }: Published,
  check: Checklist,
  differs: (file: string, message: string) => void,
): Promise<void> {
  const shown = await publishedArchive(store, publication);
  const seen = new Set<string>();
  const examine = async (hash: string): Promise<void> => {
    const standing = standingOf(shown, hash);
    if (standing.state !== 'public') return;
    for (const { path, bytes } of await artifactFiles(store, hash, standing.files)) {
      if (seen.has(path)) continue;
      seen.add(path);
      check.examined++;
      const found = await origin.get(path, MAX_FILE_BYTES);
      if (!found) differs(path, 'This file is missing from the artifact origin.');
      else if (!found.equals(Buffer.from(bytes)))
        differs(path, 'The artifact origin does not give the published bytes.');
    }
  };
  const hashes = new Set(shown.runs.flatMap(({ exhibits }) => [...exhibits.artifacts.keys()]));
  await pMap(hashes, (hash) => check.attempt(hash, () => examine(hash)), { concurrency: READS_AT_ONCE });
}
