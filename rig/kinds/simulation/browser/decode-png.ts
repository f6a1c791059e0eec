import { inflateSync } from 'node:zlib';
import { PNG } from 'pngjs';

const HEADER = { firstChunk: 8, width: 16, height: 20, format: 24 };
/** Eight bits a channel, red, green and blue, not interlaced. */
const PLAIN_RGB = Buffer.from([8, 2, 0, 0, 0]);
const FILTER = { none: 0, left: 1, up: 2 };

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
  const pixels = Buffer.alloc(stride * png.readUInt32BE(HEADER.height), 255);
  const rows = inflateSync(compressedRows(png), { chunkSize: pixels.length + 64 });
  for (let from = 0, start = 0; start < pixels.length; start += stride) {
    const filter = rows[from++] ?? FILTER.none;
    if (filter > FILTER.up) return null;
    const back = filter === FILTER.up ? stride : 4;
    const firstPredicted = [Number.POSITIVE_INFINITY, start + 4, stride][filter] ?? 0;
    for (let to = start; to < start + stride; to += 4) {
      for (let at = to; at < to + 3; at++) {
        pixels[at] = (rows[from++] ?? 0) + (to >= firstPredicted ? (pixels[at - back] ?? 0) : 0);
      }
    }
  }
  return pixels;
}

/** RGBA, row by row. A general decoder would cost more than taking the screenshot did. */
export function decodePng(png: Buffer): Buffer {
  return decodeSimple(png) ?? PNG.sync.read(png).data;
}
