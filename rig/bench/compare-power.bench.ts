// How often `compare` gives each verdict when the truth is known. Seeded: docs/comparing.md holds these very tables.
import { drawCounts, share, simulate, type World } from '../compare/testing/simulate.js';
import {
  allAt,
  allOrNothing,
  type Change,
  type Design,
  downByLogits,
  marginInFewTasks,
  marginInLogits,
  marginSpread,
  mixed,
  oneAreaDown,
  type Shape,
  unchanged,
  world,
} from '../compare/testing/worlds.js';
import { decide } from '../compare/verdict/decide.js';
import { DEFAULT_TERMS, type Verdict } from '../compare/verdict/terms.js';
import { smallestDetectableDrop } from '../stats/power.js';
import { seededRandom } from '../stats/random.js';

const TRIALS = process.argv.includes('--quick') ? 100 : 2000;
const DESIGNS: Design[] = [
  { tasks: 3, draws: 5 },
  { tasks: 1, draws: 30 },
  { tasks: 10, draws: 5 },
  { tasks: 20, draws: 5 },
  { tasks: 30, draws: 5 },
  { tasks: 50, draws: 1 },
  { tasks: 20, draws: 20 },
];

const percent = (fraction: number): string => (Number.isNaN(fraction) ? 'no cases' : `${(100 * fraction).toFixed(1)}%`);
const printRow = (...cells: string[]): void => console.log(`| ${cells.join(' | ')} |`);

function printHead(title: string, columns = DESIGNS.map(({ tasks, draws }) => `${tasks} × ${draws}`)): void {
  console.log();
  printRow(title, ...columns);
  console.log(`|${'---|'.repeat(columns.length + 1)}`);
}

function printShares(label: string, verdict: Verdict, shape: Shape, change: Change, extra: Partial<Design> = {}): void {
  const cells = DESIGNS.map((design) => {
    const decisions = simulate(world({ ...design, ...extra }, shape, change), TRIALS, `${verdict} ${label}`);
    return percent(share(decisions, (decision) => decision.verdict === verdict));
  });
  printRow(label, ...cells);
}

/** Takes each inconclusive comparison's advice, and counts how often the larger runs then give a verdict. */
function settledByAdvice(truth: World): number {
  const random = seededRandom('advice');
  const verdicts: Verdict[] = [];
  for (let trial = 0; trial < TRIALS; trial++) {
    const tasks = truth(random);
    const draws = decide(drawCounts(tasks, random), DEFAULT_TERMS).drawsToSettle;
    if (draws === null) continue;
    const larger = tasks.map((task) => ({ ...task, baselineDraws: draws, candidateDraws: draws }));
    verdicts.push(decide(drawCounts(larger, random), DEFAULT_TERMS).verdict);
  }
  return share(verdicts, (verdict) => verdict !== 'inconclusive');
}

console.log(`${TRIALS} trials a cell. Columns are tasks × draws.`);

printHead('"Worse" when nothing changed');
printShares('Mixed tasks', 'worse', mixed, unchanged);
printShares('Mixed, in 4 risk areas', 'worse', mixed, unchanged, { areas: 4 });
printShares('Mixed, unequal draws', 'worse', mixed, unchanged, { unequal: true });
printShares('Every task at 90%', 'worse', allAt(0.9), unchanged);

printHead('"Not worse" when the drop equals the margin');
printShares('Mixed tasks', 'not_worse', mixed, marginInLogits);
printShares('Mixed, unequal draws', 'not_worse', mixed, marginInLogits, { unequal: true });
printShares('Mixed, all of the drop in a few tasks', 'not_worse', mixed, marginInFewTasks);
printShares('Every task at 100%', 'not_worse', allAt(1), marginSpread);
printShares('Every task at 98%', 'not_worse', allAt(0.98), marginSpread);
printShares('Every task at 100%, unequal draws', 'not_worse', allAt(1), marginSpread, { unequal: true });
printShares('Tasks at 100% or 0%', 'not_worse', allOrNothing, marginSpread);

printHead('"Worse" after a drop of one logit');
printShares('Mixed tasks', 'worse', mixed, downByLogits(1));
printShares('Mixed, in 4 risk areas', 'worse', mixed, downByLogits(1), { areas: 4 });
printShares('Every task at 90%, falling to 77%', 'worse', allAt(0.9), downByLogits(1));

printHead('"Not worse" when nothing changed');
printShares('Mixed tasks', 'not_worse', mixed, unchanged);
printShares('Every task at 90%', 'not_worse', allAt(0.9), unchanged);
printShares('Every task at 100%', 'not_worse', allAt(1), unchanged);

printHead('The advice that it gives');
printRow(
  'Verdicts at the advised draws, nothing changed',
  ...DESIGNS.map((design) => percent(settledByAdvice(world(design, mixed, unchanged)))),
);
printRow(
  'Verdicts at the advised draws, one logit down',
  ...DESIGNS.map((design) => percent(settledByAdvice(world(design, mixed, downByLogits(1))))),
);
printRow(
  '"Worse" at the smallest detectable drop, 4 areas',
  ...DESIGNS.map((design) => {
    const drop = smallestDetectableDrop(design.tasks, design.draws) ?? 1;
    const truth = world({ ...design, areas: 4 }, allAt(0.5 + drop / 2), (rates) => rates.map((rate) => rate - drop));
    return percent(share(simulate(truth, TRIALS, 'smallest'), (decision) => decision.verdict === 'worse'));
  }),
);

printHead('One area of 4 drops by 3 logits, 20 × 5', ['Overall test alone', 'With the areas', '"Not worse"']);
for (const [label, gain] of [
  ['The others stay', 0],
  ['The others gain 1 logit', 1],
] as const) {
  const design = { tasks: 20, draws: 5 };
  const untagged = simulate(world(design, mixed, oneAreaDown(4, 3, gain)), TRIALS, label);
  const tagged = simulate(world({ ...design, areas: 4 }, mixed, oneAreaDown(4, 3, gain)), TRIALS, label);
  printRow(
    label,
    percent(share(untagged, (decision) => decision.verdict === 'worse')),
    percent(share(tagged, (decision) => decision.verdict === 'worse')),
    percent(share(tagged, (decision) => decision.verdict === 'not_worse')),
  );
}
