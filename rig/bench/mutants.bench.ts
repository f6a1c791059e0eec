// What share of mechanical mutants of the good controls the physics checks catch. See docs/physics.md for the method.
import { parseArgs } from 'node:util';
import { type BuiltInTask, builtInTasks, physicsScriptOf } from '../kinds/simulation/physics/testing/built-in-tasks.js';
import { divergence, openingParams, stateSeries } from '../kinds/simulation/physics/testing/divergence.js';
import { type Mutant, mutantsOf, withWatchdog } from '../kinds/simulation/physics/testing/mutants.js';
import { failedChecks, judgeScript } from '../kinds/simulation/physics/testing/without-browser.js';

const COUNTS_ABOVE = 0.05;
const GOAL = 0.95;
const HORIZONS = [10, 5, 2, 1];

const { values, positionals } = parseArgs({
  options: { quick: { type: 'boolean' }, seed: { type: 'string', default: 'mutants' } },
  allowPositionals: true,
});
const chosen = positionals.length === 0 && values.quick ? ['pendulum'] : positionals;

interface Outcome extends Mutant {
  task: string;
  difference: number;
  caught: boolean;
}

/** In a chaotic system any change at all grows past 5%, so the series end while two correct solutions still agree. */
function horizonOf(task: BuiltInTask, params: unknown): number {
  const series = (page: string, horizon: number): ReturnType<typeof stateSeries> =>
    stateSeries(physicsScriptOf(page), params, horizon);
  const found = HORIZONS.find(
    (horizon) => divergence(series(task.good, horizon), series(task.second, horizon)) < COUNTS_ABOVE,
  );
  if (found === undefined) throw new Error(`The two correct solutions of ${task.id} disagree from the start.`);
  return found;
}

function outcomesOf(task: BuiltInTask, params: unknown, horizon: number): Outcome[] {
  const script = physicsScriptOf(task.good);
  const original = stateSeries(script, params, horizon);
  const linesAbove = task.good.slice(0, task.good.indexOf(script)).split('\n').length - 1;
  return mutantsOf(script).map((mutant, index) => {
    const guarded = withWatchdog(mutant.script);
    const caught = failedChecks(judgeScript(task.check, guarded, `${values.seed} ${index}`)).length > 0;
    let difference = Number.POSITIVE_INFINITY;
    try {
      difference = divergence(original, stateSeries(guarded, params, horizon));
    } catch {
      // A mutant that throws is as different as can be.
    }
    return { ...mutant, line: mutant.line + linesAbove, task: task.id, difference, caught };
  });
}

const counts = (outcome: Outcome): boolean => outcome.difference > COUNTS_ABOVE;
const caughtOf = (outcomes: Outcome[]): string =>
  `${outcomes.filter(({ caught }) => caught).length} of ${outcomes.length}`;

function printRow(name: string, horizon: number | '', outcomes: Outcome[]): void {
  const others = outcomes.filter((outcome) => !counts(outcome));
  console.log(
    `| ${name} | ${horizon} | ${outcomes.length} | ${caughtOf(outcomes.filter(counts))} | ${caughtOf(others)} |`,
  );
}

console.log('| Task | Horizon | Mutants | Caught, of those over 5% | Caught, of the rest |\n|---|---|---|---|---|');
const all: Outcome[] = [];
for (const task of await builtInTasks()) {
  if (chosen.length > 0 && !chosen.includes(task.id)) continue;
  const params = openingParams(task.good);
  const horizon = horizonOf(task, params);
  const outcomes = outcomesOf(task, params, horizon);
  printRow(task.id, horizon, outcomes);
  all.push(...outcomes);
}
printRow('All', '', all);

const counted = all.filter(counts);
const survivors = counted.filter(({ caught }) => !caught);
const share = 1 - survivors.length / counted.length;
console.log(`\nCaught ${(100 * share).toFixed(1)}%; the goal is ${100 * GOAL}%. ${survivors.length} survived.`);
for (const { task, line, kind, before, after, difference } of survivors) {
  console.log(
    `- ${task}/good.html:${line}, ${kind}, differs by ${(100 * difference).toFixed(0)}%: ${before} -> ${after}`,
  );
}
if (!(share >= GOAL)) process.exitCode = 1;
