import type { Kind } from '../kind.js';
import { CODE_SCORERS } from './code/scorers.js';
import { extractArtifact } from './extract/extract.js';
import { type SimulationFields, simulationFields } from './fields.js';
import { freezeTask } from './freeze.js';
import { LIVE_SCORER } from './live/names.js';
import { PHYSICS_SCORER } from './physics/names.js';
import { openSimulationScorer } from './scorer.js';

/** A single HTML file that simulates something, scored on its code, on whether it runs, and on its physics. */
export const simulation: Kind<SimulationFields> = {
  name: 'simulation',
  scorers: { code: CODE_SCORERS, live: [LIVE_SCORER], physics: [PHYSICS_SCORER] },
  fields: simulationFields,
  freeze: freezeTask,
  openScorer: openSimulationScorer,
  looksCutOff: (answer) => extractArtifact(answer).cutOff,
};
