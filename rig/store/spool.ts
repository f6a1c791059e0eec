import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import pMap from 'p-map';
import { KeepbenchError } from '../records/errors.js';
import type { Hash } from '../records/hash.js';
import { xdgFolder } from '../user-files/xdg-folder.js';
import type { Backend } from './backend.js';
import { blobAt } from './blob-forms.js';
import { folderBackend } from './folder.js';
import { LOOKALIKES_PREFIX } from './recovery/lookalikes.js';
import { READS_AT_ONCE } from './slots.js';
import { BLOB_PREFIX, Store } from './store.js';

/** Where this machine keeps a run's answers while its store is away. */
export function spoolFolder(run: Hash): string {
  return join(process.env.KEEPBENCH_SPOOL || join(xdgFolder('XDG_STATE_HOME'), 'spool'), run);
}

/**
 * Writes to `primary` until it fails, and to `folder` from then on. It never switches back, so that no pointer in
 * the store leads to content that is only in the spool.
 */
export function spoolingBackend(primary: Backend, folder: string, onFailure: (error: KeepbenchError) => void): Backend {
  const spool = folderBackend(folder);
  let failed = false;
  async function unlessAway<Result>(usual: () => Promise<Result>, instead: () => Promise<Result>): Promise<Result> {
    if (failed) return instead();
    try {
      return await usual();
    } catch (error) {
      if (!(error instanceof KeepbenchError) || error.code !== 'store_failed') throw error;
      failed = true;
      onFailure(error);
      return instead();
    }
  }
  return {
    location: primary.location,
    get: (key) => primary.get(key),
    // Storing a compressed blob asks this first, and must not lose it to a store that is away.
    has: (key) =>
      unlessAway(
        () => primary.has(key),
        async () => false,
      ),
    list: (prefix) => primary.list(prefix),
    remove: (key) => primary.remove(key),
    close: () => {},
    put: (key, bytes) =>
      unlessAway(
        () => primary.put(key, bytes),
        () => spool.put(key, bytes),
      ),
  };
}

/** Moves spooled draws into the store, and returns how many there were. */
export async function uploadSpool(store: Store, folder: string): Promise<number> {
  const spool = new Store(folderBackend(folder));
  // Pointers are listed first and written last, as another shard on this machine may still be spooling.
  const pointers = (await spool.names('runs/')).map((name) => `runs/${name}`);
  const moveBlob = async (name: string): Promise<void> => {
    const hash = blobAt(BLOB_PREFIX + name)?.hash;
    const stored = hash && (await spool.findStored(hash));
    if (stored) await store.putStored(stored);
    await spool.backend.remove(BLOB_PREFIX + name);
  };
  const blobs = await spool.names(BLOB_PREFIX);
  for (const key of (await spool.names(LOOKALIKES_PREFIX)).map((hash) => LOOKALIKES_PREFIX + hash)) {
    const mark = await spool.backend.get(key);
    if (mark) await store.backend.put(key, mark);
    await spool.backend.remove(key);
  }
  await pMap(blobs, moveBlob, { concurrency: READS_AT_ONCE });
  for (const key of pointers) {
    await store.point(key);
    await rm(join(folder, key), { force: true });
  }
  return pointers.filter((key) => !key.includes('.')).length;
}
