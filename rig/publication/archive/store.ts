import { BLOB_PREFIX, Store } from '../../store/store.js';
import { readPublication } from '../read-publication.js';
import { type Archive, MAX_FILE_BYTES } from './archive.js';

/**
 * A store, such as a mirror, read as the archive that it would serve. Its blobs can be had even if its log is broken.
 * `read` replaces the backend's own reads, for a folder that someone else may have filled with links and devices.
 */
export function storeArchive({ backend }: Store, read: Archive['get'] = (key) => backend.get(key)): Archive {
  const store = new Store({ ...backend, get: (key) => read(key, MAX_FILE_BYTES) });
  return {
    location: backend.location,
    form: { is: 'store' },
    async get(path, maxBytes) {
      if (path.startsWith(BLOB_PREFIX)) return read(path, maxBytes);
      return (await readPublication(store)).logFiles.get(path) ?? null;
    },
    close: async () => backend.close(),
  };
}
