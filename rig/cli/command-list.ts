import type { Command } from 'commander';

interface Listed {
  name: string;
  summary: string;
  load(): Promise<{ define(command: Command): void }>;
}

function listed(name: string, summary: string, load: Listed['load']): Listed {
  return { name, summary, load };
}

export const COMMANDS: Listed[] = [
  listed('start', 'Run a batch and serve it; with no model, on built-in samples', () => import('./commands/start.js')),
  listed('init', 'Write a working one-task suite', () => import('./commands/init.js')),
  listed('controls', "Run a suite's controls alone", () => import('./commands/controls.js')),
  listed('run', 'Run the controls, ask the models, keep and score the answers', () => import('./commands/run.js')),
  listed('resume', 'Finish a run, or one shard of it', () => import('./commands/resume.js')),
  listed('score', 'Score HTML files or raw answers, and store nothing', () => import('./commands/score.js')),
  listed('import', 'Store answers made elsewhere as a run', () => import('./commands/import.js')),
  listed('rescore', 'Add new scores beside the old ones', () => import('./commands/rescore.js')),
  listed('ls', 'List the runs', () => import('./commands/ls.js')),
  listed('report', "Print a run's results", () => import('./commands/report.js')),
  listed('board', 'Print the leaderboards, as the site shows them', () => import('./commands/board.js')),
  listed('draws', 'Print one row a draw, across runs', () => import('./commands/draws.js')),
  listed('rate', "Store a person's rating of a draw", () => import('./commands/rate.js')),
  listed('retire', 'Take a run out of the boards, and delete nothing', () => import('./commands/retire.js')),
  listed('show', 'Write the exact bytes of one part of a draw', () => import('./commands/show.js')),
  listed('copy', 'Copy runs to another store', () => import('./commands/copy.js')),
  listed('serve', 'Serve the site and the artifacts', () => import('./commands/serve.js')),
  listed('publish', 'Add a run to the signed log', () => import('./commands/publish.js')),
  listed('correct', 'Add a dated correction or a withdrawal to the log', () => import('./commands/correct.js')),
  listed('export', 'Write the published archive as static files', () => import('./commands/export.js')),
  listed('nginx', 'Print an nginx config for your host names', () => import('./commands/nginx.js')),
  listed('bundle', 'Write one published run as a file that audits offline', () => import('./commands/bundle.js')),
  listed('verify', 'Check the store', () => import('./commands/verify.js')),
  listed('repair', "Rebuild the store's pointers and index from its records", () => import('./commands/repair.js')),
  listed('audit', "Check that an archive's numbers follow from its evidence", () => import('./commands/audit.js')),
  listed('mirror', 'Make a verified copy of an archive', () => import('./commands/mirror.js')),
  listed('doctor', 'Try the store, the browser, an endpoint or a deployment', () => import('./commands/doctor.js')),
  listed('models', "Show a model's price, limits and settings", () => import('./commands/models.js')),
  listed('compare', 'Decide whether a candidate run is worse than a baseline', () => import('./commands/compare.js')),
  listed('harvest', "Propose coding tasks from a repository's history", () => import('./commands/harvest.js')),
  listed('baseline', "Record an official endpoint's competence", () => import('./commands/baseline.js')),
  listed('check', 'Check an endpoint against a baseline', () => import('./commands/check.js')),
];
