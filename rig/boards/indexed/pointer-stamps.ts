import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { type Hash, isHash } from '../../records/hash.js';
import { BLOB_PREFIX, type Store } from '../../store/store.js';

// Whoever writes to a store, of whichever release, adds pointers, and a pointer names the hash of all that it adds. So
// the keys alone say whether what was read of a run still holds.

const RUNS = 'runs/';
const KEYS_A_TURN = 100;
const HASH_DIGITS = 64;
const POINTER = /^runs\/([0-9a-f]{64})\/(slots|findings|ratings|retirements)\//;

/** Digests of a run's pointers. One is empty where there are none. */
export interface Stamps {
  /** Of its draws, scores and findings. */
  draws: string;
  /** Of its ratings and retirements. */
  opinions: string;
}

export interface Listing {
  run?: Hash;
  /** Called every few keys, so that a listing in the background can let other work go first. */
  giveWay?(): Promise<unknown> | null;
}

export const NO_POINTERS: Stamps = { draws: '', opinions: '' };

/** A record that has gone or was written over makes its pointer count as another, so the run is read again. */
function stateOfRecord(folder: string, record: Hash): string {
  try {
    const { size, mtimeMs } = statSync(`${folder}/${BLOB_PREFIX}${record}`);
    return `${size} ${mtimeMs}`;
  } catch {
    return 'lost';
  }
}

/** Of every run that has a pointer, or only of `run`, from one listing. In a folder the records' files count too. */
export async function listStamps(store: Store, { run, giveWay }: Listing = {}): Promise<Map<Hash, Stamps>> {
  const { location } = store.backend;
  const isFolder = isAbsolute(location);
  const sums = new Map<Hash, Record<keyof Stamps, bigint>>();
  let keys = 0;
  for await (const key of store.backend.list(run ? `${RUNS}${run}/` : RUNS)) {
    if (++keys % KEYS_A_TURN === 0) await (giveWay?.() ?? (isFolder ? setImmediate() : null));
    const [, id, folder] = POINTER.exec(key) ?? [];
    const record = key.slice(-HASH_DIGITS);
    if (!id || !isHash(record)) continue;
    const digest = createHash('sha256').update(isFolder ? `${key} ${stateOfRecord(location, record)}` : key);
    const sum = sums.get(id) ?? { draws: 0n, opinions: 0n };
    // A sum, since keys come in no order and are too many to sort.
    sum[folder === 'slots' || folder === 'findings' ? 'draws' : 'opinions'] += BigInt(`0x${digest.digest('hex')}`);
    sums.set(id, sum);
  }
  const text = (sum: bigint): string => (sum ? sum.toString(16) : '');
  return new Map([...sums].map(([id, sum]) => [id, { draws: text(sum.draws), opinions: text(sum.opinions) }]));
}

export async function stampsOf(store: Store, run: Hash): Promise<Stamps> {
  return (await listStamps(store, { run })).get(run) ?? NO_POINTERS;
}
