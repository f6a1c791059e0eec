import type { PublishedCorrection } from '../../rig/publication/publication.js';
import type { Hash } from '../../rig/records/hash.js';
import { AGENT_PROVIDER, slotAt, type TaskRecord } from '../../rig/records/plan.js';
import type { DrawSummary, HeldRun, Holdings } from '../holdings/holdings.js';
import { slug } from './paths.js';
import { aside } from './questions.js';

export interface PlacedDraw {
  run: HeldRun;
  draw: DrawSummary;
}

/** The run of a draw, and the draw that counts in its slot, which is another if this one was superseded. */
export async function findSlot(holdings: Holdings, id: string): Promise<PlacedDraw | null> {
  const draw = await holdings.draws.inSlotOf(id);
  return draw && placed(holdings, draw);
}

export function placed(holdings: Holdings, draw: DrawSummary): PlacedDraw {
  return { run: holdings.run(draw.run) as HeldRun, draw };
}

/** The first few draws of a model on a task, and how many there are. */
export interface Cell {
  first: DrawSummary[];
  total: number;
}

const FIRST_OF_CELL = 10;

export async function cellOf({ draws }: Holdings, run: Hash, model: string, task: string): Promise<Cell> {
  const filter = { run, model, task };
  return { first: await draws.page(filter, 0, FIRST_OF_CELL), total: await draws.count(filter) };
}

export function taskOf({ run, draw }: PlacedDraw): TaskRecord {
  return slotAt(run.plan, draw.entry.slot).task;
}

export function isByAgent({ run, draw }: PlacedDraw): boolean {
  return slotAt(run.plan, draw.entry.slot).model.provider === AGENT_PROVIDER;
}

const slugs = new WeakMap<object, Map<string, unknown>>();

/** The model or task of a plan that a path's segment names. */
export function bySlug<Named extends { id: string }>(all: Named[], segment: string | undefined): Named | undefined {
  const known = slugs.get(all) ?? new Map(all.map((each) => [slug(each.id), each]));
  slugs.set(all, known);
  return known.get(segment ?? '') as Named | undefined;
}

export function withdrawalOf(holdings: Holdings, hash: Hash | null): PublishedCorrection | undefined {
  return hash ? holdings.publication.withdrawn.get(hash) : undefined;
}

/** A picture of a withdrawn artifact is not shown either. */
export function thumbnailOf(holdings: Holdings, { artifact, thumbnail }: DrawSummary): Hash | null {
  return withdrawalOf(holdings, artifact) || withdrawalOf(holdings, thumbnail) ? null : thumbnail;
}

/** The corrections of these runs, and every withdrawal, which may take bytes that they share. Oldest first. */
export const correctionsNear = aside('corrections near', ({ publication }, ...runs: Hash[]) => {
  const touched = new Set(runs);
  return publication.corrections.filter(
    ({ record }) => record.withdrawn.length > 0 || record.runs.some((run) => touched.has(run)),
  );
});

/** Oldest first. */
export function correctionsOf(holdings: Holdings, runs: Iterable<Hash>): PublishedCorrection[] {
  const touched = new Set(runs);
  return correctionsNear(holdings, ...touched).filter(({ record }) => record.runs.some((run) => touched.has(run)));
}
