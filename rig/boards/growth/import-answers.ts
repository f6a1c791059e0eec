import type { Hash } from '../../records/hash.js';
import { type PlanRecord, slotAt } from '../../records/plan.js';
import { counted } from '../../report/wording.js';
import { type CheckedAnswer, checkAnswers, type ImportedAnswer } from '../../run/import/answer.js';
import { type KeptAnswer, keepAnswers } from '../../run/import/keep.js';
import { type ManifestDefaults, readManifest } from '../../run/import/manifest.js';
import type { JudgeOptions } from '../../run/judge.js';
import { addRating, checkOpinion } from '../../run/rate.js';
import { listRatings } from '../../store/ratings.js';
import type { IdentifiedDraw } from '../../store/slots.js';
import type { Store } from '../../store/store.js';
import type { Suite } from '../../suite/load.js';
import { countingRuns } from '../indexed/stored-runs.js';

export interface ImportOutcome {
  /** Null when every answer was in the store already. */
  run: Hash | null;
  imported: number;
  /** Answers that an earlier import holds. A board pools its runs, so they would have counted twice. */
  alreadyThere: number;
  /** The runs that hold those. */
  heldIn: Hash[];
}

const answerKey = (model: string, task: string, answer: Hash): string => JSON.stringify([model, task, answer]);

/** The imported draws that count on the suite's board, for the prompts that it has now. */
async function earlierImports(store: Store, suite: Suite): Promise<Map<string, IdentifiedDraw[]>> {
  const prompts = new Map(suite.tasks.map(({ id, prompt }) => [id, prompt]));
  const earlier = new Map<string, IdentifiedDraw[]>();
  const wanted = (plan: PlanRecord): boolean => plan.origin === 'imported' && plan.suite.name === suite.name;
  for (const { run, draws } of (await countingRuns(store, wanted)).reverse()) {
    for await (const { entry, draw } of draws.slots()) {
      if (slotAt(run.plan, entry.slot).task.prompt !== prompts.get(draw.task)) continue;
      const key = answerKey(draw.model, draw.task, draw.answer);
      earlier.set(key, [...(earlier.get(key) ?? []), { id: entry.draw, draw }]);
    }
  }
  return earlier;
}

/** A rating that is there already is left alone, even if its rater has since changed their mind. */
async function keepRatings(store: Store, kept: KeptAnswer[]): Promise<void> {
  const rated = kept.filter(({ answer, draw }) => answer.rating !== undefined && draw.status === 'valid');
  const known = new Set<string>();
  for (const run of new Set(rated.map(({ draw }) => draw.plan))) {
    for (const rating of await listRatings(store, run)) {
      known.add(JSON.stringify([rating.draw, rating.rater, rating.score]));
    }
  }
  for (const { id, answer } of rated) {
    const opinion = checkOpinion({ score: Number(answer.rating), note: answer.note, rater: answer.rater });
    if (known.has(JSON.stringify([id, opinion.rater, opinion.score]))) continue;
    await addRating(store, id, opinion, new Date().toISOString());
  }
}

function noticesOn(kept: KeptAnswer[]): string[] {
  const cutOff = kept.filter(({ answer, draw }) => answer.rating !== undefined && draw.status !== 'valid').length;
  const unrated = kept.filter(({ answer }) => answer.note && answer.rating === undefined).length;
  return [
    ...(cutOff > 0
      ? [`Left out ${counted(cutOff, 'rating')} of what seems cut off, as that is never a bad answer.`]
      : []),
    ...(unrated > 0 ? [`Left out ${counted(unrated, 'note')} with no rating, as a note is part of one.`] : []),
  ];
}

/** Makes one run of the answers that the store lacks, of any models and any of the suite's tasks, and scores it. */
export async function importAnswers(
  store: Store,
  suite: Suite,
  answers: Iterable<ImportedAnswer> | AsyncIterable<ImportedAnswer>,
  options: JudgeOptions = {},
): Promise<ImportOutcome> {
  const checked = await checkAnswers(suite, answers);
  const earlier = await earlierImports(store, suite);
  const fresh: CheckedAnswer[] = [];
  const held: KeptAnswer[] = [];
  for (const answer of checked) {
    const twin = earlier.get(answerKey(answer.model, answer.task, answer.hash))?.shift();
    if (twin) held.push({ ...twin, answer });
    else fresh.push(answer);
  }
  const say = (message: string): void => options.onEvent?.({ type: 'notice', message });
  if (held.length > 0) say(`Skipped ${counted(held.length, 'answer')} that an earlier import holds.`);
  const onKept = async (kept: KeptAnswer[]): Promise<void> => {
    await keepRatings(store, [...held, ...kept]);
    for (const notice of noticesOn(kept)) say(notice);
  };
  const run = fresh.length > 0 ? await keepAnswers(store, suite, fresh, options, onKept) : null;
  if (!run) await onKept([]);
  const heldIn = [...new Set(held.map(({ draw }) => draw.plan))];
  return { run, imported: fresh.length, alreadyThere: held.length, heldIn };
}

/** Imports the answers that a CSV or JSONL lists. */
export async function importManifest(
  store: Store,
  suite: Suite,
  path: string,
  options: JudgeOptions & ManifestDefaults = {},
): Promise<ImportOutcome> {
  const onlyTask = suite.tasks.length === 1 ? suite.tasks[0]?.id : undefined;
  const { answers, notices } = await readManifest(path, { model: options.model, task: options.task ?? onlyTask });
  for (const message of notices) options.onEvent?.({ type: 'notice', message });
  return importAnswers(store, suite, answers, options);
}
