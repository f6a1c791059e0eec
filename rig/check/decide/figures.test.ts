// Stored findings are recomputed by audits, so these figures must hold for as long as the rules keep their version.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { testAccuracy } from './accuracy.js';
import { resultsByKind } from './by-kind.js';
import { testIdentity } from './identity.js';
import { testLength } from './length.js';
import { pairUp, tallyAnswers, tallyChoices, tallySchema } from './observations.js';

const tally = (fields) => ({
  generator: 'sum',
  level: 1,
  answered: 12,
  right: 6,
  cutOff: 0,
  hidden: 0,
  tokens: [],
  ...fields,
});
const pair = (baseline, endpoint, both) => ({
  baseline: tally({ ...baseline, ...both }),
  endpoint: tally({ ...endpoint, ...both }),
});
const fourTimes = (...tokens) => ({ tokens: Array(4).fill(tokens).flat() });

test('the accuracy test states its exact power against a fall of one in the log odds', () => {
  const against = (right) => testAccuracy([pair({ right: 80, answered: 100 }, { right, answered: 50 })]);
  const { line, fallTo, power } = against(40);
  assert.deepEqual({ line, fallTo, power }, { line: 30, fallTo: 0.5909, power: 0.4911 });
  assert.deepEqual([against(29).failed, against(30).failed, testAccuracy([]).failed], [true, false, false]);
});

test('the length ratio has a 99% t interval on the logarithms', () => {
  assert.deepEqual(testLength([pair(fourTimes(100, 200, 400), fourTimes(200, 300, 900))], 6000), {
    state: 'tested',
    counted: 12,
    ratio: 1.8899,
    low: 0.8519,
    high: 4.1926,
    line: 2.2185,
    failed: false,
    shorter: false,
    power: 0.0127,
  });
});

test('much shorter reasoning is remarked on, and does not fail', () => {
  const { shorter, failed } = testLength([pair(fourTimes(990, 1000, 1010), fourTimes(490, 500, 510))], 6000);
  assert.deepEqual([shorter, failed], [true, false]);
});

test('each kind adds up its own levels, and its tokens stand at the limit', () => {
  const pairs = [
    pair({ tokens: [10, 1000] }, { right: 1, cutOff: 2, tokens: [9000] }),
    pair({ tokens: [100, 100] }, { right: 3, tokens: [10] }, { level: 2 }),
    pair({}, {}, { generator: 'hex' }),
  ];
  const [sum, hex] = resultsByKind(pairs, 1000);
  assert.deepEqual(sum, {
    generator: 'sum',
    levels: [1, 2],
    baseline: { answered: 24, right: 12, cutOff: 0, tokens: 100 },
    endpoint: { answered: 24, right: 4, cutOff: 2, tokens: 100 },
  });
  assert.deepEqual([hex.generator, hex.endpoint.tokens], ['hex', null]);
});

test('answers are tallied by kind and level', () => {
  const answer = (outcome, rest) => ({ generator: 'sum', level: 1, outcome, tokens: null, hidden: false, ...rest });
  const answers = [
    answer('right', { tokens: 7, hidden: true }),
    answer('wrong'),
    answer('cut_off', { tokens: 9 }),
    answer('right', { level: 2 }),
    answer('right', { generator: 'hex' }),
  ];
  assert.deepEqual(tallyAnswers([{ generator: 'sum', level: 1 }], answers), [
    tally({ answered: 3, right: 1, cutOff: 1, hidden: 1, tokens: [7, 9] }),
  ]);
  assert.deepEqual(tallyChoices('colour', [...'cbbad']).counts.flat(), ['b', 2, 'a', 1, 'c', 1, 'd', 1]);
});

test('only the same kind and level, answered on both sides, make a pair', () => {
  assert.equal(pairUp([tally()], [tally()]).length, 1);
  for (const other of [tally({ level: 2 }), tally({ generator: 'hex' }), tally({ answered: 0, right: 0 })]) {
    assert.deepEqual([pairUp([other], [tally()]), pairUp([tally()], [other])], [[], []]);
  }
});

test('a tally with more outcomes or counts than answers is refused', () => {
  const isAccepted = (fields) => tallySchema.safeParse(tally(fields)).success;
  assert.equal(isAccepted({ level: 5, cutOff: 6, tokens: Array(12).fill(1) }), true);
  assert.deepEqual([{ cutOff: 7 }, { tokens: Array(13).fill(1) }, { level: 0 }, { right: -1 }].filter(isAccepted), []);
});

test("the identity distance has the jackknife's interval", () => {
  const side = (answers) => Array.from({ length: 20 }, (_, index) => tallyChoices(`q${index}`, [...answers]));
  assert.deepEqual(testIdentity(side('aaaaaabb'), side('abbbc')), {
    verdict: 'inconclusive',
    margin: 0.25,
    questions: 20,
    answers: 100,
    distance: { estimate: 0.3115, low: 0.0786, high: 0.5444 },
  });
});
