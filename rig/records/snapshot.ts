import * as z from 'zod';
import { countField, filesField, hashField, header, objectField, timeField } from './fields.js';

export const PAGE_SIZE = 500;

/** What a slot holds. A slot that was never drawn has no entry. */
export const slotEntrySchema = z.object({
  slot: countField,
  draw: hashField,
  score: hashField.nullable(),
  /** Draws of this slot that do not count: errors that were drawn again, and later duplicates. */
  superseded: z.array(hashField),
  earlierScores: z.array(hashField),
});
export type SlotEntry = z.infer<typeof slotEntrySchema>;

export const pageSchema = z.object({ ...header('page'), entries: z.array(slotEntrySchema) });

/** A run, frozen: which draw and which score count in each slot. */
export const snapshotSchema = z.object({
  ...header('run'),
  plan: hashField,
  takenAt: timeField,
  pages: z.array(hashField),
  findings: z.array(hashField),
  previous: hashField.nullable(),
});
export type SnapshotRecord = z.infer<typeof snapshotSchema>;

/** A conclusion computed from a whole run, such as a baseline or the verdict of a check. It is published with the run. */
export const findingSchema = z.object({
  ...header('finding'),
  plan: hashField,
  name: z.string(),
  createdAt: timeField,
  content: objectField,
  files: filesField,
});
export type FindingRecord = z.infer<typeof findingSchema>;
