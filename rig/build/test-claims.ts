import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf } from '../records/errors.js';

// Lanes share out the test files through a folder, which afterwards shows how far each file got.

const claimPath = (folder: string, index: number): string => join(folder, String(index));
const endPath = (folder: string, index: number): string => join(claimPath(folder, index), 'ended');

/** False if another lane has the file. */
export function claimFile(folder: string, index: number): boolean {
  try {
    mkdirSync(claimPath(folder, index));
    return true;
  } catch (error) {
    if (codeOf(error) === 'EEXIST') return false;
    throw error;
  }
}

export function markEnded(folder: string, index: number): void {
  mkdirSync(endPath(folder, index));
}

/** What Node's runner cannot tell: it passes a lane that exits with 0, and names no file when one crashes. */
export function unfinishedFiles(folder: string, files: string[]): string[] {
  const begun = files.filter((_, index) => existsSync(claimPath(folder, index)));
  const cutShort = begun.filter((file) => !existsSync(endPath(folder, files.indexOf(file))));
  return [
    ...cutShort.map((file) => `The process ended in the middle of ${file}.`),
    ...(begun.length < files.length ? [`${files.length - begun.length} of ${files.length} files were not run.`] : []),
  ];
}
