import type { Progress } from '../../indexing/progress.js';
import type { Hash } from '../../records/hash.js';
import { type PlanRecord, slotAt } from '../../records/plan.js';
import { recordId } from '../../records/record.js';
import { versionsOf } from '../../records/score.js';
import { versionsKey } from '../../report/mixture.js';
import type { FilledSlot } from '../../store/slots.js';
import type { Store } from '../../store/store.js';
import type { Figures } from '../figures.js';
import { PortionTally } from '../v2/portion-tally.js';
import type { DrawPartsWriter } from './draw-parts.js';
import { type ExhibitsWriter, isFramed } from './exhibits.js';
import type { HeldRun } from './held-run.js';

/** Where runs are read from, and by which arithmetic. */
export interface Source {
  store: Store;
  figures: Figures;
  progress?: Progress;
}

export type Tallied = Pick<HeldRun, 'report' | 'rubrics' | 'scorers' | 'controls' | 'portions'>;

async function readControls(store: Store, tasks: Map<Hash, string>): Promise<HeldRun['controls']> {
  const controls: HeldRun['controls'] = new Map();
  for (const [id, task] of tasks) {
    controls.set(task, [...(controls.get(task) ?? []), { id, record: await store.getRecord(id, 'controls') }]);
  }
  return controls;
}

/** Reads a run's slots once. It gives their totals, and hands the writers what lists and frames need. */
export async function readContents(
  { store, figures, progress }: Source,
  run: Hash,
  plan: PlanRecord,
  filled: AsyncIterable<FilledSlot> | FilledSlot[],
  { exhibits, draws }: { exhibits: ExhibitsWriter; draws?: DrawPartsWriter },
): Promise<Tallied> {
  const tally = figures.tally(run, plan);
  const portions = new PortionTally(store, run, plan);
  const taskOfControls = new Map<Hash, string>();
  const scorersByVersions = new Map<string, Set<string>>();

  for await (const slot of filled) {
    progress?.readDraw();
    tally.add(slot);
    const pooled = await portions.add(slot);
    draws?.add(slot, pooled);
    if (!slot.score) continue;
    taskOfControls.set(slot.score.controls, slotAt(plan, slot.entry.slot).task.id);
    const key = versionsKey(versionsOf(slot.score));
    const scorers = scorersByVersions.get(key) ?? new Set();
    scorersByVersions.set(key, scorers);
    for (const measure of Object.values(slot.score.measures))
      if (measure.state === 'scored') scorers.add(measure.scorer);
    if (!isFramed(plan)) continue;
    exhibits.addScore(slot.score);
    for (const id of slot.entry.earlierScores) exhibits.addScore(await store.getRecord(id, 'score'));
  }

  const report = tally.summary();
  const controls = await readControls(store, taskOfControls);
  const controlResults = [...controls.values()].flat().flatMap(({ record }) => record.results);
  for (const { file } of isFramed(plan) ? controlResults : []) if (file) exhibits.addArtifact(file);
  const rubrics = plan.tasks.flatMap(
    (task) => controls.get(task.id)?.map(({ record }) => record.rubric) ?? recordId(task),
  );
  const scorers = [...(scorersByVersions.get(versionsKey(report.versions)) ?? [])].sort();
  return { report, controls, rubrics: [...new Set(rubrics)].sort(), scorers, portions: portions.finish() };
}
