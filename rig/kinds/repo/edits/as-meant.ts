// A model's edits, fitted to the files that it meant. An agent's diff is exact, and never comes here.
import type { Tree } from '../tree/tree.js';
import { BOM, type Edit, linesIn } from './edit.js';

/** The one file that a path names with folders left off or put in front, as in `a.js` or `/repo/src/a.js`. */
function meantPath(written: string, tree: Tree): string | undefined {
  if (written.split('/').includes('..')) return undefined;
  const paths = [...tree.keys()];
  const [longest] = paths.filter((path) => written.endsWith(`/${path}`)).sort((a, b) => b.length - a.length);
  const [only, another] = paths.filter((path) => path.endsWith(`/${written}`));
  return longest ?? (another === undefined ? only : undefined);
}

/** A model sees neither a file's BOM nor its line endings. */
function savedLike([first = '']: string[], lines: string[]): string[] {
  const ended = first.endsWith('\r\n') ? lines.map((line) => line.replace(/\n$/, '\r\n')) : lines;
  return first.startsWith(BOM) && !lines[0]?.startsWith(BOM) ? [BOM, ...ended] : ended;
}

export function asMeant(edits: Edit[], tree: Tree): Edit[] {
  const created = new Set(edits.filter(({ action }) => action !== 'replace').map(({ path }) => path));
  return edits.map((edit) => {
    if (edit.action === 'write') return { ...edit, lines: savedLike(linesIn(tree, edit.path), edit.lines) };
    if (tree.has(edit.path) || created.has(edit.path)) return edit;
    return { ...edit, path: meantPath(edit.path, tree) ?? edit.path };
  });
}
