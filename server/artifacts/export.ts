import type { Files } from '../../rig/kinds/simulation/view/pins.js';
import { VIEWERS } from '../../rig/kinds/simulation/view/versions.js';
import type { Hash } from '../../rig/records/hash.js';
import type { Store } from '../../rig/store/store.js';
import { isReplay, replayPage } from './replay.js';

export interface StaticFile {
  /** Under the artifact origin's root, with no leading slash. */
  path: string;
  bytes: Buffer;
}

/** An artifact's view and its libraries, as the live server gives them. `files` are those of its score. */
export async function artifactFiles(
  store: Store,
  artifact: Hash,
  files: Files,
  version = VIEWERS.newest,
): Promise<StaticFile[]> {
  if (isReplay(files)) return [{ path: `a/${artifact}`, bytes: await replayPage(store, artifact, files) }];
  const { loadView } = await VIEWERS.load(version);
  const view = await loadView(store, await store.getBlob(artifact), files);
  return [
    { path: `a/${artifact}`, bytes: view.html },
    ...[...view.libraries].map(([path, bytes]) => ({ path, bytes })),
  ];
}
