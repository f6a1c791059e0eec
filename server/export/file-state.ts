import { createReadStream, lstatSync, readFileSync, type Stats } from 'node:fs';
import { digestOf, endDigest, startDigest } from './digest.js';

const READ_WHOLE_BYTES = 4 * 2 ** 20;
/** How long a file system's clock may stand still: a tick, or two seconds on one that keeps no fractions. */
const TICK_MS = { fine: 20, coarse: 2000 };

/** Null if nothing can be found there. A link is not followed. */
export function statsAt(path: string): Stats | null {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) ?? null;
  } catch {
    return null;
  }
}

export function plainFileAt(path: string): Stats | null {
  const stats = statsAt(path);
  return stats?.isFile() ? stats : null;
}

/** No write leaves a file's `ctime` as it was, and no copier can set it. */
export function sealOf({ size, ino, mtimeMs, ctimeMs }: Stats): string {
  return `${size} ${ino} ${mtimeMs} ${ctimeMs}`;
}

/** False while a write could still fall in the same tick, and so leave the seal as it is. */
export function hasSet(seal: string, now: number): boolean {
  const changedAt = Number(seal.slice(seal.lastIndexOf(' ') + 1));
  return now - changedAt > (changedAt % 1000 === 0 ? TICK_MS.coarse : TICK_MS.fine);
}

/** Null if it cannot be read. */
export async function digestOfFile(path: string, { size }: Stats): Promise<string | null> {
  try {
    if (size <= READ_WHOLE_BYTES) return digestOf(readFileSync(path));
    const hash = startDigest();
    for await (const chunk of createReadStream(path)) hash.update(chunk);
    return endDigest(hash);
  } catch {
    return null;
  }
}
