import { randomBytes } from 'node:crypto';
import * as z from 'zod';
import { CHOICE_QUESTIONS } from '../kinds/competence/choices.js';
import { choiceTask, ITEMS_VERSION, itemTask } from '../kinds/competence/tasks.js';
import type { FrozenTask } from '../kinds/kind.js';
import { FORMAT, hashField } from '../records/fields.js';
import { sha256 } from '../records/hash.js';
import type { PlanRecord, TaskRecord } from '../records/plan.js';
import { findingSchema } from '../records/snapshot.js';
import { seededRandom } from '../stats/random.js';
import { allocate } from './decide/allocate.js';
import { RULES_VERSION } from './decide/limits.js';
import { MAX_ITEMS, stratumSchema } from './decide/observations.js';
import { MAX_CHOICES, PILOT_ROUNDS } from './sizes.js';
import { kindTitle } from './wording.js';

const sizeSchema = z.object({ items: z.int().min(0).max(MAX_ITEMS), choices: z.int().min(0).max(MAX_CHOICES) });
export type Size = z.infer<typeof sizeSchema>;

const asked = sizeSchema.extend({
  rules: z.literal(RULES_VERSION),
  generators: z.literal(ITEMS_VERSION),
  seed: z.string(),
  /** The items are dealt evenly among these. */
  strata: z.array(stratumSchema).max(MAX_ITEMS),
});

/** The pilot's runs so far, in order. */
const pilot = z.array(hashField).max(PILOT_ROUNDS);

/** A plan's `options`. It is fixed before the first request, and every task of the run follows from it. */
const designSchema = z.discriminatedUnion('stage', [
  asked.extend({ stage: z.literal('pilot'), pilot, baselineSize: sizeSchema }),
  asked.extend({ stage: z.literal('baseline'), pilot }),
  // The whole baseline, so that a check can be audited where the baseline's own archive cannot be reached.
  asked.extend({ stage: z.literal('check'), baseline: findingSchema.loose() }),
]);
export type Design = z.infer<typeof designSchema>;

/** Null for a run that `baseline` or `check` of this version did not make. */
export function designOf(plan: PlanRecord): Design | null {
  const shaped = plan.kind === 'competence' && plan.draws === 1 && plan.models.length === 1;
  return (shaped && designSchema.safeParse(plan.options).data) || null;
}

/** The seed is never sent, and is too long to guess, so an endpoint cannot prepare its answers. */
export function freshStart(): Pick<Design, 'rules' | 'generators' | 'seed'> {
  return { rules: RULES_VERSION, generators: ITEMS_VERSION, seed: randomBytes(32).toString('hex') };
}

export interface DesignedTask {
  record: TaskRecord;
  prompt: string;
}

function designed(id: string, title: string, tag: string, { prompt, rubric, files }: FrozenTask): DesignedTask {
  const names = { kind: 'competence', id, title, tags: [tag] };
  return { record: { type: 'task', format: FORMAT, ...names, prompt: sha256(prompt), rubric, files }, prompt };
}

/** Items and open questions, shuffled together so that no stretch of the run holds only one sort. */
export function tasksOf({ seed, strata, items, choices }: Design): DesignedTask[] {
  const graded = allocate(strata, items).map(({ generator, level }, index) =>
    designed(
      `${generator}-${index + 1}`,
      `${kindTitle(generator)}, level ${level}`,
      generator,
      itemTask(generator, level, `${seed}/${index}`),
    ),
  );
  const open = Object.keys(CHOICE_QUESTIONS).flatMap((question) =>
    Array.from({ length: choices }, (_, index) =>
      designed(`choice-${question}-${index + 1}`, `Open choice: ${question}`, 'identity', choiceTask(question)),
    ),
  );
  return seededRandom(`${seed}/order`).shuffle([...graded, ...open]);
}
