import type { Tree } from '../tree/tree.js';
import { asText, bare, type Edit, EditFault, MAX_EDITS, tooManyEdits } from './edit.js';
import { FENCE, headingPath, pathIn } from './path-line.js';

const SEARCH = /^(?:<{4,9} ?(?:SEARCH|ORIGINAL)>?(?::? (\S+))?|-{7} SEARCH)$/i;
const DIVIDER = /^={5,9}$/;
const REPLACE = /^(?:>{4,9}(?: ?(?:REPLACE|UPDATED))?|\+{7} REPLACE)$/i;
const DELETE = /^DELETE (.+)$/;
const LIST_ITEM = /^ {0,8}(?:[-*]|\d{1,3}\.) /;
const LINES_LOOKED_UP = 20;
/** From the prompt's example, which small models copy. */
const PLACEHOLDER = 'path/of/the/file';

/** What the text so far says of a block's file. */
interface Named {
  last: string | undefined;
  /** The path that last stood alone on a line, since the block before. */
  heading?: string;
}

function holds(tree: Tree, path: string, line: string): boolean {
  return tree.get(path)?.bytes.includes(bare(line), 0, 'latin1') ?? false;
}

function halvesOf(body: string[]): [find: string[], put: string[]] {
  // A heading's underline can look like the divider, so the exact marker wins, and then the first.
  const exact = body.findIndex((line) => bare(line) === '=======');
  const divider = exact >= 0 ? exact : body.findIndex((line) => DIVIDER.test(bare(line)));
  if (divider < 0) throw new EditFault('A SEARCH block has no ======= line.');
  const isRepeated = bare(body.at(-1) ?? '') === '=======';
  return [body.slice(0, divider), body.slice(divider + 1, isRepeated ? -1 : undefined)];
}

function unfenced(lines: string[]): string[] {
  const isFenced = lines.length > 1 && FENCE.test(lines[0] ?? '') && FENCE.test(lines.at(-1) ?? '');
  return isFenced ? lines.slice(1, -1) : lines;
}

function blockEdit({ last, heading }: Named, body: string[], tree: Tree): Edit {
  let [find, put] = halvesOf(body);
  const isInLast = (line: string): boolean => last !== undefined && holds(tree, last, line);
  const [first = ''] = find;
  const inner = tree.has(asText(bare(first))) && !isInLast(first) ? asText(bare(first)) : undefined;
  if (inner !== undefined) find = find.slice(1);
  if (unfenced(find).length < find.length && !isInLast(find[0] ?? '')) [find, put] = [unfenced(find), unfenced(put)];
  const isNew = find.every((line) => bare(line) === '');
  // A sentence between a path and its block may mention another file.
  const path =
    inner ?? (!isNew && heading !== last && find.slice(0, LINES_LOOKED_UP).every(isInLast) ? last : (heading ?? last));
  if (path === undefined) throw new EditFault('A SEARCH block does not say which file it is for.');
  return isNew ? { action: 'write', path, lines: put } : { action: 'replace', path, replacements: [{ find, put }] };
}

/** SEARCH/REPLACE blocks and DELETE lines. A block that names no file is for the last one named, or for `onlyFile`. */
export function readSearchReplace(lines: string[], tree: Tree, onlyFile?: string): Edit[] {
  const exists = (path: string): boolean => tree.has(path);
  const edits: Edit[] = [];
  let named: Named = { last: onlyFile };
  const note = (line: string): void => {
    const path = pathIn(line, exists);
    if (path === undefined || path === PLACEHOLDER) return;
    const isHeading = !LIST_ITEM.test(line) && headingPath(line, exists) !== undefined;
    named = { last: path, heading: isHeading ? path : named.heading };
  };
  let body: string[] | null = null;
  for (const line of lines) {
    const marker = bare(line);
    if (body && REPLACE.test(marker)) {
      const edit = blockEdit(named, body, tree);
      if (edits.push(edit) > MAX_EDITS) throw tooManyEdits();
      named = { last: edit.path };
      body = null;
    } else if (SEARCH.test(marker)) {
      if (body) throw new EditFault('A SEARCH block starts inside another.');
      note(marker.match(SEARCH)?.[1] ?? '');
      body = [];
    } else if (body) {
      body.push(line);
    } else {
      const deleted = pathIn(marker.match(DELETE)?.[1] ?? '', exists);
      if (deleted !== undefined && exists(deleted)) edits.push({ action: 'delete', path: deleted });
      else note(line);
    }
  }
  if (!body) return edits;
  // Models often close the last block with its fence alone.
  const fence = body.findLastIndex((line) => FENCE.test(line));
  if (fence < 0) throw new EditFault('A SEARCH block never ends.');
  return [...edits, blockEdit(named, body.slice(0, fence), tree)];
}
