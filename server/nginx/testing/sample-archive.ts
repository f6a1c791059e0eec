import { ICONS } from '../../../rig/kinds/simulation/libraries/testing/sample-packages.js';
import { sampleRegistry, THREE } from '../../../rig/kinds/simulation/libraries/testing/sample-registry.js';
import { libraryPinner } from '../../../rig/kinds/simulation/libraries/v2/pin.js';
import type { Hash } from '../../../rig/records/hash.js';
import { sha256 } from '../../../rig/records/hash.js';
import type { Store } from '../../../rig/store/store.js';
import { publishAsFirstRelease } from '../../export/testing/first-release.js';
import { addScore, madeUpRun } from '../../testing/made-up-run.js';
import { correct, newStore, signingKey } from '../../testing/site.js';

export const LIBRARY = '/lib/three@0.128.0/build/three.js';
export const STYLESHEET = `/lib/${ICONS.name}@${ICONS.version}/css/all.min.css`;
export const FONT_FILE = `/lib/${ICONS.name}@${ICONS.version}/webfonts/solid.woff2`;
export const WITHDRAWAL_REASON = '<b>It quotes a secret.</b>';

export interface SampleArchive {
  store: Store;
  run: Hash;
  draw: Hash;
  artifact: Hash;
  withdrawn: Hash;
  withdrawnPicture: Hash;
}

/** One published run: an artifact that was withdrawn, and one that uses a library. */
export async function sampleArchive(): Promise<SampleArchive> {
  const store = newStore();
  const gone = '<!doctype html><p>A secret';
  const shown = `<!doctype html><script src="https://unpkg.com/three@0.128.0"></script>
    <link rel="stylesheet" href="https://unpkg.com/${ICONS.name}/css/all.min.css">ρ<!--# echo var="host" -->`;
  const { run, draws } = await madeUpRun(store, {
    models: { sample: 'PP' },
    artifact: ({ repeat }) => (repeat === 0 ? gone : shown),
    files: await libraryPinner(store, sampleRegistry(THREE, ICONS)).pin(Buffer.from(shown)),
  });
  const [first = '', draw = ''] = draws.map(({ id }) => id);
  const withdrawnPicture = await store.putBlob('a picture of the secret');
  const [pictured] = draws;
  if (pictured?.score) await addScore(store, pictured, { ...pictured.score, files: { thumbnail: withdrawnPicture } });
  // So that an export holds its bundle too.
  await publishAsFirstRelease(store, run, signingKey);
  await correct(store, run, { reason: WITHDRAWAL_REASON, withdraw: [first] });
  return { store, run, draw, artifact: sha256(shown), withdrawn: sha256(gone), withdrawnPicture };
}
