import { REPLAYED } from '../../rig/boards/indexed/exhibits.js';
import { FRONTIER_SCORERS } from '../../rig/kinds/simulation/families.js';
import type { Files } from '../../rig/kinds/simulation/view/pins.js';
import { defuse } from '../../rig/kinds/simulation/view/v2/defuse.js';
import { sourceText } from '../../rig/kinds/simulation/view/view.js';
import type { Hash } from '../../rig/records/hash.js';
import type { Store } from '../../rig/store/store.js';

export function isReplay(files: Files): boolean {
  return Object.hasOwn(files, REPLAYED);
}

/** The page that plays a score's trials again, under the meter that scored them. */
export async function replayPage(store: Store, trials: Hash, files: Files): Promise<Buffer> {
  const { frontierTrialsSchema } = await import('../../rig/kinds/simulation/frontier/trials-file.js');
  const parsed = frontierTrialsSchema.parse(JSON.parse(String(await store.getBlob(trials))));
  const { renderReplay } = await FRONTIER_SCORERS.load(parsed.scorer);
  const artifact = defuse(sourceText(await store.getBlob(files[REPLAYED] ?? '')));
  return renderReplay(Buffer.from(artifact, 'latin1'), parsed);
}
