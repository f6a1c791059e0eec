import pMap from 'p-map';
import type { Outcome } from '../../records/draw.js';
import { FORMAT } from '../../records/fields.js';
import type { Hash } from '../../records/hash.js';
import { IMPORT_PROVIDER, type PlanModel, slotAt, slotCount } from '../../records/plan.js';
import { groupBy } from '../../stats/group-by.js';
import { whileAddingTo } from '../../store/recovery/counts.js';
import type { IdentifiedDraw } from '../../store/slots.js';
import type { Store } from '../../store/store.js';
import type { Suite } from '../../suite/load.js';
import { saveConnections } from '../connections.js';
import { Judge, type JudgeOptions, toScore } from '../judge.js';
import { keep } from '../keep-draw.js';
import { DEFAULT_MAX_TOKENS, newPlan, storePlan } from '../plan.js';
import { ScoreQueue } from '../score-queue.js';
import type { CheckedAnswer } from './answer.js';

export const FILES_AT_ONCE = 4;

export interface KeptAnswer extends IdentifiedDraw {
  answer: CheckedAnswer;
}

export async function outcomeOf(judge: Judge, answer: Buffer): Promise<Outcome> {
  return (await judge.kind.looksCutOff?.(answer, judge.versions))
    ? { status: 'invalid', reason: 'suspected_truncation' }
    : { status: 'valid', reason: null };
}

function importedModel(name: string): PlanModel {
  return { id: name, provider: IMPORT_PROVIDER, name, settings: { maxTokens: DEFAULT_MAX_TOKENS }, endpoint: 'none' };
}

const cellKey = (model: string, task: string): string => JSON.stringify([model, task]);

/** Stores the answers as one run, marked as imported, and scores them. `onKept` comes before the slow part. */
export async function keepAnswers(
  store: Store,
  suite: Suite,
  answers: CheckedAnswer[],
  options: JudgeOptions,
  onKept?: (kept: KeptAnswer[]) => Promise<void>,
): Promise<Hash> {
  const cells = groupBy(answers, ({ model, task }) => cellKey(model, task));
  const answered = new Set(answers.map(({ task }) => task));
  const tasks = suite.tasks.filter(({ id }) => answered.has(id));
  const models = [...new Set(answers.map(({ model }) => model))].map(importedModel);
  const counts = models.map((model) => tasks.map((task) => cells.get(cellKey(model.id, task.id))?.length ?? 0));
  const plan = await newPlan({ ...suite, tasks }, models, counts, 'imported');

  return Judge.with(store, tasks, options, async (judge) => {
    const connections = { type: 'connections', format: FORMAT, models: {}, browser: options.browser } as const;
    const run = await storePlan(store, plan, (id) => saveConnections(store, id, connections));
    options.onEvent?.({ type: 'planned', run });
    const keepSlot = async (index: number): Promise<KeptAnswer> => {
      const slot = slotAt(plan, index);
      const answer = cells.get(cellKey(slot.model.id, slot.task.id))?.[slot.repeat] as CheckedAnswer;
      const { source, date, inputTokens, outputTokens, cost, seconds } = answer;
      const { bytes, redacted } = await answer.read();
      const kept = await keep({ store, run, slot }, await outcomeOf(judge, bytes), {
        answer: await store.putOutput(bytes),
        redacted,
        source,
        startedAt: (date ?? new Date()).toISOString(),
        usage: { input: inputTokens ?? null, output: outputTokens ?? null, reasoning: null, cost },
        tookMs: seconds === undefined ? undefined : Math.round(seconds * 1000),
      });
      return { ...kept, answer };
    };
    return whileAddingTo(store, run, async () => {
      const kept = await pMap(Array(slotCount(plan)).keys(), keepSlot, { concurrency: FILES_AT_ONCE });
      await onKept?.(kept);
      const queue: ScoreQueue = new ScoreQueue(judge, {
        onScored: () => options.onEvent?.({ type: 'progress', stage: 'scores', done: queue.done, total: queue.total }),
      });
      for (const { id, draw } of kept) if (draw.status === 'valid') queue.add(toScore(id, draw));
      await queue.drain();
      return run;
    });
  });
}
