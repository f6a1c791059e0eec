import type { Instructions } from '../meter/handover.js';

export interface ReplayedTrial {
  id: string;
  instructions: Instructions;
  digest: string | null;
}

/** What the player is handed, besides what the meter is. */
export interface Programme {
  trials: ReplayedTrial[];
}
