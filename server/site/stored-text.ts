import { decodeHtml } from '../../rig/kinds/simulation/decode.js';
import type { PublishedCorrection } from '../../rig/publication/publication.js';
import type { Hash } from '../../rig/records/hash.js';
import { exactBytes } from '../../rig/store/blob-forms.js';
import { unlessDamaged } from '../holdings/damage.js';
import type { Holdings } from '../holdings/holdings.js';
import { withdrawalOf } from './lookup.js';

export type StoredText =
  | { state: 'present'; hash: Hash; text: string; bytes: number; compressed: boolean }
  | { state: 'withdrawn'; hash: Hash; by: PublishedCorrection }
  | { state: 'damaged'; hash: Hash };

/** A blob for showing, decoded as the scorer decodes it, so that cited lines agree. A withdrawn one is never read. */
export async function readStoredText(holdings: Holdings, hash: Hash): Promise<StoredText> {
  const by = withdrawalOf(holdings, hash);
  if (by) return { state: 'withdrawn', hash, by };
  const stored = await unlessDamaged(holdings.store.getStored(hash));
  const bytes = stored && (stored.compressed ? await exactBytes(stored) : stored.bytes);
  if (!stored || !bytes) return { state: 'damaged', hash };
  return { state: 'present', hash, text: decodeHtml(bytes), bytes: bytes.length, compressed: stored.compressed };
}
