/**
 * Keys and bytes. Keys are paths with `/`. Nothing relies on conditional writes, which not every S3 server honours.
 * A backend that cannot be reached or written throws a `KeepbenchError` with the code `store_failed`.
 */
export interface Backend {
  /** Where it is, for messages. Holds no secret. */
  readonly location: string;
  /** Null when there is no such key. */
  get(key: string): Promise<Buffer | null>;
  has(key: string): Promise<boolean>;
  /** All or nothing: no reader ever sees part of the bytes. */
  put(key: string, bytes: Buffer): Promise<void>;
  /** Every key that starts with `prefix`, at any depth, in no particular order. */
  list(prefix: string): AsyncIterable<string>;
  /** Does nothing when there is no such key. */
  remove(key: string): Promise<void>;
  close(): void;
}
