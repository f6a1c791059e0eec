import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type Tree, unwritablePath } from './tree.js';

/** Writes a tree into a new folder. */
export function writeTree(tree: Tree, folder: string): void {
  const unwritable = unwritablePath(tree);
  if (unwritable !== undefined) throw new Error(`${unwritable} would be written outside the copy.`);
  mkdirSync(folder, { recursive: true });
  for (const path of tree.keys()) mkdirSync(dirname(join(folder, path)), { recursive: true });
  for (const [path, { kind, bytes }] of tree) {
    if (kind !== 'link') writeFileSync(join(folder, path), bytes, { mode: kind === 'program' ? 0o755 : 0o644 });
  }
  // Links come last, so that nothing is written through one, even where the disk ignores case.
  for (const [path, { kind, bytes }] of tree) if (kind === 'link') symlinkSync(bytes, join(folder, path));
}
