import assert from 'node:assert/strict';
import { test } from 'node:test';
import { decide } from './decide.js';
import { DEFAULT_TERMS } from './terms.js';

const count = ([passed, n, planned = n]) => ({ passed, n, planned });
/** Each side is [passed, with a result, planned]. */
const tasks = (many, baseline, candidate, tags = []) =>
  Array.from({ length: many }, (_, index) => ({
    task: `${tags}${index}`,
    tags,
    baseline: count(baseline),
    candidate: count(candidate),
  }));
const steady = (many, draws, tags) => tasks(many, [draws, draws], [draws, draws], tags);
const withArea = (area, terms) => ({ ...DEFAULT_TERMS, areas: new Map([[area, terms]]) });
const verdict = (counts, terms = DEFAULT_TERMS) => decide(counts, terms).verdict;

test('perfect runs are never "not worse" while a ten-point drop could give them more than 5% of the time', () => {
  for (let many = 1; many <= 30; many++) {
    for (let draws = 1; 0.9 ** (many * draws) > 0.05; draws++)
      assert.equal(verdict(steady(many, draws)), 'inconclusive');
  }
});

test('perfect runs are "not worse" at the number of draws that it asks for', () => {
  for (const many of [1, 3, 20]) {
    const { drawsToSettle } = decide(steady(many, 1), DEFAULT_TERMS);
    assert.equal(verdict(steady(many, drawsToSettle)), 'not_worse');
  }
  assert.equal(verdict(steady(20, 3)), 'not_worse');
});

test('tasks that always pass beside tasks that always fail add no noise', () => {
  assert.equal(verdict([...steady(10, 5), ...tasks(10, [0, 5], [0, 5])]), 'not_worse');
});

test('5 of 5 against 2 of 5 is inconclusive, and against 0 of 5 is worse', () => {
  const unsure = decide(tasks(1, [5, 5], [2, 5]), DEFAULT_TERMS);
  assert.equal(unsure.verdict, 'inconclusive');
  assert.ok(unsure.drawsToSettle > 5 && unsure.drawsToSettle < 30);
  assert.equal(verdict(tasks(1, [5, 5], [0, 5])), 'worse');
});

test('spoiling a third of the tasks is worse', () => {
  assert.equal(verdict([...steady(14, 2), ...tasks(7, [2, 2], [0, 2])]), 'worse');
});

test('a real drop that is shown to be within the margin passes, and fails under a tighter one', () => {
  const counts = tasks(20, [100, 100], [96, 100]);
  assert.equal(verdict(counts), 'not_worse');
  assert.equal(verdict(counts, { ...DEFAULT_TERMS, margin: 0.02 }), 'worse');
});

test('a gain in one area does not buy a loss in another', () => {
  const decision = decide([...tasks(3, [5, 5], [0, 5], ['auth']), ...tasks(9, [1, 5], [5, 5], ['ui'])], DEFAULT_TERMS);
  assert.deepEqual([decision.verdict, decision.overall.verdict], ['worse', 'not_worse']);
});

test('the areas share half the false-alarm rate, and a repeated set of tasks is charged once', () => {
  const { overall, areas } = decide(
    [...tasks(2, [3, 5], [2, 5], ['a', 'all', 'twin']), ...tasks(2, [3, 5], [2, 5], ['all', 'b'])],
    DEFAULT_TERMS,
  );
  assert.deepEqual(
    [overall, ...areas].map((group) => group.effect.level),
    [0.025, 0.0125, 0.025, 0.0125, 0.0125],
  );
});

test('areas where nothing ever failed take no share, so one broken task among many areas is worse', () => {
  const others = [...'abcdefghijklmnopqrs'].flatMap((area) => steady(1, 5, [area]));
  const decision = decide([...others, ...steady(60, 5), ...tasks(1, [5, 5], [0, 5], ['zone'])], DEFAULT_TERMS);
  assert.deepEqual([decision.verdict, decision.overall.verdict], ['worse', 'not_worse']);
});

test('a likely drop in a small area holds back "not worse"', () => {
  const decision = decide(
    [...tasks(200, [4, 5], [4, 5], ['ui']), ...tasks(1, [5, 5], [1, 5], ['auth'])],
    DEFAULT_TERMS,
  );
  assert.deepEqual([decision.verdict, decision.areas[0].obstacles], ['inconclusive', ['suspect']]);
  assert.ok(decision.drawsToSettle > 5);
});

test('cut-offs never make a candidate worse, and never let it pass', () => {
  const decision = decide(tasks(20, [10, 10], [5, 5, 10]), DEFAULT_TERMS);
  assert.deepEqual(
    [decision.verdict, decision.overall.verdict, decision.strict.verdict, decision.drawsToSettle],
    ['inconclusive', 'not_worse', 'worse', null],
  );
});

test('it promises no number of draws where the cut-offs would still hold the verdict back', () => {
  for (const counts of [tasks(1, [40, 40], [16, 16, 40]), tasks(1, [60, 60], [50, 50, 60])]) {
    const { verdict, drawsToSettle } = decide(counts, DEFAULT_TERMS);
    assert.deepEqual([verdict, drawsToSettle], ['inconclusive', null]);
  }
});

test('with some cut-offs, the draws that it asks for clear both ways of counting', () => {
  const { drawsToSettle } = decide(tasks(1, [20, 20], [19, 19, 20]), DEFAULT_TERMS);
  const finished = Math.floor(drawsToSettle * 0.95);
  assert.equal(verdict(tasks(1, [drawsToSettle, drawsToSettle], [finished, finished, drawsToSettle])), 'not_worse');
});

test('a rare cut-off does not block a clear result', () => {
  assert.equal(verdict([...steady(29, 5), ...tasks(1, [5, 5], [4, 4, 5])]), 'not_worse');
});

test('tasks or areas that the baseline never answered cannot be cleared', () => {
  assert.equal(verdict([...steady(2, 50), ...tasks(8, [0, 0, 50], [0, 50])]), 'inconclusive');
  assert.equal(verdict([...steady(40, 5), ...tasks(1, [0, 0, 5], [0, 5], ['auth'])]), 'inconclusive');
  assert.equal(decide(tasks(3, [0, 0, 5], [0, 0, 5]), DEFAULT_TERMS).drawsToSettle, null);
});

test('an area with a margin of its own must be cleared by itself', () => {
  const counts = [...steady(20, 5, ['ui']), ...steady(2, 5, ['auth'])];
  assert.equal(verdict(counts), 'not_worse');
  assert.equal(verdict(counts, withArea('auth', { margin: 0.1 })), 'inconclusive');
});

test('a floor is met, missed by chance, or broken, whatever the baseline did', () => {
  const counts = [...steady(40, 5, ['ui']), ...tasks(4, [4, 5], [4, 5], ['auth'])];
  assert.deepEqual(
    [0.8, 0.9, 0.99, 1].map((floor) => verdict(counts, withArea('auth', { floor }))),
    ['not_worse', 'inconclusive', 'worse', 'worse'],
  );
});

test('an unsettled floor asks for the draws that would break it, and for twice as many when half are lost', () => {
  const terms = { ...DEFAULT_TERMS, floor: 0.9 };
  const whole = decide(tasks(4, [4, 5], [4, 5]), terms);
  assert.deepEqual(
    [whole.overall.obstacles, whole.drawsToSettle, whole.strict],
    [['too_wide', 'floor_unsettled'], 20, null],
  );
  assert.equal(decide(tasks(4, [4, 5], [4, 5, 10]), terms).drawsToSettle, 40);
});

test('it never asks for fewer draws than the smaller side already has', () => {
  const counts = [...tasks(1, [1, 1], [0, 1]), ...tasks(1, [200, 200], [99, 99])];
  const decision = decide(counts, DEFAULT_TERMS);
  assert.deepEqual([decision.verdict, decision.drawsToSettle], ['inconclusive', 51]);
});

test('a verdict held back by cut-offs asks for at least the draws that the strict count needs', () => {
  const { verdict, overall, strict, drawsToSettle } = decide(tasks(8, [9, 9, 10], [8, 8, 10]), {
    ...DEFAULT_TERMS,
    margin: 0.15,
  });
  assert.deepEqual([verdict, overall.verdict, strict.verdict], ['inconclusive', 'not_worse', 'inconclusive']);
  assert.ok(strict.drawsToSettle > 11 && drawsToSettle >= strict.drawsToSettle);
});

test('tasks with results on one side only are left out, up to a share as large as the margin', () => {
  const overallWith = (missing) =>
    decide([...steady(20 - missing, 10), ...tasks(missing, [10, 10], [0, 0, 10])], DEFAULT_TERMS).overall;
  const [few, many] = [overallWith(2), overallWith(3)];
  assert.deepEqual([few.verdict, few.obstacles, few.effect.tasks, few.effect.candidate], ['not_worse', [], 18, 1]);
  assert.deepEqual([many.verdict, many.obstacles], ['inconclusive', ['tasks_missing']]);
});

test('a drop in one area is worse even while the whole is unsettled', () => {
  const decision = decide([...tasks(1, [5, 5], [0, 5], ['auth']), ...tasks(4, [2, 5], [3, 5])], DEFAULT_TERMS);
  assert.deepEqual([decision.verdict, decision.overall.obstacles], ['worse', ['too_wide']]);
});

test("two areas' intervals are each at 97.5%, and a drop that chance explains is no obstacle", () => {
  const { verdict, areas } = decide([...steady(60, 5, ['ui']), ...tasks(1, [5, 5], [4, 5], ['auth'])], DEFAULT_TERMS);
  assert.deepEqual([verdict, ...areas.map(({ effect }) => effect.confidence)], ['not_worse', 0.975, 0.975]);
});
