import { closeSync, openSync, writeFileSync } from 'node:fs';
import { endDigest, startDigest } from './digest.js';

const BYTES_A_WRITE = 2 ** 18;

/** For a file too large to hold in memory. Returns its digest. */
export async function writeStream(path: string, chunks: AsyncIterable<Buffer | string>): Promise<string> {
  const hash = startDigest();
  const handle = openSync(path, 'w');
  let waiting: Buffer[] = [];
  let size = 0;
  const flush = (): void => {
    const bytes = Buffer.concat(waiting);
    hash.update(bytes);
    writeFileSync(handle, bytes);
    [waiting, size] = [[], 0];
  };
  try {
    for await (const chunk of chunks) {
      waiting.push(typeof chunk === 'string' ? Buffer.from(chunk) : chunk);
      size += chunk.length;
      if (size >= BYTES_A_WRITE) flush();
    }
    flush();
  } finally {
    closeSync(handle);
  }
  return endDigest(hash);
}
