import * as z from 'zod';
import { KeepbenchError } from '../../records/errors.js';
import type { TaskRecord } from '../../records/plan.js';

const position = z.int().positive();

/** One rule for a line of text. Positions count words from 1. */
export const textRuleSchema = z.discriminatedUnion('rule', [
  z.object({ rule: z.literal('includes'), word: z.string() }),
  z.object({ rule: z.literal('avoids'), letter: z.string() }),
  z.object({ rule: z.literal('words'), count: z.int() }),
  z.object({ rule: z.literal('distinct') }),
  z.object({ rule: z.literal('letters'), count: z.int() }),
  z.object({ rule: z.literal('occurs'), letter: z.string(), count: z.int() }),
  z.object({ rule: z.literal('starts'), position, letter: z.string() }),
  z.object({ rule: z.literal('ends'), position, letter: z.string() }),
  z.object({ rule: z.literal('length'), position, count: z.int() }),
]);
export type TextRule = z.infer<typeof textRuleSchema>;

export const valueFormSchema = z.enum(['integer', 'hex', 'letters', 'date', 'numeral']);
export type ValueForm = z.infer<typeof valueFormSchema>;

/** `right` and `nearMiss` are the item's controls. */
const controls = { right: z.string(), nearMiss: z.string() };

export const answerKeySchema = z.discriminatedUnion('form', [
  /** `given` holds the question's own values, which an answer may repeat without guessing them. */
  z.object({ form: valueFormSchema, given: z.array(z.string()), ...controls }),
  z.object({ form: z.literal('text'), rules: z.array(textRuleSchema), ...controls }),
]);
export type AnswerKey = z.infer<typeof answerKeySchema>;

const rubricSchema = z.discriminatedUnion('role', [
  z.object({ role: z.literal('item'), generator: z.string(), level: z.int().positive(), key: answerKeySchema }),
  /** An open choice. It has no right answer, and serves the identity test. */
  z.object({ role: z.literal('choice'), question: z.string() }),
]);
export type Rubric = z.infer<typeof rubricSchema>;

export function rubricOf(task: TaskRecord): Rubric {
  const parsed = rubricSchema.safeParse(task.rubric);
  if (parsed.success) return parsed.data;
  throw new KeepbenchError(
    'bad_input',
    `Task ${task.id} has no answer key that this keepbench can read.`,
    'Upgrade keepbench.',
  );
}
