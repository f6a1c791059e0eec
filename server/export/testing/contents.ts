import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { sha256 } from '../../../rig/records/hash.js';

/** Everything under a folder, links and empty folders included, with the hash of each file. */
export function contentsOf(folder: string): Record<string, string> {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).map((entry) => {
    const path = join(entry.parentPath, entry.name);
    const content = entry.isFile() ? sha256(readFileSync(path)) : entry.isDirectory() ? 'a folder' : 'a link';
    return [relative(folder, path), content];
  });
  return Object.fromEntries(entries);
}
