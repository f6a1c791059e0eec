import * as z from 'zod';
import { hashField, timeField } from '../records/fields.js';
import type { Hash } from '../records/hash.js';
import { planModelSchema } from '../records/plan.js';
import { recordId } from '../records/record.js';
import type { FindingRecord } from '../records/snapshot.js';
import { decisionSchema } from './decide/decide.js';
import { choicesSchema, MAX_ITEMS, tallySchema } from './decide/observations.js';

const MOST_ROWS = 500;

const measured = {
  rules: z.string(),
  /** The version of the generators. */
  generators: z.string(),
  date: timeField,
  model: planModelSchema.pick({ id: true, provider: true, name: true, settings: true, endpoint: true }),
};

/** The content of a finding named `baseline`. */
export const baselineSchema = z.object({
  ...measured,
  /** 0 in a baseline for the identity test alone. */
  planned: z.int().min(0).max(MAX_ITEMS),
  tallies: z.array(tallySchema).max(MOST_ROWS),
  choices: z.array(choicesSchema).max(MOST_ROWS),
});
export type BaselineContent = z.infer<typeof baselineSchema>;

/** The content of a finding named `check`. */
export const verdictSchema = decisionSchema.extend({
  ...measured,
  baseline: z.object({ run: hashField, finding: hashField, date: timeField, model: measured.model }),
  /** The settings that were not the baseline's. */
  changedSettings: z.array(z.string()),
});
export type VerdictContent = z.infer<typeof verdictSchema>;

export interface Baseline extends BaselineContent {
  run: Hash;
  finding: Hash;
  record: FindingRecord;
}

export interface EndpointVerdict extends VerdictContent {
  run: Hash;
}

export const hasCompetenceData = ({ planned }: BaselineContent): boolean => planned > 0;

/** Null for another sort of finding, or one of a shape from a later release. */
export function asBaseline(record: FindingRecord | undefined): Baseline | null {
  const content = record?.name === 'baseline' ? baselineSchema.safeParse(record.content).data : undefined;
  return record && content ? { ...content, run: record.plan, finding: recordId(record), record } : null;
}

export function asVerdict(record: FindingRecord | undefined): EndpointVerdict | null {
  const content = record?.name === 'check' ? verdictSchema.safeParse(record.content).data : undefined;
  return record && content ? { run: record.plan, ...content } : null;
}
