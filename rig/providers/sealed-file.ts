import { createCipheriv, createDecipheriv, randomBytes, randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const CIPHER = 'aes-256-ctr';
/** Each key seals one file, so the counter can always start from zero. */
const COUNTER = Buffer.alloc(16);

/**
 * Room on disk for bytes that may hold a secret. A secret can be spread over any number of a stream's events, so it is
 * only found once the stream has ended. Until then the disk gets ciphertext, under a key that is only in memory.
 * The file has no name, so it goes with the process, however that ends. What the disk will not take stays in memory.
 */
export class SealedFile {
  private readonly key = randomBytes(32);
  private readonly cipher = createCipheriv(CIPHER, this.key, COUNTER);
  private descriptor: number | null = null;
  private written = 0;
  private unwritten: Buffer[] = [];

  append(bytes: Buffer): void {
    if (this.unwritten.length > 0 || !this.write(bytes)) this.unwritten.push(bytes);
  }

  /** All that was appended, in order. */
  readBack(): Buffer[] {
    const sealed = Buffer.alloc(this.written);
    for (let place = 0; this.descriptor !== null && place < sealed.length; ) {
      const count = readSync(this.descriptor, sealed, place, sealed.length - place, place);
      if (count === 0) break;
      place += count;
    }
    return [createDecipheriv(CIPHER, this.key, COUNTER).update(sealed), ...this.unwritten];
  }

  close(): void {
    if (this.descriptor !== null) closeSync(this.descriptor);
    this.descriptor = null;
    this.unwritten = [];
  }

  private write(bytes: Buffer): boolean {
    try {
      if (this.descriptor === null) {
        const path = join(tmpdir(), `keepbench-response-${randomUUID()}`);
        this.descriptor = openSync(path, 'wx+', 0o600);
        unlinkSync(path);
      }
      writeFileSync(this.descriptor, this.cipher.update(bytes));
      this.written += bytes.length;
      return true;
    } catch {
      return false;
    }
  }
}
