// Reads a repository through git's read-only commands. Its working files are never looked at.
import { statSync } from 'node:fs';
import { codeOf, KeepbenchError, messageOf } from '../../../records/errors.js';
import { git } from '../git.js';
import { MAX_TREE_BYTES, type Tree, type TreeFile } from '../tree/tree.js';

const KINDS: Record<string, TreeFile['kind']> = { '100755': 'program', '120000': 'link' };

export interface Commit {
  id: string;
  parents: string[];
  message: string;
  paths: string[];
}

/** The newest commits from `ref`. In a subfolder of a repository, those that touch it, with paths from there. */
export async function readCommits(repo: string, ref: string, most: number): Promise<Commit[]> {
  if (!statSync(repo, { throwIfNoEntry: false })?.isDirectory()) {
    throw new KeepbenchError('not_found', `There is no folder ${repo}.`, 'Name a local clone of the repository.');
  }
  const format = ['--format=%x01%H %P%x02%B%x02', '--name-only', '-z', '--no-renames', '--no-show-signature'];
  const args = [
    'log',
    ...format,
    '--relative',
    '--encoding=UTF-8',
    `--max-count=${most}`,
    '--end-of-options',
    ref,
    '--',
  ];
  const log = await git(args, { cwd: repo, asUser: true }).catch((error: unknown) => {
    if (codeOf(error) !== 'service_failed' || !messageOf(error).startsWith('git failed')) throw error;
    const message = `Cannot read the history of ${ref} in ${repo}: ${messageOf(error)}`;
    throw new KeepbenchError('bad_input', message, 'Name a git repository that has commits, and a --ref that it has.');
  });
  return String(log)
    .split('\x01')
    .flatMap((entry) => {
      const [ids = '', message = '', names] = entry.split('\x02');
      const [id = '', ...parents] = ids.trim().split(' ');
      const paths = (names ?? '').split('\0').map((name) => name.replace(/^\n/, ''));
      return names === undefined ? [] : [{ id, parents, message: message.trim(), paths: paths.filter(Boolean) }];
    });
}

/** A commit's files, without submodules. Null if they are over the limit. */
export async function readTree(repo: string, commit: string): Promise<Tree | null> {
  const listing = String(await git(['ls-tree', '-r', '-z', '--long', commit], { cwd: repo, asUser: true }));
  const entries = listing.split('\0').flatMap((line) => {
    const [, mode = '', id, size, path] = line.match(/^(\d+) blob (\w+) +(\d+)\t(.*)$/s) ?? [];
    return id && path ? [{ kind: KINDS[mode] ?? 'file', id, size: Number(size), path }] : [];
  });
  if (entries.reduce((sum, { size }) => sum + size, 0) > MAX_TREE_BYTES) return null;
  const input = entries.map(({ id }) => `${id}\n`).join('');
  const contents = await git(['cat-file', '--batch'], { cwd: repo, input, asUser: true });
  const tree = new Map<string, TreeFile>();
  let offset = 0;
  for (const { kind, size, path } of entries) {
    const start = contents.indexOf('\n', offset) + 1;
    tree.set(path, { kind, bytes: contents.subarray(start, start + size) });
    offset = start + size + 1;
  }
  return tree;
}
