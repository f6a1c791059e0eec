import { codeOf } from '../../records/errors.js';
import type { Hash } from '../../records/hash.js';
import { type AnyRecord, decodeToCarry, type UnknownRecord } from '../../records/record.js';

/** What is kept of a record that should have a pointer and has none. A store may hold millions. */
export type Stray =
  | { type: 'plan' }
  | { type: 'draw'; run: Hash; slot: number; model: string; task: string; at: string; failed: boolean }
  | { type: 'score'; draw: Hash; at: string }
  | { type: 'rating'; run: Hash; draw: Hash }
  | { type: 'run' | 'finding'; run: Hash }
  | { type: 'retirement'; run: Hash; at: string }
  | { type: 'checkpoint' };

/** Null unless the bytes are a well-formed record of the type that they name. */
export function asRecord(bytes: Buffer): { type: string; record: AnyRecord | UnknownRecord } | null {
  try {
    const { type } = JSON.parse(String(bytes));
    return typeof type === 'string' ? { type, record: decodeToCarry(bytes, type) } : null;
  } catch (error) {
    if (error instanceof SyntaxError || codeOf(error) === 'corrupt') return null;
    throw error;
  }
}

/** Null for a record of a type that has no pointers. */
export function strayOf(record: AnyRecord | UnknownRecord): Stray | null {
  switch (record.type) {
    case 'plan':
      return { type: 'plan' };
    case 'draw': {
      const { plan: run, slot, model, task, startedAt: at, status } = record;
      return { type: 'draw', run, slot, model, task, at, failed: status === 'error' };
    }
    case 'score':
      return { type: 'score', draw: record.draw, at: record.scoredAt };
    case 'rating':
      return { type: 'rating', run: record.plan, draw: record.draw };
    case 'run':
    case 'finding':
      return { type: record.type, run: record.plan };
    case 'correction': {
      const [run] = record.runs;
      return run && record.retired !== undefined ? { type: 'retirement', run, at: record.date } : null;
    }
    default:
      return null;
  }
}
