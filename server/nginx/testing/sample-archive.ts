import { libraryPinner } from '../../../rig/kinds/simulation/libraries/pin.js';
import { sampleRegistry, THREE } from '../../../rig/kinds/simulation/libraries/testing/sample-registry.js';
import type { Hash } from '../../../rig/records/hash.js';
import { sha256 } from '../../../rig/records/hash.js';
import type { Store } from '../../../rig/store/store.js';
import { madeUpRun } from '../../testing/made-up-run.js';
import { correct, newStore, publish } from '../../testing/site.js';

export const LIBRARY = '/lib/three@0.128.0/build/three.js';
export const WITHDRAWAL_REASON = '<b>It quotes a secret.</b>';

export interface SampleArchive {
  store: Store;
  run: Hash;
  draw: Hash;
  artifact: Hash;
  withdrawn: Hash;
}

/** One published run: an artifact that was withdrawn, and one that uses a library. */
export async function sampleArchive(): Promise<SampleArchive> {
  const store = newStore();
  const gone = '<!doctype html><p>A secret';
  const shown = '<!doctype html><script src="https://unpkg.com/three@0.128.0"></script>ρ<!--# echo var="host" -->';
  const { run, draws } = await madeUpRun(store, {
    models: { sample: 'PP' },
    artifact: ({ repeat }) => (repeat === 0 ? gone : shown),
    files: await libraryPinner(store, sampleRegistry(THREE)).pin(Buffer.from(shown)),
  });
  const [first = '', draw = ''] = draws.map(({ id }) => id);
  await publish(store, run);
  await correct(store, run, { reason: WITHDRAWAL_REASON, withdraw: [first] });
  return { store, run, draw, artifact: sha256(shown), withdrawn: sha256(gone) };
}
