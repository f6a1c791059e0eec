import { basename } from 'node:path';
import pMap from 'p-map';
import type { Judgement } from '../kinds/kind.js';
import { knownSecrets, redact } from '../providers/secrets.js';
import type { Outcome } from '../records/draw.js';
import { KeepbenchError } from '../records/errors.js';
import { FORMAT } from '../records/fields.js';
import { type Hash, sha256 } from '../records/hash.js';
import { IMPORT_PROVIDER, type PlanModel, slotAt, type TaskRecord } from '../records/plan.js';
import type { Store } from '../store/store.js';
import type { Suite } from '../suite/load.js';
import { readUserFile } from '../user-files/text-file.js';
import { saveConnections } from './connections.js';
import { Judge, type JudgeOptions, toScore } from './judge.js';
import { keepImport } from './keep-draw.js';
import { DEFAULT_MAX_TOKENS, newPlan, storePlan } from './plan.js';
import { ScoreQueue } from './score-queue.js';

export const MAX_ANSWER_FILE_BYTES = 16 * 1024 * 1024;
const FILES_AT_ONCE = 4;

export interface ScoredFile {
  file: string;
  outcome: Outcome;
  /** Null for a file that seems cut off, as a cut-off answer is never a bad answer. */
  judgement: Judgement | null;
}

function onlyTask({ name, tasks }: Suite): TaskRecord {
  const [task] = tasks;
  if (task && tasks.length === 1) return task;
  const ids = tasks.map(({ id }) => id).join(', ');
  throw new KeepbenchError('usage', `The suite ${name} has several tasks.`, `Choose one with --task: ${ids}.`);
}

const readAnswer = (file: string): Promise<Buffer> => readUserFile(file, MAX_ANSWER_FILE_BYTES);

/** A typo in the last name should not cost the work on all the others. */
async function readAll(files: string[]): Promise<Map<string, Buffer>> {
  const contents = new Map<string, Buffer>();
  for (const file of files) if (!contents.has(file)) contents.set(file, await readAnswer(file));
  return contents;
}

async function outcomeOf(judge: Judge, answer: Buffer): Promise<Outcome> {
  return (await judge.kind.looksCutOff?.(answer, judge.versions))
    ? { status: 'invalid', reason: 'suspected_truncation' }
    : { status: 'valid', reason: null };
}

/** Scores files against the suite's one task, after its controls. Give it a store in memory to keep nothing. */
export async function scoreFiles(
  store: Store,
  suite: Suite,
  files: string[],
  options: JudgeOptions = {},
): Promise<ScoredFile[]> {
  const task = onlyTask(suite);
  const contents = await readAll(files);
  return Judge.with(store, [task], options, (judge) => {
    let done = 0;
    const scoreFile = async (file: string): Promise<ScoredFile> => {
      const answer = contents.get(file) ?? Buffer.alloc(0);
      const outcome = await outcomeOf(judge, answer);
      const submission = { answer, imported: true, alone: true, seed: sha256(answer) };
      const judgement = outcome.status === 'valid' ? await judge.judge(task.id, submission) : null;
      options.onEvent?.({ type: 'progress', stage: 'scores', done: ++done, total: files.length });
      return { file, outcome, judgement };
    };
    return pMap(files, scoreFile, { concurrency: FILES_AT_ONCE });
  });
}

/** Stores answers made elsewhere as a run of the suite's one task, marked as imported, and scores them. */
export async function importFiles(
  store: Store,
  suite: Suite,
  name: string,
  files: string[],
  options: JudgeOptions = {},
): Promise<Hash> {
  const task = onlyTask(suite);
  const contents = await readAll(files);
  const secrets = knownSecrets(process.env, []);
  const model: PlanModel = {
    id: name,
    provider: IMPORT_PROVIDER,
    name,
    settings: { maxTokens: DEFAULT_MAX_TOKENS },
    endpoint: 'none',
  };
  const plan = await newPlan(suite, [model], files.length, 'imported');
  return Judge.with(store, [task], options, async (judge) => {
    const connections = { type: 'connections', format: FORMAT, models: {}, browser: options.browser } as const;
    const run = await storePlan(store, plan, (id) => saveConnections(store, id, connections));
    options.onEvent?.({ type: 'planned', run });
    const keepFile = async (file: string, index: number): ReturnType<typeof keepImport> => {
      const answer = redact(contents.get(file) ?? Buffer.alloc(0), secrets);
      return keepImport(
        { store, run, slot: slotAt(plan, index) },
        basename(file),
        answer,
        await outcomeOf(judge, answer.bytes),
      );
    };
    const kept = await pMap(files, keepFile, { concurrency: FILES_AT_ONCE });
    const queue: ScoreQueue = new ScoreQueue(judge, {
      onScored: () => options.onEvent?.({ type: 'progress', stage: 'scores', done: queue.done, total: queue.total }),
    });
    for (const { id, draw } of kept) if (draw.status === 'valid') queue.add(toScore(id, draw));
    await queue.drain();
    return run;
  });
}
