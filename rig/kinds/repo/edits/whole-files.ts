import { bare, type Edit } from './edit.js';
import { FENCE, pathIn } from './path-line.js';

const SESSION = /^(?:`{3,}|~{3,})(?:sh|bash|shell|console|text|diff)$/;

/** Fenced blocks that a path heads, above the fence, on it, or in a first comment. The last block for a file wins. */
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
    if (path !== undefined || !SESSION.test(bare(line))) blocks.push({ path, lines: body });
    above = '';
  }
  return blocks.flatMap(({ path = blocks.length === 1 ? onlyFile : undefined, lines: body }): Edit[] =>
    path === undefined ? [] : [{ action: 'write', path, lines: body }],
  );
}
