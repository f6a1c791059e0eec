import { splitInlineReasoning } from '../../inline-reasoning.js';
import type { Tree } from '../tree/tree.js';
import { asBytes, type Edit, EditFault, splitLines } from './edit.js';
import { readSearchReplace } from './search-replace.js';
import { readUnifiedDiff } from './unified-diff.js';
import { readWholeFiles } from './whole-files.js';

export const MAX_ANSWER_BYTES = 8 * 1024 * 1024;
const MAX_EDITS = 2000;

export interface ReadEdits {
  rule: 'diff' | 'search_replace' | 'whole_file' | 'no_artifact';
  edits: Edit[];
}

function find(answer: Buffer, tree: Tree, shown: string[]): ReadEdits {
  const raw = answer.toString('latin1');
  // An agent's diff is exact, and whatever tags or markers are in it belong to the code.
  if (raw.startsWith('diff --git ')) return { rule: 'diff', edits: readUnifiedDiff(splitLines(raw)) };

  const { visibleText } = splitInlineReasoning(String(answer).replace(/^\uFEFF/, ''));
  const lines = splitLines(asBytes(visibleText.replaceAll('\r\n', '\n')));
  const exists = (path: string): boolean => tree.has(path);
  const onlyFile = shown.length === 1 ? shown[0] : undefined;
  const blocks = readSearchReplace(lines, exists, onlyFile);
  if (blocks.length > 0) return { rule: 'search_replace', edits: blocks };
  const diff = readUnifiedDiff(lines);
  if (diff.length > 0) return { rule: 'diff', edits: diff };
  const files = readWholeFiles(lines, exists, onlyFile);
  return { rule: files.length > 0 ? 'whole_file' : 'no_artifact', edits: files };
}

/** The edits in an answer to a prompt that showed the files `shown` of `tree`. Throws only `EditFault`. */
export function readEdits(answer: Buffer, tree: Tree, shown: string[] = []): ReadEdits {
  if (answer.length > MAX_ANSWER_BYTES) throw new EditFault(`The answer is over ${MAX_ANSWER_BYTES} bytes.`);
  const read = find(answer, tree, shown);
  const count = read.edits.reduce((sum, edit) => sum + (edit.action === 'replace' ? edit.replacements.length : 1), 0);
  if (count > MAX_EDITS) throw new EditFault(`The answer makes over ${MAX_EDITS} edits.`);
  return read;
}
