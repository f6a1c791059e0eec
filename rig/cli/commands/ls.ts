import type { Command } from 'commander';
import { shortId } from '../../records/hash.js';
import { addCounts } from '../../report/rows.js';
import { summariseRun } from '../../report/summary.js';
import { textTable } from '../../report/table.js';
import { countsText } from '../../report/wording.js';
import { listRuns } from '../../store/runs.js';
import type { Store } from '../../store/store.js';
import { type CommonFlags, commonOptions, withStore } from '../options.js';
import { print, printJson, say } from '../output.js';

async function list(store: Store, flags: CommonFlags): Promise<void> {
  const runs = [];
  for (const { run, plan } of await listRuns(store)) {
    const { complete, basis, models } = await summariseRun(store, run);
    const { createdAt, kind, origin, suite, tasks } = plan;
    const names = { models: models.map(({ model }) => model), tasks: tasks.map(({ id }) => id) };
    runs.push({ run, createdAt, suite: suite.name, kind, origin, ...names, complete, basis, ...addCounts(models) });
  }
  if (flags.json) return printJson({ runs });
  if (runs.length === 0) return say(`There are no runs in ${store.backend.location}. \`keepbench run\` makes one.`);
  const rows = runs.map((run) => [
    shortId(run.run),
    run.createdAt.slice(0, 16).replace('T', ' '),
    run.origin === 'imported' ? `${run.suite} (imported)` : run.suite,
    run.models.join(', '),
    run.complete ? countsText(run) : `unfinished: ${countsText(run)}`,
  ]);
  print(textTable([['run', 'planned (UTC)', 'suite', 'models', 'result'], ...rows]));
}

export function define(command: Command): void {
  commonOptions(command, 'keepbench ls --store s3://bench/runs').action((flags: CommonFlags) =>
    withStore(flags, (store) => list(store, flags)),
  );
}
