import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { folderBackend } from '../store/folder.js';
import { Store } from '../store/store.js';

/** The real backend waits for the disk on every write, which would make a benchmark's set-up take many minutes. */
export function hastyStore(folder: string): Store {
  const put = async (key: string, bytes: Buffer): Promise<void> => {
    mkdirSync(dirname(join(folder, key)), { recursive: true });
    writeFileSync(join(folder, key), bytes);
  };
  return new Store({ ...folderBackend(folder), put });
}
