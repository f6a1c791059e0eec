// A model can answer with bytes that read as a record. The draw that holds them shows them to be content, but a crash
// can come between the two writes. So such content is marked before it is stored.
import type { Hash } from '../../records/hash.js';
import type { Backend } from '../backend.js';

export const LOOKALIKES_PREFIX = 'private/content/';

const MAX_CHECKPOINT_BYTES = 64 * 1024;
const MARK = Buffer.from('This blob is content, whatever it looks like.\n');

export function mayBeRecord(bytes: Buffer): boolean {
  return bytes[0] === 0x7b && bytes.at(-1) === 0x7d && /"format":\d/.test(bytes.toString('latin1'));
}

export function mayBeCheckpoint(bytes: Buffer): boolean {
  return bytes.length < MAX_CHECKPOINT_BYTES && bytes.at(-1) === 0x0a && bytes.includes('=\n\n— ');
}

export async function markIfLookalike(backend: Backend, hash: Hash, content: Buffer): Promise<void> {
  if (mayBeRecord(content) || mayBeCheckpoint(content)) await backend.put(LOOKALIKES_PREFIX + hash, MARK);
}
