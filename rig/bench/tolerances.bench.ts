// How much of its tolerances each correct solution uses at worst, and how surely the wrong control fails, over many seeds.
import { parseArgs } from 'node:util';
import { type Judged, worstSample } from '../kinds/simulation/physics/judge.js';
import { builtInTasks, physicsScriptOf } from '../kinds/simulation/physics/testing/built-in-tasks.js';
import { judgeScript, planFor } from '../kinds/simulation/physics/testing/without-browser.js';

const { values, positionals } = parseArgs({
  options: { quick: { type: 'boolean' }, seeds: { type: 'string' } },
  allowPositionals: true,
});
const seeds = Number(values.seeds ?? (values.quick ? 5 : 150));

interface Use {
  id: string;
  /** The error as a multiple of the tolerance. */
  share: number;
}

const byShare = (a: Use, b: Use): number => a.share - b.share;
const shown = (use: Use | undefined): string => `${use?.share.toFixed(2)} ${use?.id}`;

function largestUse({ trials }: Judged): Use[] {
  const comparisons = trials.flatMap((trial) => trial.comparisons);
  const uses = comparisons.map((each) => ({ id: each.id, share: worstSample(each).error / each.tolerance }));
  return uses.sort(byShare).slice(-1);
}

console.log(`Error as a multiple of the tolerance over ${seeds} seeds; up to 1 passes.\n`);
console.log('| Task | Good, at worst | Second solution, at worst | Wrong, at its closest |\n|---|---|---|---|');
for (const task of await builtInTasks()) {
  if (positionals.length > 0 && !positionals.includes(task.id)) continue;
  const uses = { good: [] as Use[], second: [] as Use[], wrong: [] as Use[] };
  for (let index = 0; index < seeds; index++) {
    const seed = `tolerances ${index}`;
    const plan = planFor(task.check, seed);
    for (const name of ['good', 'second', 'wrong'] as const) {
      uses[name].push(...largestUse(judgeScript(task.check, physicsScriptOf(task[name]), seed, plan)));
    }
  }
  const [good, second] = [uses.good.sort(byShare).at(-1), uses.second.sort(byShare).at(-1)];
  const wrong = uses.wrong.sort(byShare)[0];
  console.log(`| ${task.id} | ${shown(good)} | ${shown(second)} | ${shown(wrong)} |`);
  if ([good, second].some((use) => !use || use.share > 1) || !wrong || wrong.share <= 1) process.exitCode = 1;
}
