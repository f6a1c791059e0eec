import { randomBytes } from 'node:crypto';
import { sha256 } from '../records/hash.js';
import type { Backend } from '../store/backend.js';
import { BLOB_PREFIX } from '../store/store.js';
import { type Diagnosis, tried } from './diagnosis.js';

/** The size of an answer. An empty object would not touch a data volume, so a full one would go unnoticed. */
const PROBE_BYTES = 32 * 1024;

export const UNFAITHFUL = 'Do not keep evidence here until the disk, the server or a cache before it is repaired.';

export interface Probe {
  key: string;
  bytes: Buffer;
}

/** A true blob, so that one left behind by a crash is only an unused blob. */
export function newProbe(): Probe {
  const bytes = randomBytes(PROBE_BYTES);
  return { key: BLOB_PREFIX + sha256(bytes), bytes };
}

export function examineWrite(backend: Backend, { key, bytes }: Probe): Promise<Diagnosis> {
  return tried('write', UNFAITHFUL, async () => {
    await backend.put(key, bytes);
    if (!(await backend.get(key))?.equals(bytes)) throw new Error('An object did not read back as it was written.');
    const listed: string[] = [];
    for await (const name of backend.list(key.slice(0, -1))) listed.push(name);
    if (!listed.includes(key)) throw new Error('A new object is missing from the listing, which `resume` relies on.');
    return `${PROBE_BYTES / 1024} KiB were written, read back and listed.`;
  });
}

/** A run never deletes, so a store that refuses to is still sound. */
export async function cleanUp(backend: Backend, keys: string[]): Promise<Diagnosis[]> {
  const removal = await tried('clean-up', '', async () => {
    await Promise.all(keys.map((key) => backend.remove(key)));
    return '';
  });
  if (removal.state === 'ok') return [];
  return [{ ...removal, state: 'warning', fix: `Runs never delete. Remove ${keys.join(' and ')} yourself.` }];
}

export async function examineFolder(backend: Backend): Promise<Diagnosis[]> {
  const probe = newProbe();
  const write = await examineWrite(backend, probe);
  const leftovers = await cleanUp(backend, [probe.key]);
  return write.state === 'ok' ? [write, ...leftovers] : [write];
}
