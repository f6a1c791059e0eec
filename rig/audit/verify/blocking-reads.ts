import { existsSync, readFileSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { Store } from '../../store/store.js';

/**
 * For a process that does nothing but verify. A folder store is mostly small files, and handing each open, read and
 * close to the thread pool costs several times the work itself. Any other store is returned as it is.
 */
export function withBlockingReads(store: Store): Store {
  const { backend } = store;
  if (!isAbsolute(backend.location)) return store;
  const fileOf = (key: string): string => `${backend.location}/${key}`;
  // Whatever goes wrong is left to the backend, which knows what it means.
  return new Store({
    ...backend,
    has: async (key) => existsSync(fileOf(key)) || backend.has(key),
    async get(key) {
      try {
        return readFileSync(fileOf(key));
      } catch {
        return backend.get(key);
      }
    },
  });
}
