// The places where an agent could look the answer up: suites, stores, and clones that hold the task's commit.
import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { FROZEN_FOLDER } from '../freeze.js';
import { git } from '../git.js';
import { PROJECT_FILE } from '../project.js';

export const MAX_FOLDERS_SEARCHED = 5000;

async function holdsAnswers(folder: string, commit: string): Promise<boolean> {
  const has = (...names: string[]): boolean => names.every((name) => existsSync(join(folder, name)));
  if (has('blobs/sha256') || has(FROZEN_FOLDER, PROJECT_FILE) || has(FROZEN_FOLDER, 'suite.yaml')) return true;
  if (!has('.git') && !has('HEAD', 'objects')) return false;
  // A repository that git refuses to read might hold it too.
  return git(['cat-file', '--batch-check'], { cwd: folder, input: `${commit}\n`, asUser: true }).then(
    (said) => !String(said).includes('missing'),
    () => true,
  );
}

/** The folder that holds answers and is `folder` or lies above it. */
export async function answersAround(folder: string, commit: string): Promise<string | undefined> {
  if (await holdsAnswers(folder, commit)) return folder;
  return dirname(folder) === folder ? undefined : answersAround(dirname(folder), commit);
}

/** The folders below `root` that hold answers. Null when there are too many to search. */
export async function answersBelow(root: string, commit: string): Promise<string[] | null> {
  const found: string[] = [];
  const queue = [root];
  for (const folder of queue) {
    if (queue.length > MAX_FOLDERS_SEARCHED) return null;
    if (await holdsAnswers(folder, commit)) {
      found.push(folder);
      continue;
    }
    const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
    const inner = entries.filter(
      (entry) => entry.isDirectory() && !['node_modules', 'site-packages', '.git'].includes(entry.name),
    );
    for (const { name } of inner) queue.push(join(folder, name));
  }
  return found;
}
