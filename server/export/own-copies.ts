import { SITE_FOLDER } from '../../rig/publication/archive/addresses.js';
import { blobAt, blobKey } from '../../rig/store/blob-forms.js';
import { Store } from '../../rig/store/store.js';
import type { OutputFolder } from './output-folder.js';

/** The store, with each blob that an export has copied read from that copy. Pages read a blob many times. */
export function withOwnCopies({ backend }: Store, output: OutputFolder): Store {
  const get = async (key: string): Promise<Buffer | null> => {
    const blob = blobAt(key);
    if (!blob) return backend.get(key);
    if (output.knows(`${SITE_FOLDER}/${key}`)) return output.readBack(`${SITE_FOLDER}/${key}`) ?? backend.get(key);
    // A reader tries both forms, and the copy has the store's.
    const other = `${SITE_FOLDER}/${blobKey({ ...blob, compressed: !blob.compressed })}`;
    return output.knows(other) && output.readBack(other) ? null : backend.get(key);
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
