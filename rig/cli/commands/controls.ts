import type { Command } from 'commander';
import { textTable } from '../../report/table.js';
import { ControlFailure, type TaskControls } from '../../run/controls/failure.js';
import { Judge } from '../../run/judge.js';
import { memoryBackend } from '../../store/memory.js';
import { Store } from '../../store/store.js';
import { loadSuite } from '../../suite/load.js';
import { DEFAULT_SUITE } from '../../suite/locate.js';
import { type CommonFlags, commonOptions, type ScoringFlags, scoringOptions } from '../options.js';
import { print, printJson } from '../output.js';
import { judging } from '../progress.js';

interface Flags extends CommonFlags, ScoringFlags {
  task?: string[];
}

function printControls(tasks: TaskControls[], ok: boolean, flags: Flags): void {
  const controls = tasks.flatMap(({ task, results }) => results.map((result) => ({ task, ...result })));
  const rows = controls.map((each) => [
    each.task,
    each.name,
    each.measure,
    each.ok ? 'ok' : 'FAILED',
    each.expected,
    each.got,
  ]);
  if (flags.json) printJson({ ok, controls });
  else print(textTable([['task', 'control', 'score', 'result', 'expected', 'got'], ...rows]));
}

async function runControls(name: string, flags: Flags): Promise<void> {
  const store = new Store(memoryBackend());
  const { tasks } = await loadSuite(name, store, flags.task);
  try {
    const results = await judging(flags, (options) =>
      Judge.with(store, tasks, { ...options, afresh: true }, async (judge) => judge.controls),
    );
    printControls(results, true, flags);
  } catch (error) {
    if (error instanceof ControlFailure) printControls(error.controls, false, flags);
    throw error;
  }
}

export function define(command: Command): void {
  command
    .argument('[suite]', 'a built-in name, a suite file or its folder', DEFAULT_SUITE)
    .option('--task <id...>', 'only these tasks');
  commonOptions(scoringOptions(command), 'keepbench controls my-suite').action(runControls);
}
