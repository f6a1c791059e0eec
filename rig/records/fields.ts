import * as z from 'zod';
import type { JsonObject } from './canonical.js';
import { HASH_PATTERN } from './hash.js';

/** The format that is written. Raising it takes nothing away from the formats that are read. */
export const FORMAT = 1;
export const READABLE_FORMATS: readonly number[] = [1];

export const hashField = z.string().regex(HASH_PATTERN);
export const timeField = z.iso.datetime();
export const countField = z.int().nonnegative();

/** Content whose shape belongs to one kind of task, which validates it. */
export const objectField = z.custom<JsonObject>(
  (value) => typeof value === 'object' && value !== null && !Array.isArray(value),
  'expected an object',
);

/** Named blobs. A kind refers to blobs only here, so that publishing and verifying need not know the kind. */
export const filesField = z.record(z.string(), hashField);

/** The general way to point to a blob, which a reader can follow without knowing what it means. */
export const referencesField = z.array(z.object({ hash: hashField, type: z.string().nullable() }));

export function header<Type extends string>(
  type: Type,
): { type: z.ZodLiteral<Type>; format: z.ZodLiteral<1>; references: z.ZodOptional<typeof referencesField> } {
  return { type: z.literal(type), format: z.literal(1), references: referencesField.optional() };
}
