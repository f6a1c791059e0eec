import { LRUCache } from 'lru-cache';
import { type HashTable, HashTableWriter } from '../../indexing/hash-table.js';
import type { PutPart } from '../../indexing/store-index.js';
import { traitsOf } from '../../kinds/kinds.js';
import { FRONTIER_SCORERS } from '../../kinds/simulation/families.js';
import { TRIALS_FILE } from '../../kinds/simulation/frontier/names.js';
import { type Files, isLibraryPath, pinsIn, pinsVersion } from '../../kinds/simulation/view/pins.js';
import type { Hash } from '../../records/hash.js';
import type { PlanRecord } from '../../records/plan.js';
import { indexedIn, type ScoreRecord } from '../../records/score.js';

/** What may be shown besides pages. Earlier scores and controls count too, since a link must never break. */
export interface Exhibits {
  /** Each artifact that may be framed, with its library pins, and each replay, with its artifact. See `standingPins`. */
  artifacts: HashTable<Files> | null;
  /** The highest `pinsVersion` among them. */
  newestPins: number;
  libraries: Map<string, Hash>;
  pictures: HashTable<null> | null;
}

/** The PNG files of a score that pages show. */
export const PICTURES: readonly string[] = ['thumbnail', 'filmstrip'];
/** A replay is addressed by the hash of its trials. Among its `files`, this names the artifact that it plays. */
export const REPLAYED = 'replayed';
const NO_PINS = {};
const REPEATS_REMEMBERED = 20_000;

/** Any other artifact than a page, such as a diff, is never framed. */
export function isFramed(plan: PlanRecord): boolean {
  return traitsOf(plan).artifact === 'page';
}

/** Where a score's trials can be played again, if this release has the meter that took them. */
export function replayOf({ files, measures }: ScoreRecord): Hash | null {
  return (FRONTIER_SCORERS.versions.includes(indexedIn(measures)?.scorer ?? '') && files[TRIALS_FILE]) || null;
}

/** The first score that pinned an artifact's libraries decides its view, until a later version of the view pins them. */
export function standingPins(oldestFirst: Files[]): Files | null {
  const replaces = (later: Files, earlier: Files): boolean =>
    Object.hasOwn(later, REPLAYED) || pinsVersion(later) > pinsVersion(earlier);
  return oldestFirst.reduce<Files | null>((kept, files) => (!kept || replaces(files, kept) ? files : kept), null);
}

export class ExhibitsWriter {
  private readonly artifacts: HashTableWriter<Files>;
  private readonly pictures: HashTableWriter<null>;
  private readonly libraries = new Map<string, Hash>();
  private newestPins = 0;
  /** A row that would change nothing is left out, so that a file that many draws share is found in one page. */
  private readonly pinned = new LRUCache<Hash, number>({ maxSize: REPEATS_REMEMBERED, sizeCalculation: () => 1 });

  constructor(put: PutPart) {
    this.artifacts = new HashTableWriter(put);
    this.pictures = new HashTableWriter(put);
  }

  addArtifact(artifact: Hash, files: ScoreRecord['files'] = {}): void {
    const version = pinsVersion(files);
    if ((this.pinned.get(artifact) ?? -1) >= version) return;
    this.pinned.set(artifact, version);
    this.newestPins = Math.max(this.newestPins, version);
    this.artifacts.add(artifact, version ? pinsIn(files) : NO_PINS);
  }

  addScore(score: ScoreRecord): void {
    const { artifact, files } = score;
    if (artifact) this.addArtifact(artifact, files);
    const trials = replayOf(score);
    if (artifact && trials) {
      this.artifacts.add(trials, { [REPLAYED]: artifact });
      this.pinned.set(trials, 0);
    }
    for (const [name, hash] of Object.entries(files)) {
      if (isLibraryPath(name)) this.libraries.set(name, hash);
      if (PICTURES.includes(name)) this.pictures.add(hash, null);
    }
  }

  finish(): Exhibits {
    const { newestPins, libraries } = this;
    return { artifacts: this.artifacts.finish(), newestPins, libraries, pictures: this.pictures.finish() };
  }
}
