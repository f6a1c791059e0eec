import assert from 'node:assert/strict';
import { test } from 'node:test';
import { appendToLog } from '../publication/append.js';
import { correctionAction } from '../publication/correct.js';
import { sha256 } from '../records/hash.js';
import { signEntries, snapshotOf, withDraw, withMeasure, withScore } from './testing/forger.js';
import { auditRun, copyOf, problemsOf, sampleOfEach, signing } from './testing/owner.js';

const { store: base, run, good, bad, cutOff, failed } = await sampleOfEach();
const honest = [good, bad, cutOff, failed].map(({ entry }) => entry);
const replacing = (forged) => honest.map((entry) => (entry.slot === forged.slot ? forged : entry));
const LATER = '2999-01-01T00:00:00.000Z';
const ERROR = { status: 'error', reason: 'server_error', message: 'Made up.' };

function expectProblem(audit, verdict, pattern) {
  assert.match(problemsOf(audit).join('\n'), pattern);
  assert.equal(audit.verdict, verdict);
}

/** The owner changes one slot, then hashes and signs everything anew. */
function forgery(name, pattern, forge, verdict = 'failed') {
  test(`${name} is ${verdict === 'failed' ? 'caught' : 'inconclusive'}`, async () => {
    const store = copyOf(base);
    await signEntries(store, run, replacing(await forge(store)));
    expectProblem(await auditRun(store, run), verdict, pattern);
  });
}

async function withRequest(store, change) {
  const request = JSON.parse(await store.getBlob(good.draw.request));
  return withDraw(store, good, { request: await store.putBlob(JSON.stringify({ ...request, ...change })) });
}

async function withControls(store, change) {
  const controls = await store.getRecord(bad.score.controls, 'controls');
  return withScore(store, bad, { controls: await store.putRecord({ ...controls, ...change(controls) }) });
}

async function withRubric(store, slot, change) {
  const task = await store.getRecord(slot.score.rubric, 'task');
  const rubric = await store.putRecord({ ...task, ...change(task) });
  const controls = await store.putRecord({ ...(await store.getRecord(slot.score.controls, 'controls')), rubric });
  return withScore(store, slot, { rubric, controls });
}

test('the same entries, signed in the same way but unchanged, pass', async () => {
  const store = copyOf(base);
  await signEntries(store, run, honest);
  assert.deepEqual(problemsOf(await auditRun(store, run)), []);
});

forgery('a valid draw relabelled as an error', /answers failed .*labelled error .*say valid/, (store) =>
  withDraw(store, bad, ERROR),
);
forgery('a cut-off relabelled as valid', /answers failed .*say invalid \(truncated\)/, (store) =>
  withDraw(store, { ...cutOff, score: good.score }, { status: 'valid', reason: null }),
);
forgery('an answer passed off as an HTTP failure', /answers failed .*hold a finished answer/, (store) => {
  const usage = { input: null, output: null, reasoning: null };
  const attempts = [{ ...bad.draw.attempts[0], httpStatus: 500, usage }];
  return withDraw(store, bad, { ...ERROR, httpStatus: 500, attempts, usage, answer: sha256('') });
});
forgery('a valid draw with no response bytes', /answers failed .*no response to show/, (store) =>
  withDraw(store, good, { wire: null, attempts: [{ ...good.draw.attempts[0], wire: null }] }),
);
forgery('an answer that is not in the response', /answers failed .*response bytes: answer/, (store) =>
  withDraw(store, { ...bad, score: good.score }, { answer: good.draw.answer }),
);
forgery('a lowered token count', /answers failed .*response bytes: usage/, (store) => {
  const usage = { ...good.draw.usage, output: 1 };
  return withDraw(store, good, { usage, attempts: [{ ...good.draw.attempts[0], usage }] });
});
forgery('a bad answer kept as a failed attempt', /answers failed .*tried again after an answer/, (store) =>
  withDraw(store, good, { attempts: [...bad.draw.attempts, ...good.draw.attempts] }),
);
forgery('a bad answer kept as the last attempt', /answers failed .*not that of its last attempt/, (store) =>
  withDraw(store, good, { attempts: bad.draw.attempts }),
);
forgery('a hint in the request', /answers failed .*in: messages/, (store) =>
  withRequest(store, { messages: [{ role: 'user', content: 'Copy this solution.' }] }),
);
forgery('a higher limit in the request', /answers failed .*in: max_tokens/, (store) =>
  withRequest(store, { max_tokens: 999_999 }),
);
forgery('another prompt', /answers failed .*prompt is not that of the task/, (store) =>
  withDraw(store, good, { prompt: good.draw.answer }),
);
forgery('a measured draw marked as imported', /answers failed .*whether it was imported/, (store) =>
  withDraw(store, good, { source: 'a.html' }),
);
forgery("another draw's artifact", /answers failed .*but the answer gives/, (store) =>
  withScore(store, bad, { artifact: good.score.artifact }),
);

forgery('a good draw used for a second slot', /draws failed .*drawn for another/, () => ({
  ...good.entry,
  slot: bad.entry.slot,
}));
forgery('a bad draw superseded by a later one', /draws failed .*should count in its slot/, async (store) => ({
  ...(await withDraw(store, good, { slot: bad.entry.slot, startedAt: LATER })),
  slot: bad.entry.slot,
  superseded: [bad.entry.draw],
}));
forgery('a bad draw left unscored', /draws failed .*has no score/, () => ({ ...bad.entry, score: null }));
forgery("another draw's score", /draws failed .*stands as the score of/, () => ({
  ...bad.entry,
  score: good.entry.score,
}));
forgery('an old score put before a newer one', /draws failed .*is later than/, async (store) => ({
  ...good.entry,
  earlierScores: [(await withScore(store, good, { scoredAt: LATER })).score],
}));

forgery('a pass given to a failing score', /scores failed .*\(passed\) and comes out as .*\(not passed\)/, (store) =>
  withMeasure(store, bad, 'code', { passed: true }),
);
forgery('made-up evidence', /scores failed .*has other evidence/, (store) =>
  withMeasure(store, good, 'code', {
    checks: good.score.measures.code.checks.map((check) => ({ ...check, evidence: [] })),
  }),
);
for (const state of ['not_measured', 'not_applicable', 'check_failed']) {
  forgery(`a bad score hidden as ${state}`, new RegExp(`scores failed .*published as ${state}`), (store) =>
    withScore(store, bad, { measures: { ...bad.score.measures, code: { state, why: 'Made up.' } } }),
  );
}
forgery('a bad score left out', /scores failed .*published as absent/, (store) =>
  withScore(store, bad, { measures: {} }),
);
forgery('an easier rubric for one draw', /scores failed .*some against another/, (store) =>
  withRubric(store, good, ({ rubric }) => ({ rubric: { ...rubric, interactive: !rubric.interactive } })),
);
forgery('a rubric for another prompt', /scores failed .*another task or prompt/, (store) =>
  withRubric(store, good, () => ({ prompt: good.draw.answer })),
);
forgery('a task whose bad control passes', /scores failed .*control "bad" .* should give/, (store) =>
  withRubric(store, good, ({ files }) => {
    const named = (role) => Object.keys(files).find((name) => new RegExp(`\\b${role}(\\.html)?$`).test(name));
    return { files: { ...files, [named('bad')]: files[named('good')] } };
  }),
);
forgery('a score with no control', /scores failed .*No control vouches/, (store) =>
  withControls(store, () => ({ results: [] })),
);
forgery('a score under a failed control', /scores failed .*scored all the same/, (store) =>
  withControls(store, ({ results }) => ({ results: results.map((result) => ({ ...result, ok: false })) })),
);
forgery('a made-up control', /scores failed .*does not have/, (store) =>
  withControls(store, ({ results }) => ({ results: [...results, { ...results[0], name: 'good-extra' }] })),
);
forgery('a record with a repeated key', /blobs failed .*not canonical/, async (store) => {
  const twoFaced = String(await store.getBlob(bad.entry.score)).replace('{', '{"rule":"other",');
  return { ...bad.entry, score: await store.putBlob(twoFaced) };
});
forgery(
  'a raised score under an unknown scorer version',
  /scores inconclusive .*code\/99.*published as 20\/20 .*comes out as 0\/20/,
  (store) => withMeasure(store, bad, 'code', { scorer: 'code/99', points: 20 }),
  'inconclusive',
);

test('a page listed twice is caught', async () => {
  const store = copyOf(base);
  await signEntries(store, run, [good.entry, ...honest]);
  expectProblem(await auditRun(store, run), 'failed', /draws failed .*repeated/);
});

test('a correction that swaps a published draw for another is caught', async () => {
  const store = copyOf(base);
  const before = await signEntries(store, run, honest);
  const swapped = { ...(await withDraw(store, good, { slot: bad.entry.slot })), slot: bad.entry.slot };
  const after = await snapshotOf(store, run, replacing(swapped), { previous: before });
  const action = await correctionAction(store, { reason: 'A typo.', runs: [run], replaces: { before, after } });
  await appendToLog(store, signing, () => [action]);
  expectProblem(await auditRun(store, run), 'failed', new RegExp(`draws failed ${bad.entry.draw}: .*dropped from`));
});

async function auditWithdrawal(entries, facts) {
  const store = copyOf(base);
  await signEntries(store, run, await entries(store));
  const action = await correctionAction(store, { reason: 'Private.', runs: [run], draws: [bad.entry.draw], ...facts });
  await appendToLog(store, signing, () => [action]);
  return auditRun(store, run);
}

test('a withdrawal cannot take a record or a prompt', async () => {
  const audit = await auditWithdrawal(() => honest, { withdrawn: [bad.entry.score, bad.draw.prompt] });
  expectProblem(audit, 'failed', /blobs failed .*score record is withdrawn/);
  expectProblem(audit, 'failed', /blobs failed .*no model's output/);
});

test('a withdrawal that does not name its draw is caught', async () => {
  const audit = await auditWithdrawal(() => honest, { draws: [], withdrawn: [bad.draw.answer] });
  expectProblem(audit, 'failed', /blobs failed .*no correction that names this draw/);
});

test('a score raised and then hidden by a withdrawal is caught', async () => {
  const raised = async (store) =>
    replacing({ ...(await withMeasure(store, bad, 'code', { points: 20 })), earlierScores: [bad.entry.score] });
  const audit = await auditWithdrawal(raised, { withdrawn: [bad.draw.answer, bad.draw.wire] });
  expectProblem(audit, 'failed', /scores failed .*changed under one scorer/);
});
