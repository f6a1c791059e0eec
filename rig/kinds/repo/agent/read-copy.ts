import { lstatSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { MAX_ANSWER_BYTES } from '../edits/read-edits.js';
import { git } from '../git.js';
import { isDependency, type Problem } from '../problem.js';
import type { Workspace } from '../sandbox/workspace.js';
import { foldersOf, isInside, MAX_TREE_BYTES, type Tree, type TreeFile } from '../tree/tree.js';

const IDENTITY = ['-c', 'user.name=keepbench', '-c', 'user.email=keepbench@localhost'];
/** What running the tests or an agent leaves behind. People often ignore these globally, and not in the repository. */
const LITTER = ['__pycache__/', '.pytest_cache/', '.mypy_cache/', '.ruff_cache/', '.nyc_output/', '.aider*'];

/** Agents expect a git repository. This one has a single commit, and so nothing to find. */
export async function startHistory({ copy: cwd }: Workspace): Promise<void> {
  await git(['init', '--quiet', '--template='], { cwd });
  await git(['add', '--all', '--force'], { cwd });
  await git([...IDENTITY, 'commit', '--quiet', '--allow-empty', '--message=Start'], { cwd });
}

/** The paths that the copy's .gitignore files let through. The agent's own .git is never read: it can name programs. */
async function unignoredPaths({ copy, scratch }: Workspace): Promise<string[]> {
  await git(['init', '--quiet', '--bare', '--template=', 'ours.git'], { cwd: scratch });
  const ours = ['--git-dir', join(scratch, 'ours.git'), '--work-tree', copy];
  const excluded = ['--exclude-standard', ...LITTER.map((pattern) => `--exclude=${pattern}`)];
  return String(await git([...ours, 'ls-files', '-z', '--others', ...excluded], { cwd: copy })).split('\0');
}

/** Null for anything but a plain file that is reached through no link, as a link could lead to the user's own files. */
function plainFile(path: string): { size: number; mode: number } | null {
  try {
    const stats = lstatSync(path);
    return stats.isFile() && realpathSync(path) === path ? stats : null;
  } catch {
    return null;
  }
}

/** The copy as the agent left it. Links stay as they were. Null if it has grown past what a task can hold. */
export async function readCopy(workspace: Workspace, { before, project }: Problem): Promise<Tree | null> {
  const links = new Map([...before].filter(([, { kind }]) => kind === 'link'));
  const tree = new Map<string, TreeFile>(links);
  let room = MAX_TREE_BYTES + MAX_ANSWER_BYTES;
  for (const path of new Set([...before.keys(), ...(await unignoredPaths(workspace))])) {
    const isOurs = isDependency(path, project) && !before.has(path);
    if (!isInside(path) || isOurs || [path, ...foldersOf(path)].some((part) => links.has(part))) continue;
    const place = join(workspace.copy, path);
    const stats = plainFile(place);
    if (!stats) continue;
    room -= stats.size;
    if (room < 0) return null;
    tree.set(path, { kind: stats.mode & 0o100 ? 'program' : 'file', bytes: readFileSync(place) });
  }
  return tree;
}
