import * as z from 'zod';
import { countField, filesField, hashField, header, objectField, timeField } from './fields.js';
import { versionsField } from './versions.js';

export const MAX_SLOTS = 1_000_000;

/** A task, frozen. Its hash is the `rubric` that scores and controls name. */
export const taskSchema = z.object({
  ...header('task'),
  kind: z.string(),
  id: z.string(),
  title: z.string(),
  /** Risk areas, which comparisons test one by one. */
  tags: z.array(z.string()),
  prompt: hashField,
  rubric: objectField,
  files: filesField,
});
export type TaskRecord = z.infer<typeof taskSchema>;

export const settingsSchema = z.object({
  maxTokens: z.int().positive(),
  temperature: z.number().optional(),
  topP: z.number().optional(),
  reasoningEffort: z.string().optional(),
  reasoningBudget: countField.optional(),
  contextWindow: z.int().positive().optional(),
  system: z.string().optional(),
  /** Extra fields of the request body. */
  body: objectField.optional(),
});
export type Settings = z.infer<typeof settingsSchema>;

/** The `provider` of a coding agent's command line, and of answers made elsewhere. Neither is a wire protocol. */
export const AGENT_PROVIDER = 'agent';
export const IMPORT_PROVIDER = 'import';

export const planModelSchema = z.object({
  /** What reports call it: `provider/name` unless the suite gives a label. Unique in a plan. */
  id: z.string(),
  provider: z.string(),
  name: z.string(),
  settings: settingsSchema,
  /** `sample` is the built-in endpoint that replays samples. A custom URL stays in the private side record. */
  endpoint: z.enum(['official', 'custom', 'sample', 'none']),
  keyEnv: z.string().optional(),
  /** US dollars for a million tokens. */
  price: z.object({ input: z.number().nonnegative(), output: z.number().nonnegative() }).optional(),
});
export type PlanModel = z.infer<typeof planModelSchema>;

export const planSchema = z
  .object({
    ...header('plan'),
    nonce: z.string(),
    createdAt: timeField,
    tool: z.string(),
    origin: z.enum(['measured', 'imported']),
    kind: z.string(),
    suite: z.object({ name: z.string(), title: z.string(), cutoffs: z.enum(['invalid', 'wrong']) }),
    tasks: z.array(taskSchema).min(1),
    models: z.array(planModelSchema).min(1),
    draws: z.int().positive(),
    slotRule: z.literal('draw-task-model'),
    /** What the kind fixed for the whole run before the first request, such as a seed. */
    options: objectField,
    /** How its responses are read, and how its draws are scored until a rescore moves them. */
    versions: versionsField.optional(),
  })
  .refine((plan) => plan.draws * plan.tasks.length * plan.models.length <= MAX_SLOTS, 'too many slots');
export type PlanRecord = z.infer<typeof planSchema>;

export interface Slot {
  index: number;
  model: PlanModel;
  task: TaskRecord;
  /** Which draw of this model on this task, from 0. */
  repeat: number;
}

export function slotCount(plan: PlanRecord): number {
  return plan.draws * plan.tasks.length * plan.models.length;
}

/** Models change fastest and repeats slowest, so that a bad hour falls on every model and task alike. */
export function slotAt(plan: PlanRecord, index: number): Slot {
  const round = Math.floor(index / plan.models.length);
  const model = plan.models[index % plan.models.length];
  const task = plan.tasks[round % plan.tasks.length];
  if (!model || !task || index >= slotCount(plan)) throw new RangeError(`The plan has no slot ${index}.`);
  return { index, model, task, repeat: Math.floor(round / plan.tasks.length) };
}
