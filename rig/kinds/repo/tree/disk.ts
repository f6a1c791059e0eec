import { execFile } from 'node:child_process';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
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

export async function removeFolder(folder: string): Promise<void> {
  const remove = (): Promise<void> => rm(folder, { recursive: true, force: true });
  // Code that ran there may have left folders that cannot be entered. What still resists is not worth a result.
  await remove()
    .catch(() => promisify(execFile)('chmod', ['-R', 'u+rwx', folder]).then(remove))
    .catch(() => {});
}

export async function withScratchFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = await realpath(await mkdtemp(join(tmpdir(), 'keepbench-repo-')));
  try {
    return await use(folder);
  } finally {
    await removeFolder(folder);
  }
}
