import pMap from 'p-map';
import { ARTIFACT_FOLDER, SITE_FOLDER } from '../../rig/publication/archive/addresses.js';
import { rootsOf, walk } from '../../rig/publication/walk.js';
import type { Hash } from '../../rig/records/hash.js';
import { decodeToCarry } from '../../rig/records/record.js';
import type { Reference } from '../../rig/records/references.js';
import { blobKey, exactBytes } from '../../rig/store/blob-forms.js';
import { READS_AT_ONCE } from '../../rig/store/slots.js';
import type { Store } from '../../rig/store/store.js';
import { artifactFiles } from '../artifacts/export.js';
import { standingOf } from '../holdings/catalogue.js';
import type { Holdings } from '../holdings/holdings.js';
import type { Parts, Put } from './parts.js';

async function copyBlobs(
  store: Store,
  roots: Reference[],
  skipped: { has(hash: Hash): boolean },
  put: Put,
): Promise<void> {
  await walk(roots, async ({ hash, type }) => {
    if (skipped.has(hash)) return null;
    const stored = await store.getStored(hash);
    await put(`${SITE_FOLDER}/${blobKey(stored)}`, stored.bytes);
    const record = type && (stored.compressed ? await exactBytes(stored) : stored.bytes);
    return type && record ? decodeToCarry(record, type) : null;
  });
}

/** Every public blob, in the form that the store keeps it in. */
export async function writeBlobs(parts: Parts, { store, publication, runs }: Holdings, put: Put): Promise<void> {
  const ofLog = publication.logBlobs.map((hash) => ({ hash, type: null }));
  await copyBlobs(store, ofLog, new Set(), put);
  await copyBlobs(store, publication.references, publication.withdrawn, put);
  for (const { id } of runs) {
    await parts.update(`blobs ${id}`, async (holdings, put) => {
      const published = holdings.run(id)?.published;
      if (published) await copyBlobs(holdings.store, rootsOf(published), holdings.publication.withdrawn, put);
    });
  }
}

async function writeView(holdings: Holdings, hash: Hash, put: Put): Promise<void> {
  const standing = await standingOf(holdings, hash);
  if (standing.state !== 'public') return;
  for (const { path, bytes } of await artifactFiles(holdings.store, hash, standing.files)) {
    // Should two scores pin one path differently, the archive's choice stands, as on the live server.
    const chosen = path in standing.files ? await holdings.exhibits.library(path) : null;
    const isOther = chosen !== null && chosen !== standing.files[path];
    await put(`${ARTIFACT_FOLDER}/${path}`, isOther ? await holdings.store.getBlob(chosen) : bytes);
  }
}

export async function writeViews(parts: Parts, { exhibits }: Holdings): Promise<void> {
  const update = (hash: Hash): Promise<void> =>
    parts.update(`view ${hash}`, (holdings, put) => writeView(holdings, hash, put));
  await pMap(exhibits.everyArtifact(), update, { concurrency: READS_AT_ONCE });
}
