import { loadKind } from '../kinds/kinds.js';
import { KeepbenchError } from '../records/errors.js';
import type { Hash } from '../records/hash.js';
import type { PlanRecord, TaskRecord } from '../records/plan.js';
import { familyOf, type Versions } from '../records/versions.js';
import { whileAddingTo } from '../store/recovery/counts.js';
import { readSlots } from '../store/slots.js';
import type { Store } from '../store/store.js';
import { type DrawToScore, Judge, type JudgeOptions, toScore } from './judge.js';
import { ScoreQueue } from './score-queue.js';
import { standingOf } from './standing.js';

export interface RescoreOptions extends JudgeOptions {
  /** New rubrics for the run's tasks, by id, such as with an alias added. */
  tasks?: TaskRecord[];
  /** Versions to score with, such as `code/1`. Whatever is not named moves to its newest. */
  scorers?: string[];
}

export interface RescoreOutcome {
  scored: number;
  /** Draws whose new score says something that the last one did not. */
  changed: number;
}

/** `scorers` by family. Each must be one of the kind's. */
async function chosenVersions({ kind }: PlanRecord, scorers: string[]): Promise<Versions> {
  const known = (await loadKind(kind)).families.flatMap(({ versions }) => versions);
  const stranger = scorers.find((scorer) => !known.includes(scorer));
  if (stranger !== undefined) {
    const fix = `Choose from ${known.join(', ')}, or upgrade keepbench.`;
    throw new KeepbenchError('usage', `This keepbench has no scorer "${stranger}" for ${kind} tasks.`, fix);
  }
  const each = scorers.map((scorer) => [familyOf(scorer), scorer]);
  const versions: Versions = Object.fromEntries(each);
  const rival = scorers.find((scorer) => versions[familyOf(scorer)] !== scorer);
  if (rival === undefined) return versions;
  const message = `A run is scored by one version, not by both ${rival} and ${versions[familyOf(rival)]}.`;
  throw new KeepbenchError('usage', message, 'Name one of them.');
}

function replacementFor(asked: TaskRecord, plan: PlanRecord, offered: TaskRecord[]): TaskRecord {
  const task = offered.find(({ id, kind }) => id === asked.id && kind === asked.kind);
  if (!task) {
    throw new KeepbenchError(
      'not_found',
      `The suite has no task "${asked.id}", which the run has.`,
      'Name the suite that it came from.',
    );
  }
  if (plan.origin === 'measured' && task.prompt !== asked.prompt) {
    throw new KeepbenchError(
      'bad_suite',
      `The prompt of "${asked.id}" has changed, so the new rubric may judge what the model was never asked for.`,
      'Restore the prompt, or start a new run.',
    );
  }
  return task;
}

/** Scores every valid draw again and keeps the old scores beside the new. No model is called. */
export async function rescoreRun(store: Store, run: Hash, options: RescoreOptions = {}): Promise<RescoreOutcome> {
  const plan = await store.getRecord(run, 'plan');
  const offered = options.tasks;
  const tasks = offered
    ? plan.tasks.map((task) => replacementFor(task, plan, offered))
    : (await standingOf(store, run, plan)).tasks;
  const versions = await chosenVersions(plan, options.scorers ?? []);

  const draws: DrawToScore[] = [];
  const measured = new Set<string>();
  for await (const { entry, draw, score } of readSlots(store, run)) {
    if (draw.status === 'valid') draws.push(toScore(entry.draw, draw, entry.score));
    for (const [name, { state }] of Object.entries(score?.measures ?? {})) if (state === 'scored') measured.add(name);
  }
  return Judge.with(store, tasks, { ...options, versions }, async (judge) => {
    const dropped = [...measured].filter((name) => !judge.measures.includes(name));
    if (dropped.length > 0 && options.browser !== false) {
      throw new KeepbenchError(
        'service_failed',
        `The run has ${dropped.join(' and ')} scores, which this machine cannot take, and the new scores would hide them.`,
        'Install a browser, or pass --no-browser to accept that.',
      );
    }
    const queue: ScoreQueue = new ScoreQueue(judge, {
      onScored: () => options.onEvent?.({ type: 'progress', stage: 'scores', done: queue.done, total: draws.length }),
    });
    await whileAddingTo(store, run, () => {
      for (const draw of draws) queue.add(draw);
      return queue.drain();
    });
    return { scored: queue.done, changed: queue.stored };
  });
}
