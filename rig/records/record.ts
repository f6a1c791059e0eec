import type { z } from 'zod';
import { canonicalJson } from './canonical.js';
import { correctionSchema } from './correction.js';
import { drawSchema } from './draw.js';
import { KeepbenchError, messageOf } from './errors.js';
import { FORMAT } from './fields.js';
import { type Hash, sha256 } from './hash.js';
import { planSchema, taskSchema } from './plan.js';
import { controlsSchema, scoreSchema } from './score.js';
import { findingSchema, pageSchema, snapshotSchema } from './snapshot.js';

const SCHEMAS = {
  plan: planSchema,
  task: taskSchema,
  draw: drawSchema,
  score: scoreSchema,
  controls: controlsSchema,
  run: snapshotSchema,
  page: pageSchema,
  finding: findingSchema,
  correction: correctionSchema,
};

export type RecordType = keyof typeof SCHEMAS;
export type RecordOf<Type extends RecordType> = z.infer<(typeof SCHEMAS)[Type]>;
export type AnyRecord = RecordOf<RecordType>;

export function encodeRecord(record: AnyRecord): Buffer {
  return Buffer.from(canonicalJson(record));
}

export function recordId(record: AnyRecord): Hash {
  return sha256(canonicalJson(record));
}

/** Parses and validates a record. It comes back as it was written, with any fields that this version does not know. */
export function decodeRecord<Type extends RecordType>(bytes: Buffer, type: Type): RecordOf<Type> {
  const malformed = (why: string): KeepbenchError =>
    new KeepbenchError(
      'corrupt',
      `${sha256(bytes)} is not a ${type} record: ${why}.`,
      'Run `keepbench verify` to see what else is damaged.',
    );
  let value: unknown;
  try {
    value = JSON.parse(bytes.toString('utf8'));
  } catch (error) {
    throw malformed(messageOf(error));
  }
  const format = typeof value === 'object' && value !== null && 'format' in value ? value.format : undefined;
  if (typeof format === 'number' && format > FORMAT) {
    throw new KeepbenchError(
      'newer_format',
      `Record ${sha256(bytes)} is in format ${format}, and this keepbench reads format ${FORMAT}.`,
      'Upgrade keepbench.',
    );
  }
  const issue = SCHEMAS[type].safeParse(value).error?.issues[0];
  if (issue) throw malformed(`${issue.path.join('.') || 'the record'}: ${issue.message}`);
  return value as RecordOf<Type>;
}
