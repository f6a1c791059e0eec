import { decodePng } from './decode-png.js';

export const VIEWPORT = { width: 800, height: 600 } as const;

/** Colour differences up to this, on a channel of 255, are rounding in the rasteriser rather than a change. */
const NOISE = 6;

/** A screenshot of the viewport. */
export class Picture {
  readonly width: number = VIEWPORT.width;
  readonly height: number = VIEWPORT.height;
  private decoded: Buffer | undefined;

  constructor(readonly png: Buffer) {}

  /** RGBA, row by row. */
  get pixels(): Buffer {
    this.decoded ??= decodePng(this.png);
    return this.decoded;
  }
}

/** Whether the colours at two byte offsets can be told apart. */
export function coloursDiffer(a: Buffer, atA: number, b: Buffer, atB: number): boolean {
  for (let channel = 0; channel < 3; channel++) {
    if (Math.abs((a[atA + channel] ?? 0) - (b[atB + channel] ?? 0)) > NOISE) return true;
  }
  return false;
}

/** How many pixels differ. Counting stops at `enough`. `ignored` has one byte a pixel, and those that are not zero are left out. */
export function changedPixels(
  first: Picture,
  second: Picture,
  ignored?: Uint8Array,
  enough = Number.POSITIVE_INFINITY,
): number {
  if (first.png.equals(second.png)) return 0;
  const [a, b] = [first.pixels, second.pixels];
  const row = first.width * 4;
  let count = 0;
  for (let start = 0, end = row; end <= a.length && count < enough; start = end, end += row) {
    if (a.compare(b, start, end, start, end) === 0) continue;
    for (let at = start; at < end && count < enough; at += 4) {
      if (!ignored?.[at / 4] && coloursDiffer(a, at, b, at)) count++;
    }
  }
  return count;
}
