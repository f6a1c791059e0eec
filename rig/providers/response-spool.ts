import { constants, crc32, deflateRawSync } from 'node:zlib';
import pLimit from 'p-limit';
import { inflated, release } from '../store/blob-forms.js';
import { SealedFile } from './sealed-file.js';

/** This much of a response is held before it is compressed and written out. A shorter one never leaves memory. */
const PIECE_BYTES = 256 * 1024;
const DEFLATE_WINDOW = 32 * 1024;
/** RFC 1952: deflate, with no name and no time. */
const GZIP_HEADER = Buffer.of(0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff);

/** Only one long response is whole in memory at a time, however many end together. */
const inTurn = pLimit(1);

/** A response as it arrives. A long one goes to disk, compressed as the one gzip file that the store will keep. */
export class ResponseSpool {
  size = 0;
  private pending: Buffer[] = [];
  private compressedSize = 0;
  private checksum = 0;
  /** The end of the last piece, which the next may refer back to. */
  private window: Buffer = Buffer.alloc(0);
  private file: SealedFile | null = null;

  add(chunk: Buffer): void {
    this.pending.push(chunk);
    this.size += chunk.length;
    if (this.size - this.compressedSize >= PIECE_BYTES) this.writeOut(constants.Z_SYNC_FLUSH);
  }

  /** Lends the whole response to `use`. A long one comes with its gzip form, and is emptied afterwards. */
  async read<Result>(use: (exact: Buffer, gzipped?: Buffer) => Promise<Result>): Promise<Result> {
    const { file } = this;
    if (!file) return use(Buffer.concat(this.pending.splice(0)));
    this.writeOut(constants.Z_FINISH);
    const trailer = Buffer.alloc(8);
    trailer.writeUInt32LE(this.checksum, 0);
    trailer.writeUInt32LE(this.size, 4);
    return inTurn(async () => {
      const gzipped = Buffer.concat([GZIP_HEADER, ...file.readBack(), trailer]);
      const exact = await inflated(gzipped);
      return use(exact, gzipped).finally(() => release(exact));
    }).finally(() => this.discard());
  }

  discard(): void {
    this.pending = [];
    this.file?.close();
  }

  private writeOut(finishFlush: number): void {
    const piece = Buffer.concat(this.pending.splice(0));
    this.file ??= new SealedFile();
    this.file.append(deflateRawSync(piece, { dictionary: this.window, finishFlush }));
    this.window = Buffer.from(piece.subarray(-DEFLATE_WINDOW));
    // Given no bytes, zlib starts the checksum again.
    if (piece.length > 0) this.checksum = crc32(piece, this.checksum);
    this.compressedSize = this.size;
  }
}
