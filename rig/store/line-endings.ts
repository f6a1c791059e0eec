// With `core.autocrlf`, git changes the line endings of what it takes for text, and so the hashes of blobs.
import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { KeepbenchError } from '../records/errors.js';
import { type Hash, sha256 } from '../records/hash.js';

const GIT_ATTRIBUTES = '# These files are known by their hashes, so git must not change their line endings.\n* -text\n';

const LINE_ENDINGS_FIX =
  'Put the line `* -text` in a .gitattributes file of the original folder, run `git add --renormalize .` there, commit, and clone again.';

const LINE_ENDINGS_CHANGED = 'Its line endings were changed, as git does under core.autocrlf.';

/** Tells git to leave a folder's files alone. A file that is there already is the user's, unless a kill left it empty. */
export function keepLineEndings(folder: string): void {
  const file = join(folder, '.gitattributes');
  try {
    if (!statSync(file, { throwIfNoEntry: false })?.size) writeFileSync(file, GIT_ATTRIBUTES);
  } catch {
    // The folder cannot be written, which the next real write will say better.
  }
}

function withEndings(bytes: Buffer, ending: string): Buffer {
  return Buffer.from(bytes.toString('latin1').replace(/\r?\n/g, ending), 'latin1');
}

/** Whether `bytes`, which do not match `hash`, would with other line endings. */
function changedLineEndings(bytes: Buffer, hash: Hash): boolean {
  return bytes.includes('\n') && ['\n', '\r\n'].some((ending) => sha256(withEndings(bytes, ending)) === hash);
}

/** Sentences to add to a report of `bytes` that do not match `hash`, with a space before them. Empty for other damage. */
export function lineEndingsAdvice(bytes: Buffer, hash: Hash): string {
  if (changedLineEndings(bytes, hash)) return ` ${LINE_ENDINGS_CHANGED} ${LINE_ENDINGS_FIX}`;
  // Text that had both endings cannot be put back, so then there is only a suspicion.
  const isAllCrlf = bytes.includes('\r\n') && !bytes.includes(0) && withEndings(bytes, '\r\n').equals(bytes);
  return isAllCrlf ? ` Its line endings are all CRLF. If git made them so: ${LINE_ENDINGS_FIX}` : '';
}

/** For a blob whose bytes do not match. The advice is in the message, since reports of damage list only messages. */
export function mismatchError(hash: Hash, bytes: Buffer, location: string): KeepbenchError {
  return new KeepbenchError(
    'corrupt',
    `Blob ${hash} in ${location} does not match its hash.${lineEndingsAdvice(bytes, hash)}`,
    'Run `keepbench verify`; `--repair-from` restores damaged blobs from a mirror.',
  );
}

/** For a file of the log, in which no line ends in CRLF unless it was converted. */
export function convertedFile(path: string): KeepbenchError {
  const message = `${path} is not as it was published. ${LINE_ENDINGS_CHANGED} ${LINE_ENDINGS_FIX}`;
  return new KeepbenchError('corrupt', message, 'If it is not your archive, tell its owner.');
}
