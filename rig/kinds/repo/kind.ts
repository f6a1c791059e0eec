import type { Kind } from '../kind.js';
import { type Fields, fields, freeze } from './freeze.js';
import { MEASURE, SCORER } from './score/judgement.js';
import { inertScorer, RepoScorer } from './score/scorer.js';

/** Commits of a team's own repository, frozen as tasks and judged by its own commands. */
export const repo: Kind<Fields> = {
  name: 'repo',
  scorers: { [MEASURE]: [SCORER] },
  fields,
  freeze,
  openScorer: async (options) => (options.untrusted ? inertScorer : new RepoScorer(options)),
  runAgent: async (task, context) => (await import('./agent/run-agent.js')).runAgent(task, context),
  publishWarning:
    "This run holds source code: the repository's files at each task, its tests, the real diffs, and every patch, transcript and log.",
};
