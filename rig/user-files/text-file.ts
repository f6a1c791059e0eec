import { readFile, stat } from 'node:fs/promises';
import { codeOf, KeepbenchError, messageOf } from '../records/errors.js';

export const MAX_TEXT_FILE_BYTES = 1024 * 1024;

/** The bytes of a file that the user named, refused before it is read if it is over `maxBytes`. */
export async function readUserFile(path: string, maxBytes: number): Promise<Buffer> {
  const refuseOver = (size: number): void => {
    if (size <= maxBytes) return;
    const message = `${path} has ${size} bytes, over the limit of ${maxBytes}.`;
    throw new KeepbenchError('over_limit', message, 'Check that it is the right file, or make it smaller.');
  };
  try {
    refuseOver((await stat(path)).size);
    const bytes = await readFile(path);
    // A pipe has no size until it is read.
    refuseOver(bytes.length);
    return bytes;
  } catch (error) {
    if (error instanceof KeepbenchError) throw error;
    if (codeOf(error) === 'ENOENT')
      throw new KeepbenchError('not_found', `There is no file ${path}.`, 'Check the path.');
    if (codeOf(error) === 'EISDIR')
      throw new KeepbenchError('bad_input', `${path} is a folder.`, 'Name the files in it.');
    throw new KeepbenchError('bad_input', `Cannot read ${path}: ${messageOf(error)}.`, 'Check its permissions.');
  }
}

function encodingOf(bytes: Buffer): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || (first !== 0 && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second !== 0)) return 'utf-16be';
  return 'utf-8';
}

/** Text as editors save it: UTF-8 or UTF-16, with or without a BOM, with any line ending. */
export function decodeText(bytes: Buffer, name: string): string {
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: true })
      .decode(bytes)
      .replace(/^\uFEFF+/, '')
      .replace(/\r+\n|\r/g, '\n');
  } catch {
    // A legacy code page cannot be told from another, and a wrong guess would change a prompt unseen.
    const lines = new TextDecoder(encoding).decode(bytes).split('\n');
    const line = lines.findIndex((text) => text.includes('\uFFFD')) + 1;
    throw new KeepbenchError('bad_input', `${name}:${line}: this is not UTF-8 text.`, 'Save the file as UTF-8.');
  }
}

export async function readText(path: string, maxBytes: number = MAX_TEXT_FILE_BYTES): Promise<string> {
  return decodeText(await readUserFile(path, maxBytes), path);
}
