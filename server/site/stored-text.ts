import type { PublishedCorrection } from '../../rig/audit/publication.js';
import type { Hash } from '../../rig/records/hash.js';
import { decodeText } from '../../rig/text-file.js';
import type { Archive } from '../archive/archive.js';
import { withdrawalOf } from './lookup.js';

export type StoredText =
  | { state: 'present'; hash: Hash; text: string; bytes: number }
  | { state: 'withdrawn'; hash: Hash; by: PublishedCorrection };

function decode(bytes: Buffer): string {
  try {
    return decodeText(bytes, 'blob');
  } catch {
    // A model may write any bytes. The page shows what it can, and the download is exact.
    return bytes.toString('utf8');
  }
}

/** A blob for showing. A withdrawn one is never read. */
export async function readStoredText(archive: Archive, hash: Hash): Promise<StoredText> {
  const by = withdrawalOf(archive, hash);
  if (by) return { state: 'withdrawn', hash, by };
  const bytes = await archive.store.getBlob(hash);
  return { state: 'present', hash, text: decode(bytes), bytes: bytes.length };
}
