import { asBytes, bare } from './edit.js';
import { pathIn } from './path-line.js';

const DIFF_FENCE = /^`{3,}(?:diff|patch)$/;
const HEADER = /^(?:diff |index |--- |\*\*\* )/i;

/** Gives a fenced diff the header that it lacks, from the last path named above it. */
export function withDiffHeaders(lines: string[], exists: (path: string) => boolean, onlyFile?: string): string[] {
  let path = onlyFile;
  let isFenced = false;
  return lines.flatMap((line, index) => {
    if (!isFenced) path = pathIn(line, exists) ?? path;
    if (line.startsWith('```')) isFenced = !isFenced;
    const next = lines[index + 1] ?? '';
    if (!DIFF_FENCE.test(bare(line)) || HEADER.test(next) || path === undefined) return [line];
    const name = asBytes(path);
    return [line, `--- a/${name}\n`, `+++ b/${name}\n`, ...(next.startsWith('@@') ? [] : ['@@\n'])];
  });
}
