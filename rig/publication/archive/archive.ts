import { KeepbenchError } from '../../records/errors.js';
import type { Hash } from '../../records/hash.js';

export const MAX_FILE_BYTES = 256 * 2 ** 20;

/** Someone else's published files. Nothing in them is trusted. */
export interface Archive {
  /** Its root, in the one spelling under which an auditor remembers it. */
  location: string;
  /** Only a site has pages. A bundle holds one run of the log's many, and may have only an excerpt of the log. */
  form: { is: 'site'; served: boolean } | { is: 'store' } | { is: 'bundle'; run: Hash; excerpt?: boolean };
  /** A file by its path under the root, or null. Throws `over_limit` past `maxBytes`, and `service_failed`. */
  get(path: string, maxBytes: number): Promise<Buffer | null>;
  close(): Promise<void>;
}

export function tooLarge(path: string, maxBytes: number): KeepbenchError {
  return new KeepbenchError(
    'over_limit',
    `${path} is larger than the ${maxBytes} bytes that keepbench reads of such a file.`,
    "Ask the archive's owner about it.",
  );
}

/** Paths are made from hashes and fixed names. This holds even if a page's path were ever made from a record's text. */
export function assertPlainPath(path: string): void {
  if (path.split('/').every((part) => /^[\w@+~-][\w@+.~%-]*$/.test(part) && !/%(2e|2f|5c)/i.test(part))) return;
  throw new KeepbenchError(
    'corrupt',
    `The archive leads to the path ${path}, which is not allowed.`,
    'Do not trust it.',
  );
}
