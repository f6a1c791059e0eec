import assert from 'node:assert/strict';
import { test } from 'node:test';
import { seededRandom } from '../../stats/random.js';
import { simulateBaseline } from '../testing/simulated-check.js';
import { lessAccurate, longer, randomModel } from '../testing/simulated-model.js';
import { decide } from './decide.js';

const tally = (generator, right, answered, tokens = []) => ({
  generator,
  level: 1,
  right,
  answered,
  cutOff: 0,
  hidden: 0,
  tokens,
});
const run = (tallies, planned = tallies.reduce((sum, { answered }) => sum + answered, 0)) => ({
  planned,
  tallies,
  choices: [],
});
const lengths = (count, centre, factor = 1.02) =>
  Array.from({ length: count }, (_, index) => Math.round(centre * factor ** (index % 2 ? 1 : -1)));
const lengthOf = (baseline, endpoint) =>
  decide(run([tally('a', 640, 800, baseline)]), run([tally('a', 125, 156, endpoint)]), 6000);

function choose(n, k) {
  let ways = 1n;
  for (let taken = 1; taken <= k; taken++) ways = (ways * BigInt(n - k + taken)) / BigInt(taken);
  return k > n ? 0n : ways;
}

test("the accuracy line is Fisher's exact test at 0.5%", () => {
  for (const [right, asked, baselineRight, baselineAsked] of [
    [128, 156, 720, 800],
    [129, 156, 720, 800],
    [20, 30, 45, 50],
    [153, 156, 800, 800],
  ]) {
    let ways = 0n;
    for (let fewer = 0; fewer <= right; fewer++)
      ways += choose(asked, fewer) * choose(baselineAsked, baselineRight + right - fewer);
    const p = Number((ways * 10n ** 8n) / choose(asked + baselineAsked, right + baselineRight)) / 1e8;
    const { accuracy } = decide(run([tally('a', baselineRight, baselineAsked)]), run([tally('a', right, asked)]), 6000);
    assert.ok(Math.abs(accuracy.p - p) < 1e-4, `${accuracy.p} is not ${p}`);
    assert.equal(accuracy.failed, p <= 0.005);
  }
});

test('leaving a hard kind unanswered raises the line', () => {
  const baseline = run([tally('easy', 390, 400), tally('hard', 200, 400)]);
  const lineWith = (hard) => {
    const { accuracy } = decide(baseline, run([tally('easy', 70, 78), tally('hard', 35, hard)], 156), 6000);
    return accuracy.line / accuracy.answered;
  };
  assert.ok(lineWith(71) > lineWith(78));
});

test('7 unanswered of 156 still give a verdict, and 8 do not', () => {
  const verdictWith = (answered) =>
    decide(run([tally('a', 640, 800)]), run([tally('a', 20, answered)], 156), 6000).verdict;
  assert.deepEqual([149, 148, 0].map(verdictWith), ['degraded', 'inconclusive', 'inconclusive']);
});

test('a check that no answers could have failed is inconclusive', () => {
  const { verdict, reasons } = decide(run([tally('a', 3, 800)]), run([tally('a', 0, 156)]), 6000);
  assert.deepEqual([verdict, reasons], ['inconclusive', ['nothing_testable']]);
});

test('length fails only when it is both 15% longer and beyond chance', () => {
  assert.equal(lengthOf(lengths(800, 1000), lengths(156, 1140)).verdict, 'consistent');
  assert.equal(lengthOf(lengths(800, 1000), lengths(156, 1160)).verdict, 'degraded');
  assert.equal(lengthOf(lengths(800, 1000, 4), lengths(156, 1200, 4)).verdict, 'consistent');
});

test('length is skipped when either side counts too few answers', () => {
  assert.deepEqual(lengthOf([], lengths(156, 1000)).length, { state: 'skipped', noCountFrom: 'baseline' });
  assert.deepEqual(lengthOf(lengths(800, 1000), lengths(40, 5000)).length, {
    state: 'skipped',
    noCountFrom: 'endpoint',
  });
});

test('answers that all stand at the limit leave the length test no power', () => {
  assert.equal(lengthOf(lengths(800, 6000, 1), lengths(156, 6000, 1)).length.power, 0);
});

test('simulated checks, each with its own pilot and baseline, raise few false alarms and have the power that they state', () => {
  const trials = Array.from({ length: 250 }, (_, trial) => {
    const random = seededRandom(trial);
    const model = randomModel(random, { lengthSpread: 0.5 });
    return [model, lessAccurate(model, 1), longer(model, 1.25)].map(simulateBaseline(model, random));
  });
  const mean = (figure) => trials.reduce((sum, trial) => sum + figure(trial), 0) / trials.length;
  const [genuine, worse, slower] = [0, 1, 2].map((index) =>
    mean((trial) => Number(trial[index].verdict === 'degraded')),
  );
  assert.ok(genuine <= 0.012, `${genuine}`);
  assert.ok(worse >= 0.9 && slower >= 0.9, `${worse}, ${slower}`);
  assert.ok(Math.abs(mean(([{ accuracy }]) => accuracy.power) - worse) < 0.05);
  assert.ok(Math.abs(mean(([{ length }]) => length.power) - slower) < 0.05);
});
