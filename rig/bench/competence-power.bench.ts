// How often the competence check and the identity test give each verdict. Every trial is seeded, and has its own
// simulated model, pilot and baseline.
import type { Decision } from '../check/decide/decide.js';
import { IDENTITY_MARGIN, type Identity, testIdentity } from '../check/decide/identity.js';
import { total } from '../check/decide/observations.js';
import { DEFAULTS } from '../check/sizes.js';
import { simulateBaseline, simulateChoices } from '../check/testing/simulated-check.js';
import {
  another,
  lessAccurate,
  longer,
  quantised,
  randomModel,
  type SimulatedModel,
  type Traits,
} from '../check/testing/simulated-model.js';
import { type Random, seededRandom } from '../stats/random.js';

const SCALE = process.argv.includes('--quick') ? 0.03 : 1;
const MOST_FALSE_ALARMS = 0.012;

const SCENARIOS: { name: string; trials: number; traits: Traits; items?: { baseline: number; check: number } }[] = [
  { name: 'Levels from the pilot, length spread 0.5', trials: 10_000, traits: { lengthSpread: 0.5 } },
  { name: '90% at every level, spread 0.5', trials: 4000, traits: { lengthSpread: 0.5, flatAccuracy: 0.9 } },
  { name: 'Spread 0.25', trials: 2000, traits: { lengthSpread: 0.25 } },
  { name: 'Spread 0.8', trials: 2000, traits: { lengthSpread: 0.8 } },
  { name: 'Spread 0.5, and 5% of answers loop', trials: 2000, traits: { lengthSpread: 0.5, loops: 0.05 } },
  {
    name: 'Baseline 156, check 156',
    trials: 2000,
    traits: { lengthSpread: 0.5 },
    items: { baseline: 156, check: 156 },
  },
  { name: 'Baseline 800, check 54', trials: 2000, traits: { lengthSpread: 0.5 }, items: { baseline: 800, check: 54 } },
];

const ENDPOINTS: [name: string, make: (model: SimulatedModel, random: Random) => SimulatedModel][] = [
  ['The same model', (model) => model],
  ['Quantised, logit noise 0.25', (model, random) => quantised(model, 0.25, random)],
  ['Quantised, logit noise 0.5', (model, random) => quantised(model, 0.5, random)],
  ['Quantised, logit noise 1', (model, random) => quantised(model, 1, random)],
  ['Another model, logits correlated 0.8', (model, random) => another(model, 0.8, random)],
  ['Another model, logits correlated 0.5', (model, random) => another(model, 0.5, random)],
];

const share = <Value>(values: Value[], holds: (value: Value) => boolean): number =>
  values.filter(holds).length / values.length;
const percent = (value: number, digits = 1): string => `${(100 * value).toFixed(digits)}%`;
const isDegraded = ({ verdict }: Decision): boolean => verdict === 'degraded';

const competence = SCENARIOS.map(({ name, trials, traits, items }) => {
  const checks = Array.from({ length: Math.round(trials * SCALE) }, (_, trial) => {
    const random = seededRandom(`${name}/${trial}`);
    const model = randomModel(random, traits);
    const check = simulateBaseline(model, random, items);
    return { genuine: check(model), worse: check(lessAccurate(model, 1)), longer: check(longer(model, 1.25)) };
  });
  const falseAlarms = share(checks, ({ genuine }) => isDegraded(genuine));
  if (SCALE === 1 && falseAlarms > MOST_FALSE_ALARMS) process.exitCode = 1;
  return {
    scenario: name,
    trials: checks.length,
    accuracy: percent(total(checks, ({ genuine }) => genuine.accuracy.expected) / checks.length, 0),
    'false alarms': percent(falseAlarms, 2),
    'one-logit drop caught': percent(share(checks, ({ worse }) => isDegraded(worse))),
    '25% longer caught': percent(share(checks, (check) => isDegraded(check.longer))),
  };
});
console.table(competence);

const identity = ENDPOINTS.map(([name, make]) => {
  const results = Array.from({ length: Math.round(2000 * SCALE) }, (_, trial) => {
    const random = seededRandom(`${name}/${trial}`);
    const model = randomModel(random, { lengthSpread: 0 });
    const baseline = simulateChoices(model, DEFAULTS.baseline.choices, random);
    return testIdentity(baseline, simulateChoices(make(model, random), DEFAULTS.check.choices, random));
  });
  const given = (verdict: Identity['verdict']): string =>
    percent(share(results, (result) => result.verdict === verdict));
  return {
    endpoint: name,
    trials: results.length,
    'mean distance': (total(results, ({ distance }) => distance?.estimate ?? 0) / results.length).toFixed(2),
    confirmed: given('confirmed'),
    inconclusive: given('inconclusive'),
    mismatch: given('mismatch'),
  };
});
console.log(`Identity, with a margin of ${IDENTITY_MARGIN}`);
console.table(identity);
