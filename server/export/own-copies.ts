import { LRUCache } from 'lru-cache';
import { SITE_FOLDER } from '../../rig/publication/archive/addresses.js';
import { BLOB_PREFIX, blobAt, blobKey } from '../../rig/store/blob-forms.js';
import { Store } from '../../rig/store/store.js';
import type { OutputFolder } from './output-folder.js';

const AT_HAND = { maxSize: 16 * 2 ** 20, maxEntrySize: 2 ** 21, sizeCalculation: ({ length }: Buffer) => length + 200 };

/** The store, with each blob that an export has copied read from that copy. Pages read a blob many times. */
export function withOwnCopies({ backend }: Store, output: OutputFolder): Store {
  const atHand = new LRUCache<string, Buffer>(AT_HAND);
  const read = async (key: string): Promise<Buffer | null> => {
    const blob = blobAt(key);
    if (!blob) return backend.get(key);
    if (output.knows(`${SITE_FOLDER}/${key}`)) return output.readBack(`${SITE_FOLDER}/${key}`) ?? backend.get(key);
    // A reader tries both forms, and the copy has the store's.
    const other = `${SITE_FOLDER}/${blobKey({ ...blob, compressed: !blob.compressed })}`;
    return output.knows(other) && output.readBack(other) ? null : backend.get(key);
  };
  const get = async (key: string): Promise<Buffer | null> => {
    const bytes = atHand.get(key) ?? (await read(key));
    if (bytes && key.startsWith(BLOB_PREFIX)) atHand.set(key, bytes);
    return bytes;
  };
  return new Store({
    location: backend.location,
    get,
    has: (key) => backend.has(key),
    put: (key, bytes) => backend.put(key, bytes),
    list: (prefix) => backend.list(prefix),
    remove: (key) => backend.remove(key),
    close: () => {},
  });
}
