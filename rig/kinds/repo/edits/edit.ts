// Text in this folder is one character a byte (latin1), so that a file in any encoding survives an edit unchanged.
import type { Tree } from '../tree/tree.js';

export const BOM = '\xEF\xBB\xBF';
export const MAX_EDITS = 2000;

/** Lines to find, and the lines that take their place. Each keeps its line ending. */
export interface Replacement {
  find: string[];
  put: string[];
  /** Where a diff says that `find` starts in the original file, from 0. */
  at?: number;
}

export type Edit = { path: string; program?: boolean } & (
  | { action: 'replace'; replacements: Replacement[] }
  | { action: 'write'; lines: string[] }
  | { action: 'delete' }
  | { action: 'rename'; from: string }
);

/** The answer's edits cannot be made. It is the solver's failure, never the scorer's. */
export class EditFault extends Error {}

export const tooManyEdits = (): EditFault => new EditFault(`The answer makes over ${MAX_EDITS} edits.`);

export const asBytes = (text: string): string => Buffer.from(text).toString('latin1');
export const asText = (bytes: string): string => Buffer.from(bytes, 'latin1').toString();

export function splitLines(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

/** None, for a file that is not there. */
export function linesIn(tree: Tree, path: string): string[] {
  return splitLines(tree.get(path)?.bytes.toString('latin1') ?? '');
}

const isSpace = (character: string | undefined): boolean => character !== undefined && ' \t\r\n'.includes(character);

/** `trimEnd` would also take the byte A0, which ends many UTF-8 characters. */
export function withoutTrailingSpace(line: string): string {
  let end = line.length;
  while (isSpace(line[end - 1])) end--;
  return line.slice(0, end);
}

export function indentOf(line: string): string {
  return line.match(/^[ \t]*/)?.[0] ?? '';
}

export function bare(line: string): string {
  return withoutTrailingSpace(line).slice(indentOf(line).length);
}
