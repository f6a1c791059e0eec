import * as z from 'zod';
import { KeepbenchError } from '../../records/errors.js';
import { countField, FORMAT, hashField, header, timeField } from '../../records/fields.js';
import { sha256 } from '../../records/hash.js';

const actionSchema = z.discriminatedUnion('action', [
  /** A plan, ahead of its results. */
  z.object({ action: z.literal('plan'), run: hashField }),
  /** A run's first snapshot. `undrawn` declares how many of its slots are empty. */
  z.object({ action: z.literal('run'), run: hashField, snapshot: hashField, undrawn: countField }),
  /** `undrawn` is about the correction's new snapshot, and 0 when it has none. */
  z.object({ action: z.literal('correction'), correction: hashField, undrawn: countField }),
  /** Owns up to a signed checkpoint that this log does not extend. */
  z.object({ action: z.literal('fork'), checkpoint: hashField }),
]);
export type Action = z.infer<typeof actionSchema>;

const entrySchema = z.intersection(
  z.object({
    ...header('entry'),
    index: countField,
    previous: hashField.nullable(),
    at: timeField,
    /** The log's verifier key. */
    key: z.string(),
  }),
  actionSchema,
);
export type LogEntry = z.infer<typeof entrySchema>;

export function brokenLog(why: string): KeepbenchError {
  return new KeepbenchError(
    'corrupt',
    `The publication log is broken: ${why}.`,
    'If the store is yours, `keepbench verify --repair-from MIRROR` restores damaged blobs.',
  );
}

export function decodeEntry(bytes: Buffer): LogEntry {
  let value: unknown;
  try {
    value = JSON.parse(bytes.toString('utf8'));
  } catch {
    throw brokenLog(`entry ${sha256(bytes)} is not JSON`);
  }
  const format = z.object({ format: z.number() }).safeParse(value).data?.format ?? FORMAT;
  if (format > FORMAT) {
    throw new KeepbenchError(
      'newer_format',
      `Log entry ${sha256(bytes)} is in format ${format}, and this keepbench reads format ${FORMAT}.`,
      'Upgrade keepbench.',
    );
  }
  const issue = entrySchema.safeParse(value).error?.issues[0];
  if (issue) throw brokenLog(`entry ${sha256(bytes)} is malformed (${issue.path.join('.')}: ${issue.message})`);
  return value as LogEntry;
}
