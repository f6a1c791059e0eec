import { createHash } from 'node:crypto';
import { bundlePath } from '../../../../server/site/paths.js';
import { type Archive, MAX_FILE_BYTES } from '../../../publication/archive/archive.js';
import { bundleRun } from '../../../publication/bundle.js';
import type { Published } from '../../../publication/published.js';
import { sha256 } from '../../../records/hash.js';
import type { Ledger } from '../../ledger.js';
import type { Differences } from './differences.js';

/** Every release makes the same bytes of a bundle, so no claim softens this. One at a time, since each may be large. */
export async function auditBundles(
  archive: Archive,
  { store, publication }: Published,
  ledger: Ledger,
  differencesIn: (file: string) => Differences,
): Promise<void> {
  for (const run of publication.runs.keys()) {
    const file = bundlePath(run).slice(1);
    await ledger.attempt(file, async () => {
      const expected = createHash('sha256');
      let size = 0;
      for await (const chunk of bundleRun(store, publication, run)) {
        expected.update(chunk);
        size += chunk.length;
      }
      if (size > MAX_FILE_BYTES) return ledger.takeOnTrust('Bundles too large to fetch, which `audit FILE` can read');
      ledger.examined++;
      const found = await archive.get(file, MAX_FILE_BYTES);
      if (!found) differencesIn(file).wrong('This file is missing.');
      else if (sha256(found) !== expected.digest('hex'))
        differencesIn(file).wrong('It is not the bundle of the published run.');
    });
  }
}
