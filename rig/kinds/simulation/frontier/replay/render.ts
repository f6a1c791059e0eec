import { browserAsset } from '../../../../package-files.js';
import { meteredPage } from '../meter/metered-page.js';
import { Refused } from '../meter/rules.js';
import { instructionsFor } from '../run-trial.js';
import type { FrontierTrials } from '../trials-file.js';
import type { Programme } from './programme.js';

/** One page that plays a scored trial again: the one named by `#trial=ID`, or the first. Serve it as an artifact. */
export function renderReplay(artifact: Buffer, { seed, budget, trials }: FrontierTrials): Buffer {
  const extra: Programme = {
    trials: trials.map((trial) => ({ id: trial.id, instructions: instructionsFor(trial), digest: trial.digest })),
  };
  try {
    return meteredPage(artifact, { bundle: browserAsset('frontier-replay.js'), seed, budget, extra });
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    const why = error.message.replace(/[&<]/g, (character) => `&#${character.charCodeAt(0)};`);
    return Buffer.from(`<!doctype html><meta charset="utf-8"><title>No replay</title><p>No trial was run. ${why}</p>`);
  }
}
