import assert from 'node:assert/strict';
import { join } from 'node:path';
import type { TestContext } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { slotsOf } from '../../audit/testing/owner.js';
import { BATCH_KEY, batchServer } from '../../providers/batch/testing/server.js';
import { type Hash, sha256 } from '../../records/hash.js';
import { resumeRun, startRun } from '../../run/run.js';
import { startChatServer } from '../../samples/chat-server.js';
import { openBatches } from '../../store/batches.js';
import { listRunIds } from '../../store/runs.js';
import { loadSuite } from '../../suite/load.js';
import { answerWith } from '../../testing/sample-run.js';
import type { Scene, Victim } from './scene.js';

const DRAWS = 12;
const CONCURRENCY = 2;
const OPTIONS = { browser: false, env: { KEY: BATCH_KEY } };

/** Follows a run through kills. No two of the endpoint's answers are alike, so each stored one is known by its hash. */
class Ledger {
  readonly given = new Set<Hash>();
  private readonly kept = new Map<number, { draw: Hash; score: Hash | null }>();

  constructor(private readonly scene: Scene) {}

  answer(): string {
    const answer = answerWith('groundwater', 'good', `${this.scene.random.next()}`);
    this.given.add(sha256(answer));
    return answer;
  }

  /** Whether every slot holds a scored draw. */
  async isFull(run: Hash): Promise<boolean> {
    const slots = await slotsOf(await this.scene.open(), run);
    for (const [slot, { draw, score }] of this.kept) {
      const { entry } = slots.find((each) => each.entry.slot === slot) ?? {};
      assert.ok(entry?.draw === draw && (!score || entry.score === score), `slot ${slot} lost what was stored`);
    }
    for (const { entry, draw } of slots) {
      assert.deepEqual(
        [...entry.superseded, ...entry.earlierScores],
        [],
        `slot ${entry.slot} was drawn or scored twice`,
      );
      assert.ok(this.given.has(draw.answer), `slot ${entry.slot} holds an answer that the endpoint never gave`);
      this.kept.set(entry.slot, entry);
    }
    assert.equal(new Set(slots.map(({ draw }) => draw.answer)).size, slots.length, 'an answer counts twice');
    return slots.filter(({ score }) => score).length === DRAWS;
  }
}

/** `run`, and then `resume`, against an endpoint that counts what it is asked. */
export async function runVictim(scene: Scene): Promise<Victim> {
  let ledger = new Ledger(scene);
  let kills = 0;
  const server = await startChatServer(async () => {
    const answer = ledger.answer();
    await sleep(scene.random.int(0, 15));
    return { answer };
  });
  scene.cleanUps.push(() => server.close());
  const settled = new Set<Hash>();
  const openRun = async (): Promise<Hash | undefined> =>
    (await listRunIds(await scene.open())).find((run) => !settled.has(run));
  const pace = ['--concurrency', `${CONCURRENCY}`];
  const plan = ['simulations', '--task', 'groundwater', '--draws', `${DRAWS}`, '--no-browser'];

  return {
    watched: [join(scene.folder, 'private/pulses')],
    async next() {
      const run = await openRun();
      return run
        ? ['resume', run, ...pace]
        : ['run', ...plan, '--model', 'openai/sample', '--base-url', server.baseUrl, ...pace];
    },
    async wasCutShort() {
      kills++;
      const run = await openRun();
      return !run || !(await ledger.isFull(run));
    },
    async settle() {
      const run = await openRun();
      if (!run) return assert.equal(ledger.given.size, 0, 'it asked before it had a plan');
      await resumeRun(await scene.open(), run, OPTIONS);
      assert.ok(await ledger.isFull(run), 'the run was not finished');
      const repeated = ledger.given.size - DRAWS;
      assert.ok(repeated <= kills * CONCURRENCY, `${repeated} requests were repeated, more than were in flight`);
      settled.add(run);
      [ledger, kills] = [new Ledger(scene), 0];
    },
  };
}

/** `resume`, collecting a batch. The provider keeps the answers, so not one may be asked for again. */
export async function batchVictim(scene: Scene): Promise<Victim> {
  const context = { after: (cleanUp: () => unknown) => scene.cleanUps.push(cleanUp) };
  const { url, provider } = await batchServer(context as unknown as TestContext);
  let ledger = new Ledger(scene);
  let run: Hash | null = null;
  let submitted = 0;
  provider.fateOf = () => ({ answer: [ledger.answer()] });

  async function submit(): Promise<Hash> {
    const store = await scene.open();
    const api = scene.random.pick(['openai', 'openai-responses', 'anthropic', 'google']);
    const models = [{ model: `${api}/sample`, baseUrl: url, keyEnv: 'KEY' }];
    const request = { suite: await loadSuite('simulations', store, ['groundwater']), models, draws: DRAWS };
    provider.endingOf = () => null;
    const outcome = await startRun(store, request, { ...OPTIONS, batch: true, wait: false });
    provider.endingOf = () => 'completed';
    submitted++;
    return outcome.run;
  }
  const isCollected = async (id: Hash): Promise<boolean> =>
    (await ledger.isFull(id)) && (await openBatches(await scene.open())).size === 0;

  return {
    watched: [join(scene.folder, 'private/pulses')],
    async next() {
      run ??= await submit();
      return ['resume', run];
    },
    wasCutShort: async () => run !== null && !(await isCollected(run)),
    async settle() {
      if (!run) return;
      await resumeRun(await scene.open(), run, OPTIONS);
      assert.ok(await isCollected(run), 'the batch was not collected');
      assert.deepEqual([provider.batches.length, provider.billed.length], [submitted, submitted * DRAWS], 'paid twice');
      [ledger, run] = [new Ledger(scene), null];
    },
  };
}
