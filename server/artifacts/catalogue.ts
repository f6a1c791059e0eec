import type { Files } from '../../rig/kinds/simulation/view/pins.js';
import type { Hash } from '../../rig/records/hash.js';

export type Standing =
  /** `files` are those of the artifact's score, which carry its library pins. */
  | { state: 'public'; files: Files }
  | { state: 'withdrawn'; reason: string }
  /** Not an artifact, or not one that this reader may see. */
  | { state: 'unknown' };

/** What the artifact origin may serve. It is asked on every request, so it should answer from memory. */
export interface Catalogue {
  artifact(hash: Hash): Standing | Promise<Standing>;
  /** The blob that a visible score's `files` give for a path such as `lib/three@0.128.0/build/three.min.js`. */
  library(path: string): Hash | null | Promise<Hash | null>;
}
