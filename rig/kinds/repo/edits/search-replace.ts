import { bare, type Edit, EditFault } from './edit.js';
import { FENCE, pathIn } from './path-line.js';

const SEARCH = /^<{4,9} ?(?:SEARCH|ORIGINAL)>?$/i;
const DIVIDER = /^={5,9}$/;
const REPLACE = /^>{4,9}(?: ?(?:REPLACE|UPDATED))?$/i;
const DELETE = /^DELETE (.+)$/;

type Exists = (path: string) => boolean;

function blockEdit(path: string, body: string[]): Edit {
  // A heading's underline can look like the divider, so the exact marker wins, and then the first.
  const exact = body.findIndex((line) => bare(line) === '=======');
  const divider = exact >= 0 ? exact : body.findIndex((line) => DIVIDER.test(bare(line)));
  if (divider < 0) throw new EditFault('A SEARCH block has no ======= line.');
  const [find, put] = [body.slice(0, divider), body.slice(divider + 1)];
  if (find.every((line) => bare(line) === '')) return { action: 'write', path, lines: put };
  return { action: 'replace', path, replacements: [{ find, put }] };
}

/** SEARCH/REPLACE blocks and DELETE lines. A block that names no file is for the last one named, or for `onlyFile`. */
export function readSearchReplace(lines: string[], exists: Exists, onlyFile?: string): Edit[] {
  const edits: Edit[] = [];
  let path = onlyFile;
  let body: string[] | null = null;
  for (const line of lines) {
    const marker = bare(line);
    if (body && REPLACE.test(marker)) {
      if (path === undefined) throw new EditFault('A SEARCH block does not say which file it is for.');
      edits.push(blockEdit(path, body));
      body = null;
    } else if (SEARCH.test(marker)) {
      if (body) throw new EditFault('A SEARCH block starts inside another.');
      body = [];
    } else if (body) {
      body.push(line);
    } else {
      const deleted = pathIn(marker.match(DELETE)?.[1] ?? '', exists);
      if (deleted !== undefined && exists(deleted)) edits.push({ action: 'delete', path: deleted });
      else path = pathIn(line, exists) ?? path;
    }
  }
  if (!body) return edits;
  // Models often close the last block with its fence alone.
  const fence = body.findLastIndex((line) => FENCE.test(line));
  if (fence < 0 || path === undefined) throw new EditFault('A SEARCH block never ends.');
  return [...edits, blockEdit(path, body.slice(0, fence))];
}
