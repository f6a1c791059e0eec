import { test } from 'node:test';
import { internals } from './internals.js';
import { assertSameResults } from './same-results.js';

const check = await internals.check();

test('check/1 designs the same tasks, in the same order, from a seed', () =>
  assertSameResults('check/design', (design) => check.tasksOf(design)));

test('check/1 reaches the same verdicts with the same figures', () =>
  assertSameResults('check/decide', (baseline, endpoint, maxTokens) => check.decide(baseline, endpoint, maxTokens)));

test('check/1 tests identity as it did at release', () =>
  assertSameResults('check/identity', (baseline, endpoint) => check.testIdentity(baseline, endpoint)));

test('a pilot asks the same next round and chooses the same levels', () =>
  assertSameResults('check/pilot', (generators, tallies, each) => ({
    next: check.nextPilotRound(generators, tallies, each),
    levels: check.chooseLevels(generators, tallies),
  })));

test('a baseline is summarised as it was at release', () =>
  assertSameResults('check/baseline', (baseline) => ({
    summary: check.summariseBaseline(baseline),
    tokens: baseline.tallies.map(check.typicalTokens),
  })));
