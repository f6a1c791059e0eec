import { join } from 'node:path';
import { withScratchFolder } from '../../../scratch-folder.js';
import { git } from '../git.js';
import { writeTree } from './disk.js';
import { changedPaths, type Tree, withPathsFrom } from './tree.js';

const DIFF = ['diff', '--no-index', '--no-prefix', '--no-renames', '--no-ext-diff', '--no-color', '--text'];

/** The difference in git's format, which `git apply` takes. Binary files are given byte for byte, as lines. */
export async function diffTrees(before: Tree, after: Tree): Promise<Buffer> {
  const paths = changedPaths(before, after);
  if (paths.length === 0) return Buffer.alloc(0);
  const diff = await withScratchFolder('repo', (cwd) => {
    writeTree(withPathsFrom(new Map(), before, paths), join(cwd, 'a'));
    writeTree(withPathsFrom(new Map(), after, paths), join(cwd, 'b'));
    return git([...DIFF, 'a', 'b'], { cwd, worstStatus: 1 });
  });
  const lines = diff.toString('latin1').split('\n');
  return Buffer.from(lines.flatMap(conventional).join('\n'), 'latin1');
}

/** Between two folders, git names a new file `b/x b/x`. The `index` lines name objects that no repository has. */
function conventional(line: string): string[] {
  if (line.startsWith('index ')) return [];
  return [line.replace(/^diff --git ("?)[ab]\/(.*) \1[ab]\/\2$/, 'diff --git $1a/$2 $1b/$2')];
}
