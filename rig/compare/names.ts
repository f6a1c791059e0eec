// A name is a series of pointers, `names/<name>/<number>-<run>-<model's place in the plan>`. Naming again adds one
// with the next number, so nothing is overwritten and no clock is trusted.
import { KeepbenchError } from '../records/errors.js';
import type { Hash } from '../records/hash.js';
import type { Store } from '../store/store.js';
import type { SideRef } from './side.js';

const PREFIX = 'names/';
/** No record says what a name stood for, so it must outlive a copier that drops empty files. */
const NOT_EMPTY = Buffer.from('\n');
const NAME = /^[a-z0-9](?:[a-z0-9._-]{0,62}[a-z0-9])?$/;
const POINTER = /^([^/]+)\/(\d+)-([0-9a-f]{64})-(\d+)$/;

export interface Naming {
  name: string;
  number: number;
  run: Hash;
  modelIndex: number;
}

/** A name may not look like the start of a run's id, so that neither ever hides the other. */
export function isName(text: string): boolean {
  return NAME.test(text) && !/^[0-9a-f]+$/.test(text);
}

/** What each name stands for now. */
export async function currentNames(store: Store): Promise<Map<string, Naming>> {
  const current = new Map<string, Naming>();
  for (const key of await store.names(PREFIX)) {
    const [, name, number, run, modelIndex] = POINTER.exec(key) ?? [];
    if (!name || !run || Number(number) < (current.get(name)?.number ?? 0)) continue;
    current.set(name, { name, number: Number(number), run, modelIndex: Number(modelIndex) });
  }
  return current;
}

/** Returns what the name stood for before. */
export async function nameBaseline(store: Store, name: string, { run, plan, model }: SideRef): Promise<Naming | null> {
  if (!isName(name)) {
    throw new KeepbenchError(
      'usage',
      `"${name}" cannot be a baseline's name.`,
      'Use up to 64 lower-case letters, digits, dots and dashes, not only 0-9 and a-f. For example: production.',
    );
  }
  const before = (await currentNames(store)).get(name) ?? null;
  const modelIndex = plan.models.findIndex(({ id }) => id === model.id);
  await store.backend.put(`${PREFIX}${name}/${(before?.number ?? 0) + 1}-${run}-${modelIndex}`, NOT_EMPTY);
  return before;
}

/** Takes from a copy of the store the names that it gave to `runs`. Returns the keys that `to` lacked. */
export async function restoreNames(from: Store, to: Store, runs: Hash[]): Promise<string[]> {
  const restored: string[] = [];
  for (const name of await from.names(PREFIX)) {
    if (!runs.includes(POINTER.exec(name)?.[3] ?? '') || (await to.backend.has(PREFIX + name))) continue;
    await to.backend.put(PREFIX + name, NOT_EMPTY);
    restored.push(PREFIX + name);
  }
  return restored;
}
