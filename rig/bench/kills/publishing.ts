import assert from 'node:assert/strict';
import { join } from 'node:path';
import { slotsOf } from '../../audit/testing/owner.js';
import { correctRun } from '../../publication/correct.js';
import { readStoredLog } from '../../publication/log/heads.js';
import { publishRun } from '../../publication/publish.js';
import { readPublication } from '../../publication/read-publication.js';
import type { Hash } from '../../records/hash.js';
import { rateDraw } from '../../run/rate.js';
import { readTraces } from '../../store/recovery/traces.js';
import { BLOB_PREFIX } from '../../store/store.js';
import { answerWith, sampleRun } from '../../testing/sample-run.js';
import type { Scene, Victim } from './scene.js';

const REASON = 'A sample withdrawal.';

/** Something that adds one entry to the log. */
export interface Addition {
  args: string[];
  /** Through the library. */
  sign(): Promise<unknown>;
}

export async function addRun(scene: Scene, draws = 3): Promise<Hash> {
  const reply = (): { answer: string } => ({
    answer: answerWith('groundwater', 'good', `${scene.random.next()}`),
  });
  return sampleRun(await scene.open(), { draws, reply, models: [`openai/sample-${scene.random.int(1, 3)}`] });
}

/** A new run, a rating or a withdrawal, not yet signed. */
export async function nextAddition(scene: Scene): Promise<Addition> {
  const store = await scene.open();
  const { runs, withdrawn } = await readPublication(store);
  // Its holder is dead, so a claim that a kill left must hold up nobody.
  const options = { ...scene.signing, onWait: (message: string) => assert.fail(message) };
  const publishing = (run: Hash): Addition => ({
    args: ['publish', run],
    sign: async () => publishRun(await scene.open(), run, options),
  });
  const kind = scene.random.pick(['run', 'rating', 'withdrawal']);
  const run = runs.size > 0 && kind !== 'run' ? scene.random.pick([...runs.keys()]) : null;
  const draw = run && (await slotsOf(store, run)).find((slot) => !withdrawn.has(slot.draw.answer))?.entry.draw;
  if (!run || !draw) return publishing(await addRun(scene));
  if (kind === 'withdrawal') {
    const sign = async (): Promise<unknown> =>
      correctRun(await scene.open(), run, { ...options, reason: REASON, withdraw: [draw] });
    return { args: ['correct', run, '--withdraw', draw, '--reason', REASON], sign };
  }
  await rateDraw(store, draw, { score: scene.random.int(0, 10), rater: `sample ${scene.random.int(0, 1e9)}` });
  return publishing(run);
}

/** `publish` and `correct`. The log only grows, by one entry for each addition, and never forks. */
export async function publishVictim(scene: Scene): Promise<Victim> {
  let before: Hash[] = [];
  let pending: Addition | null = null;

  /** Whether the pending addition is in the log. */
  async function isSigned(): Promise<boolean> {
    const { log, forks } = await readStoredLog(await scene.open());
    const ids = log?.entries.map(({ id }) => id) ?? [];
    assert.deepEqual([ids.slice(0, before.length), forks], [before, []], 'the log lost an entry, or forked');
    assert.ok(
      ids.length <= before.length + (pending ? 1 : 0),
      `signed twice: ${log?.entries.map(({ entry }) => entry.action)}`,
    );
    if (ids.length > before.length) [before, pending] = [ids, null];
    return pending === null;
  }

  return {
    watched: [join(scene.folder, BLOB_PREFIX)],
    async next() {
      pending ??= await nextAddition(scene);
      return pending.args;
    },
    wasCutShort: async () => !(await isSigned()) || (await readTraces(await scene.open())).isSigning,
    async settle() {
      if (!(await isSigned())) await pending?.sign();
      assert.ok(await isSigned(), 'it was not signed');
    },
  };
}
