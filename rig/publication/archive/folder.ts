import { readFileSync, realpathSync, statSync } from 'node:fs';
import { realpath } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { codeOf, KeepbenchError, messageOf } from '../../records/errors.js';
import { type Archive, assertPlainPath, tooLarge } from './archive.js';

const ABSENT = new Set(['ENOENT', 'ENOTDIR', 'ELOOP']);

/** An export on disk. A link that leads out of it, and anything but a plain file, counts as absent. */
export async function folderArchive(folder: string): Promise<Archive> {
  const root = await realpath(folder);
  return {
    location: root,
    form: { is: 'site', served: false },
    async get(path, maxBytes) {
      assertPlainPath(path);
      try {
        // The files are many and small, and blocking calls cost a third of the thread pool's.
        const file = realpathSync.native(join(root, path));
        const facts = statSync(file);
        if (!file.startsWith(root + sep) || !facts.isFile()) return null;
        if (facts.size > maxBytes) throw tooLarge(path, maxBytes);
        return readFileSync(file);
      } catch (error) {
        if (error instanceof KeepbenchError) throw error;
        if (ABSENT.has(codeOf(error) ?? '')) return null;
        throw new KeepbenchError(
          'service_failed',
          `Cannot read ${path}: ${messageOf(error)}.`,
          'Check the permissions.',
        );
      }
    },
    close: async () => {},
  };
}
