// The `*** Begin Patch` form, which OpenAI's models are trained to write.
import type { Tree } from '../tree/tree.js';
import { asText, bare, type Edit, linesIn, MAX_EDITS, type Replacement, tooManyEdits } from './edit.js';

const FILE_HEADER = /^\*\*\* (Add|Update|Delete) File: (.+)/;
const MOVE = /^\*\*\* Move to: (.+)/;

/** Hunks have no line numbers. Each lies after the one before it, and after the line that its `@@` quotes. */
function replacementsOf(body: string[], file: string[]): Replacement[] {
  const hunks: (Replacement & { anchor: string })[] = [{ anchor: '', find: [], put: [] }];
  for (const line of body) {
    if (line.startsWith('@@')) hunks.push({ anchor: bare(line.slice(2)), find: [], put: [] });
    const text = line === '\n' ? line : line.slice(1);
    if (/^[- \n]/.test(line)) hunks.at(-1)?.find.push(text);
    if (/^[+ \n]/.test(line)) hunks.at(-1)?.put.push(text);
  }
  const lines = file.map(bare);
  let from = 0;
  return hunks.flatMap(({ anchor, find, put }) => {
    if (anchor) from = Math.max(from, lines.indexOf(anchor, from));
    if (find.length === 0) return put.length > 0 ? [{ find, put, at: anchor ? from + 1 : lines.length }] : [];
    const wanted = find.map(bare);
    const fits = (_: string, start: number): boolean =>
      start >= from && wanted.every((line, index) => line === lines[start + index]);
    from = Math.max(from, lines.findIndex(fits));
    return [{ find, put, at: from }];
  });
}

function editsOf([header = '', ...body]: string[], tree: Tree): Edit[] {
  const [, action, name = ''] = header.match(FILE_HEADER) ?? [];
  const path = asText(bare(name));
  if (action === 'Delete') return [{ action: 'delete', path }];
  const replacements = replacementsOf(body, action === 'Add' ? [] : linesIn(tree, path));
  if (action === 'Add') return [{ action: 'write', path, lines: replacements.flatMap(({ put }) => put) }];
  const change: Edit = { action: 'replace', path, replacements };
  const target = body[0]?.match(MOVE)?.[1];
  return target ? [change, { action: 'rename', from: path, path: asText(bare(target)) }] : [change];
}

export function readPatchEnvelope(lines: string[], tree: Tree): Edit[] {
  const sections: string[][] = [];
  let isOpen = false;
  for (const line of lines) {
    if (FILE_HEADER.test(line)) {
      sections.push([]);
      isOpen = true;
    } else if (line.startsWith('*** End Patch') || line.startsWith('```')) isOpen = false;
    if (isOpen) sections.at(-1)?.push(line);
  }
  const hunks = sections.flat().filter((line) => line.startsWith('@@'));
  if (Math.max(sections.length, hunks.length) > MAX_EDITS) throw tooManyEdits();
  return sections.flatMap((section) => editsOf(section, tree));
}
