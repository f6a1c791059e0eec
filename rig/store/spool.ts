import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import pMap from 'p-map';
import { KeepbenchError } from '../records/errors.js';
import type { Hash } from '../records/hash.js';
import { xdgFolder } from '../user-files/xdg-folder.js';
import type { Backend } from './backend.js';
import { folderBackend } from './folder.js';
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
  return {
    location: primary.location,
    get: (key) => primary.get(key),
    has: (key) => primary.has(key),
    list: (prefix) => primary.list(prefix),
    remove: (key) => primary.remove(key),
    close: () => {},
    async put(key, bytes) {
      if (failed) return spool.put(key, bytes);
      try {
        await primary.put(key, bytes);
      } catch (error) {
        if (!(error instanceof KeepbenchError) || error.code !== 'store_failed') throw error;
        failed = true;
        onFailure(error);
        await spool.put(key, bytes);
      }
    },
  };
}

/** Moves spooled draws into the store, and returns how many there were. */
export async function uploadSpool(store: Store, folder: string): Promise<number> {
  const spool = new Store(folderBackend(folder));
  // Pointers are listed first and written last, as another shard on this machine may still be spooling.
  const pointers = (await spool.names('runs/')).map((name) => `runs/${name}`);
  const moveBlob = async (hash: Hash): Promise<void> => {
    const bytes = await spool.findBlob(hash);
    if (bytes) await store.putBlob(bytes);
    await spool.backend.remove(BLOB_PREFIX + hash);
  };
  await pMap(await spool.names(BLOB_PREFIX), moveBlob, { concurrency: READS_AT_ONCE });
  for (const key of pointers) {
    await store.point(key);
    await rm(join(folder, key), { force: true });
  }
  return pointers.filter((key) => !key.includes('.')).length;
}
