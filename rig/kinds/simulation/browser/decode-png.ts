import { inflateSync } from 'node:zlib';
import { PNG } from 'pngjs';

const HEADER = { firstChunk: 8, width: 16, height: 20, format: 24 };
/** Eight bits a channel, red, green and blue, not interlaced. */
const PLAIN_RGB = Buffer.from([8, 2, 0, 0, 0]);
const FILTER = { none: 0, left: 1, up: 2 };
const OPAQUE = 0xff;

/** Adds four bytes at once, with no carry from one to the next. */
function addBytes(a: number, b: number): number {
  return ((a & 0x7f7f7f7f) + (b & 0x7f7f7f7f)) ^ ((a ^ b) & 0x80808080);
}

function compressedRows(png: Buffer): Buffer {
  const parts: Buffer[] = [];
  for (let at = HEADER.firstChunk; at < png.length; at += png.readUInt32BE(at) + 12) {
    if (png.toString('latin1', at + 4, at + 8) === 'IDAT')
      parts.push(png.subarray(at + 8, at + 8 + png.readUInt32BE(at)));
  }
  return Buffer.concat(parts);
}

/** Null for any PNG but the simple kind that Chromium writes when asked for speed. */
function decodeSimple(png: Buffer): Buffer | null {
  if (!png.subarray(HEADER.format, HEADER.format + PLAIN_RGB.length).equals(PLAIN_RGB)) return null;
  const stride = png.readUInt32BE(HEADER.width) * 4;
  const pixels = Buffer.alloc(stride * png.readUInt32BE(HEADER.height));
  const rows = inflateSync(compressedRows(png), { chunkSize: pixels.length + 64 });
  const source = new DataView(rows.buffer, rows.byteOffset, rows.length);
  const target = new DataView(pixels.buffer, pixels.byteOffset, pixels.length);
  // From the filter's byte on, each word read ends with one pixel's three bytes.
  for (let from = 0, start = 0; start < pixels.length; start += stride, from++) {
    const filter = rows[from] ?? FILTER.none;
    if (filter > FILTER.up) return null;
    const back = filter === FILTER.up ? stride : 4;
    const firstPredicted = [pixels.length, start + 4, stride][filter] ?? 0;
    for (let to = start; to < start + stride; to += 4, from += 3) {
      const predicted = to >= firstPredicted ? target.getInt32(to - back) : 0;
      target.setInt32(to, addBytes(source.getInt32(from) << 8, predicted) | OPAQUE);
    }
  }
  return pixels;
}

/** RGBA, row by row. A general decoder would cost more than taking the screenshot did. */
export function decodePng(png: Buffer): Buffer {
  return decodeSimple(png) ?? PNG.sync.read(png).data;
}
