import { isLibraryPath, LINKS_FILE, pinsIn } from '../../rig/kinds/simulation/view/pins.js';
import type { Hash } from '../../rig/records/hash.js';
import type { PlanRecord } from '../../rig/records/plan.js';
import type { ScoreRecord } from '../../rig/records/score.js';
import type { Exhibits } from './holdings.js';

/** The PNG files of a score that pages show. */
export const PICTURES: readonly string[] = ['thumbnail', 'filmstrip'];
const NO_PINS = {};

/** Only a simulation is a page. Any other kind's artifact, such as a diff, is never framed. */
export function isFramed(plan: PlanRecord): boolean {
  return plan.kind === 'simulation';
}

export function noExhibits(): Exhibits {
  return { artifacts: new Map(), libraries: new Map(), pictures: new Set() };
}

/** The first score that pinned an artifact's libraries decides its view. */
export function exhibitArtifact({ artifacts }: Exhibits, artifact: Hash, files: ScoreRecord['files'] = {}): void {
  if (artifacts.get(artifact)?.[LINKS_FILE]) return;
  artifacts.set(artifact, files[LINKS_FILE] ? pinsIn(files) : NO_PINS);
}

export function exhibitScore(exhibits: Exhibits, { artifact, files }: ScoreRecord): void {
  if (artifact) exhibitArtifact(exhibits, artifact, files);
  for (const [name, hash] of Object.entries(files)) {
    if (isLibraryPath(name)) exhibits.libraries.set(name, hash);
    if (PICTURES.includes(name)) exhibits.pictures.add(hash);
  }
}
