import { signCheckpoint } from '../../../rig/publication/log/checkpoint.js';
import { addHead, readStoredLog } from '../../../rig/publication/log/heads.js';
import { verifierOf } from '../../../rig/publication/log/note.js';
import { openSigningKey } from '../../../rig/publication/log/signing-key.js';
import { canonicalJson } from '../../../rig/records/canonical.js';
import type { Hash } from '../../../rig/records/hash.js';
import { takeSnapshot } from '../../../rig/store/snapshots.js';
import type { Store } from '../../../rig/store/store.js';

/** Signs a finished run as 0.1.0 did, in an entry that names no release. */
export async function publishAsFirstRelease(store: Store, run: Hash, signingKey: string): Promise<void> {
  const { log } = await readStoredLog(store);
  const { privateKey } = await openSigningKey(signingKey, store, log?.verifier ?? null);
  const origin = log?.verifier.name ?? 'example.org/bench';
  const ids = log?.entries.map(({ id }) => id) ?? [];
  const link = { index: ids.length, previous: ids.at(-1) ?? null, at: new Date().toISOString() };
  const action = { action: 'run', run, snapshot: await takeSnapshot(store, run), undrawn: 0 };
  const entry = { type: 'entry', format: 1, key: verifierOf(origin, privateKey).text, ...link, ...action };
  ids.push(await store.putBlob(canonicalJson(entry)));
  await addHead(store, ids, signCheckpoint(ids, origin, privateKey));
}
