import assert from 'node:assert/strict';
import { test } from 'node:test';
import { seededRandom } from '../../stats/random.js';
import { DEFAULTS } from '../sizes.js';
import { simulateChoices } from '../testing/simulated-check.js';
import { another, quantised, randomModel } from '../testing/simulated-model.js';
import { testIdentity } from './identity.js';
import { tallyChoices } from './observations.js';

const questions = (count, answers) =>
  Array.from({ length: count }, (_, index) => tallyChoices(`q${index}`, answers(index)));

function verdictsOn(change) {
  return Array.from({ length: 60 }, (_, trial) => {
    const random = seededRandom(trial);
    const model = randomModel(random, { lengthSpread: 0 });
    const baseline = simulateChoices(model, DEFAULTS.baseline.choices, random);
    return testIdentity(baseline, simulateChoices(change(model, random), DEFAULTS.check.choices, random)).verdict;
  });
}

test('a quantised copy is confirmed', () => {
  const verdicts = verdictsOn((model, random) => quantised(model, 0.4, random));
  assert.ok(verdicts.filter((verdict) => verdict === 'confirmed').length >= 54);
  assert.ok(!verdicts.includes('mismatch'));
});

test('another model is a mismatch', () => {
  const verdicts = verdictsOn((model, random) => another(model, 0.5, random));
  assert.ok(verdicts.filter((verdict) => verdict === 'mismatch').length >= 54);
  assert.ok(!verdicts.includes('confirmed'));
});

test('for models that always choose the same, the distance is the share of questions on which they differ', () => {
  const usual = (index) => ['constructor', 'teal', 'seven'][index % 3];
  const endpoint = questions(20, (index) => Array(4).fill(index < 2 ? 'other' : usual(index)));
  const { distance } = testIdentity(
    questions(20, (index) => Array(8).fill(usual(index))),
    endpoint,
  );
  assert.equal(distance.estimate, 0.1);
});

test('no choice in common is a mismatch, but no certainty about the distance', () => {
  const sparse = (side) => questions(24, () => [side, side, `${side}1`, `${side}2`]);
  const { verdict, distance } = testIdentity(sparse('a'), sparse('b'));
  assert.deepEqual([verdict, distance.estimate, distance.low < 1], ['mismatch', 1, true]);
});

test('a host that answers only the questions that suit it is not confirmed', () => {
  const same = () => Array(8).fill('teal');
  assert.equal(testIdentity(questions(20, same), questions(15, same)).verdict, 'inconclusive');
});

test('answers that never repeat show no preference either way', () => {
  const unique = (side) => () => Array.from({ length: 8 }, (_, index) => side + index);
  assert.equal(testIdentity(questions(20, unique('a')), questions(20, unique('b'))).verdict, 'inconclusive');
  assert.equal(testIdentity([], []).verdict, 'inconclusive');
});

test('one stock answer to every question confirms nothing, and still differs from real choices', () => {
  const answering = (say) =>
    Array.from({ length: 24 }, (_, index) => ({ question: `q${index}`, counts: [[say(index), 8]] }));
  const [stock, real] = [answering(() => 'as an assistant i'), answering((index) => `choice ${index}`)];
  assert.equal(testIdentity(stock, stock).verdict, 'inconclusive');
  assert.equal(testIdentity(stock, real).verdict, 'mismatch');
  assert.equal(testIdentity(real, real).verdict, 'confirmed');
});
