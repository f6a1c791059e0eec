import { splitInlineReasoning } from '../../inline-reasoning.js';
import type { Tree } from '../tree/tree.js';
import { asMeant } from './as-meant.js';
import { asBytes, type Edit, EditFault, MAX_EDITS, splitLines, tooManyEdits } from './edit.js';
import { withDiffHeaders } from './headless-diffs.js';
import { readPatchEnvelope } from './patch-envelope.js';
import { readSearchReplace } from './search-replace.js';
import { readUnifiedDiff } from './unified-diff.js';
import { readWholeFiles } from './whole-files.js';

export const MAX_ANSWER_BYTES = 8 * 1024 * 1024;

export interface ReadEdits {
  rule: 'diff' | 'search_replace' | 'whole_file' | 'no_artifact';
  edits: Edit[];
}

function readModelEdits(answer: Buffer, tree: Tree, shown: string[]): ReadEdits {
  const { visibleText } = splitInlineReasoning(String(answer).replace(/^\uFEFF/, ''));
  const lines = splitLines(asBytes(visibleText.replaceAll('\r\n', '\n')));
  const exists = (path: string): boolean => tree.has(path);
  const onlyFile = shown.length === 1 ? shown[0] : undefined;
  const blocks = readSearchReplace(lines, tree, onlyFile);
  if (blocks.length > 0) return { rule: 'search_replace', edits: blocks };
  const envelope = readPatchEnvelope(lines, tree);
  const diff = envelope.length > 0 ? envelope : readUnifiedDiff(lines);
  if (diff.length > 0) return { rule: 'diff', edits: diff };
  const files = readWholeFiles(lines, exists, onlyFile);
  if (files.length > 0) return { rule: 'whole_file', edits: files };
  const headless = readUnifiedDiff(withDiffHeaders(lines, exists, onlyFile));
  return { rule: headless.length > 0 ? 'diff' : 'no_artifact', edits: headless };
}

/** The edits in an answer to a prompt that showed the files `shown` of `tree`. Throws only `EditFault`. */
export function readEdits(answer: Buffer, tree: Tree, shown: string[] = []): ReadEdits {
  if (answer.length > MAX_ANSWER_BYTES) throw new EditFault(`The answer is over ${MAX_ANSWER_BYTES} bytes.`);
  const raw = answer.toString('latin1');
  // An agent's diff is exact, and whatever tags or markers are in it belong to the code.
  const isExact = raw.startsWith('diff --git ');
  const read: ReadEdits = isExact
    ? { rule: 'diff', edits: readUnifiedDiff(splitLines(raw)) }
    : readModelEdits(answer, tree, shown);
  const count = read.edits.reduce((sum, edit) => sum + (edit.action === 'replace' ? edit.replacements.length : 1), 0);
  if (count > MAX_EDITS) throw tooManyEdits();
  return isExact ? read : { ...read, edits: asMeant(read.edits, tree) };
}
