// Archives that are signed and whole, and whose records still do not tell one story.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { appendToLog } from '../publication/append.js';
import { correctionAction } from '../publication/correct.js';
import { readPublication } from '../publication/read-publication.js';
import { FORMAT } from '../records/fields.js';
import { Ledger } from './ledger.js';
import { auditAccounting } from './steps/accounting.js';
import { auditAnswers } from './steps/answers.js';
import { auditFindings } from './steps/findings.js';
import { auditScores } from './steps/scores.js';
import { readSubject } from './steps/subject.js';
import { signEntries, snapshotOf, withDraw, withMeasure, withScore } from './testing/forger.js';
import { copyOf, sampleOfEach, signing } from './testing/owner.js';

const { store: base, run, good, bad, cutOff, failed } = await sampleOfEach();
const honest = [good, bad, cutOff, failed].map(({ entry }) => entry);
const replacing = (forged) => honest.map((entry) => (entry.slot === forged.slot ? forged : entry));
const scores = (subject, check) => auditScores(subject, { answers: check, scores: check }, false);

/** One check's state and all that it says, of the run as `publish` signed it and `change` then alters it. */
async function outcome(examine, publish, change = () => ({})) {
  const store = copyOf(base);
  await publish(store);
  const publication = await readPublication(store);
  const subject = await readSubject(store, publication, publication.runs.get(run));
  const check = new Ledger('', '');
  await examine({ ...subject, ...change(subject) }, check);
  const { state, problems, notes } = check.result();
  return [state, ...problems.map(({ message }) => message), ...notes].join(' | ');
}

const unchanged = (store) => signEntries(store, run, honest);
const withSlot = (forge) => async (store) => signEntries(store, run, replacing(await forge(store)));
const withPlan = (change) => (subject) => ({ plan: { ...subject.plan, ...change(subject.plan) } });
const fromProvider = (provider) => withPlan(({ models }) => ({ models: [{ ...models[0], provider }] }));

async function correct(store, facts) {
  const action = await correctionAction(store, { reason: 'A sample reason.', runs: [run], ...facts });
  await appendToLog(store, signing, () => [action]);
}

test('a plan that repeats an id, mixes kinds or calls an import measured fails', async () => {
  assert.match(await outcome(auditAccounting, unchanged), /^passed/);
  for (const [change, pattern] of [
    [withPlan(({ tasks }) => ({ tasks: [...tasks, ...tasks] })), /^failed.*one id/],
    [withPlan(({ models }) => ({ models: [...models, ...models] })), /^failed.*one id/],
    [withPlan(() => ({ kind: 'competence' })), /^failed.*task of another kind/],
    [fromProvider('import'), /^failed.*imported answers measured/],
  ]) {
    assert.match(await outcome(auditAccounting, unchanged, change), pattern);
  }
});

test('a snapshot must be of its run, and name the one that it replaces', async () => {
  const ofAnotherRun = async (store) => {
    const snapshot = await snapshotOf(store, good.entry.draw, honest);
    await appendToLog(store, signing, () => [{ action: 'run', run, snapshot, undrawn: 0 }]);
  };
  assert.match(await outcome(auditAccounting, ofAnotherRun), /^failed.*is published as run/);
  const unlinked = async (store) =>
    correct(store, {
      replaces: {
        before: await unchanged(store),
        after: await snapshotOf(store, run, honest, { findings: [good.entry.draw] }),
      },
    });
  assert.match(await outcome(auditAccounting, unlinked), /^failed.*does not name the one that it replaces/);
});

test('a slot past the plan, a draw of another run, model or task, and a scored cut-off fail', async () => {
  const oneMore = (store) => signEntries(store, run, [...honest, { ...good.entry, slot: honest.length }]);
  await assert.rejects(outcome(auditAccounting, oneMore), /not in the plan/);
  for (const change of [{ plan: good.entry.draw }, { model: 'other' }, { task: 'other' }]) {
    const stray = withSlot((store) => withDraw(store, good, change));
    assert.match(await outcome(auditAccounting, stray), /^failed.*drawn for another/);
  }
  const scored = withSlot((store) => withScore(store, { ...cutOff, score: good.score }, { draw: cutOff.entry.draw }));
  assert.match(await outcome(auditAccounting, scored), /^failed.*which is not valid/);
});

test('naming an agent or an unknown provider does not excuse the answers from being checked', async () => {
  assert.match(await outcome(auditAnswers, unchanged, fromProvider('agent')), /^failed.*no agent can solve/);
  assert.match(await outcome(auditAnswers, unchanged, fromProvider('unheard-of')), /^inconclusive.*no provider/);
});

test('a draw with no request, or with wrong tokens for a failed attempt, fails', async () => {
  const [attempt] = failed.draw.attempts;
  const afterFailure = (usage) => ({ attempts: [{ ...attempt, usage }, ...good.draw.attempts] });
  const answersWith = (change) =>
    outcome(
      auditAnswers,
      withSlot((store) => withDraw(store, good, change)),
    );
  assert.match(await answersWith(afterFailure(attempt.usage)), /^passed/);
  assert.match(await answersWith(afterFailure(good.draw.usage)), /^failed.*tokens of a failed attempt/);
  assert.match(await answersWith({ request: null }), /^failed.*has no request/);
});

test('a mislabelled draw fails whichever release is named, and is inconclusive only under an unknown reading', async () => {
  const mislabelled = withSlot((store) => withDraw(store, good, { answer: bad.draw.answer }));
  const older = withPlan(() => ({ tool: 'keepbench/0.0.0' }));
  assert.match(await outcome(auditAnswers, mislabelled, older), /^failed.*do not follow from its response bytes/);
  const later = withPlan(() => ({ versions: { reading: 'reading/99' } }));
  await assert.rejects(outcome(auditAnswers, mislabelled, later), { code: 'newer_format', fix: /Upgrade/ });
});

test("another task's controls do not vouch for a score", async () => {
  const borrowed = withSlot(async (store) => {
    const controls = await store.getRecord(good.score.controls, 'controls');
    return withScore(store, good, { controls: await store.putRecord({ ...controls, rubric: good.entry.draw }) });
  });
  assert.match(await outcome(scores, borrowed), /^failed.*those of another task/);
});

test('points moved between checks fail, though the total is the same', async () => {
  const [first, second, ...rest] = good.score.measures.code.checks;
  const checks = [{ ...first, points: first.points - 1 }, { ...second, points: second.points + 1 }, ...rest];
  const moved = withSlot((store) => withMeasure(store, good, 'code', { checks }));
  assert.match(await outcome(scores, moved), new RegExp(`^failed.*: ${first.id} ${first.points - 1}/\\d+ against`));
});

test('a browser score that was not recomputed is said to be taken on trust', async () => {
  const live = { ...good.score.measures.code, scorer: 'live/1' };
  const withLive = withSlot((store) => withScore(store, good, { measures: { ...good.score.measures, live } }));
  const said = await outcome(scores, withLive);
  assert.match(said, /Scores for live, which only --deep recomputes: 1\./);
  assert.match(said, /Draws whose live score is not_measured, which only --deep examines: 1\./);
});

test('a withdrawn draw with no score, or with an unknown scorer, is inconclusive', async () => {
  for (const [code, pattern] of [
    [{ state: 'check_failed', why: 'Made up.' }, /^inconclusive.*cannot be confirmed/],
    [{ ...bad.score.measures.code, scorer: 'code/99', points: 20 }, /^inconclusive.*code\/99/],
  ]) {
    const withdrawn = async (store) => {
      const entry = await withScore(store, bad, { measures: { ...bad.score.measures, code } });
      await signEntries(store, run, replacing({ ...entry, earlierScores: [bad.entry.score] }));
      await correct(store, { draws: [bad.entry.draw], withdrawn: [bad.draw.answer] });
    };
    assert.match(await outcome(scores, withdrawn), pattern);
  }
});

test('a finding of an unknown name is inconclusive; one of another run, or out of order, fails', async () => {
  const finding = { type: 'finding', format: FORMAT, plan: run, name: 'sample', content: {}, files: {} };
  const withFindings = (changes) => async (store) => {
    const records = changes.map((change) => ({ ...finding, createdAt: '2025-01-02T00:00:00.000Z', ...change }));
    await signEntries(store, run, honest, await Promise.all(records.map((record) => store.putRecord(record))));
  };
  const earlier = { createdAt: '2025-01-01T00:00:00.000Z' };
  assert.match(await outcome(auditFindings, withFindings([earlier, {}])), /^inconclusive.*cannot recompute/);
  assert.match(await outcome(auditFindings, withFindings([{}, earlier])), /^failed.*listed after a later one/);
  assert.match(await outcome(auditFindings, withFindings([{ plan: good.entry.draw }])), /^failed.*but is about/);
});
