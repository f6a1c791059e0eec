import { Family } from '../../versions/family.js';
import type { Kind, Scorer, ScorerOptions } from '../kind.js';
import { type Fields, fields, freeze } from './freeze.js';
import { MEASURE } from './score/judgement.js';
import { inertScorer, RepoScorer } from './score/scorer.js';

const PATCH_SCORERS = new Family<(options: ScorerOptions) => Scorer, 'patch'>('patch', {
  'patch/1': () => (options) => new RepoScorer(options),
});

async function openScorer(options: ScorerOptions): Promise<Scorer> {
  if (options.untrusted) return inertScorer;
  return (await PATCH_SCORERS.load(options.versions?.patch ?? PATCH_SCORERS.newest))(options);
}

/** Commits of a team's own repository, frozen as tasks and judged by its own commands. */
export const repo: Kind<Fields> = {
  name: 'repo',
  measures: [MEASURE],
  families: [PATCH_SCORERS],
  fields,
  freeze,
  openScorer,
  runAgent: async (task, context) => (await import('./agent/run-agent.js')).runAgent(task, context),
  publishWarning:
    "This run holds source code: the repository's files at each task, its tests, the real diffs, and every patch, transcript and log.",
};
