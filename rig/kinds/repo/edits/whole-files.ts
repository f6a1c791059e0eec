import { bare, type Edit } from './edit.js';
import { FENCE, pathIn } from './path-line.js';

const SESSION = /^(?:`{3,}|~{3,})(?:sh|bash|shell|console|text|diff|patch)$/;
const SCRIPT_OR_TEXT = /\.(?:sh|bash|txt)$|(?:^|\/)[^./]+$/;

/** A session under a sentence that mentions a file shows how to run it. */
function isFile(fence: string, path: string | undefined): boolean {
  return !SESSION.test(fence) || (SCRIPT_OR_TEXT.test(path ?? '') && !/diff|patch|console/.test(fence));
}

/** A block under half the length of another is an example or an excerpt, and not another version of the file. */
const isRival = (block: string[], other: string[]): boolean => 2 * block.length >= other.length;

/** Fenced blocks that a path heads, above the fence, on it, or in a first comment. A file's last version wins. */
export function readWholeFiles(lines: string[], exists: (path: string) => boolean, onlyFile?: string): Edit[] {
  const blocks: { path: string | undefined; lines: string[] }[] = [];
  let above = '';
  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] ?? '';
    const fence = line.match(FENCE)?.[1];
    if (!fence) {
      if (bare(line) !== '') above = line;
      continue;
    }
    const start = index + 1;
    const closes = (text: string): boolean => text.startsWith(fence) && /^[`~]+$/.test(text);
    do index++;
    while (index < lines.length && !closes(bare(lines[index] ?? '')));
    const body = lines.slice(start, index);
    const commented = /^(?:\/\/|#) /.test(body[0] ?? '') ? pathIn(body[0] ?? '', exists) : undefined;
    const path =
      pathIn(line, exists) ?? pathIn(above, exists) ?? (commented && exists(commented) ? commented : undefined);
    if (isFile(bare(line), path)) blocks.push({ path, lines: body });
    above = '';
  }
  const [main, rival] = blocks.toSorted((a, b) => b.lines.length - a.lines.length);
  const isAlone =
    main && blocks.every(({ path }) => path === undefined) && !(rival && isRival(rival.lines, main.lines));
  if (isAlone) main.path = onlyFile;
  const files = new Map<string, string[]>();
  for (const { path, lines: body } of blocks) {
    if (path !== undefined && isRival(body, files.get(path) ?? [])) files.set(path, body);
  }
  return [...files].map(([path, body]) => ({ action: 'write', path, lines: body }));
}
