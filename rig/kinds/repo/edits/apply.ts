import { posix } from 'node:path';
import { isInside, type Tree, type TreeFile, unwritablePath } from '../tree/tree.js';
import { type Edit, EditFault, splitLines } from './edit.js';
import { replaceLines } from './replace-lines.js';

function placeOf(written: string, tree: Tree): string {
  const path = posix.normalize(written);
  if (!isInside(path)) throw new EditFault(`${written.slice(0, 200)} is outside the repository.`);
  if (tree.get(path)?.kind === 'link') throw new EditFault(`${path} is a symbolic link, which cannot be edited.`);
  return path;
}

function existing(path: string, tree: Tree): TreeFile {
  const file = tree.get(path);
  if (!file) throw new EditFault(`There is no file ${path}.`);
  return file;
}

function make(edit: Edit, tree: Map<string, TreeFile>): void {
  const path = placeOf(edit.path, tree);
  if (edit.action === 'delete') {
    tree.delete(path);
  } else if (edit.action === 'rename') {
    const from = placeOf(edit.from, tree);
    const file = existing(from, tree);
    tree.delete(from);
    tree.set(path, file);
  } else {
    const lines =
      edit.action === 'write'
        ? edit.lines
        : replaceLines(splitLines(existing(path, tree).bytes.toString('latin1')), edit.replacements, path);
    const isProgram = edit.program ?? tree.get(path)?.kind === 'program';
    tree.set(path, { kind: isProgram ? 'program' : 'file', bytes: Buffer.from(lines.join(''), 'latin1') });
  }
}

/** Makes every edit, in memory, or throws `EditFault`. */
export function applyEdits(before: Tree, edits: Edit[]): Tree {
  const tree = new Map(before);
  for (const edit of edits) make(edit, tree);
  return writable(tree);
}

export function writable(tree: Tree): Tree {
  const unwritable = unwritablePath(tree);
  if (unwritable !== undefined) throw new EditFault(`${unwritable} leads through a file or a symbolic link.`);
  return tree;
}
