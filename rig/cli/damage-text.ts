import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import type { Damage } from '../publication/verify/inspector.js';
import { KeepbenchError } from '../records/errors.js';
import { shortId } from '../records/hash.js';
import type { WrittenOff } from '../store/recovery/traces.js';
import type { Store } from '../store/store.js';
import { print } from './output.js';

const LINES_SHOWN = 50;

export function printSome(lines: string[]): void {
  for (const line of lines.slice(0, LINES_SHOWN)) print(line);
  if (lines.length > LINES_SHOWN) print(`and ${lines.length - LINES_SHOWN} more, which --json lists.`);
}

export function printDamage(damage: Damage[]): void {
  printSome(
    damage.map(({ object, problem, message, repaired }) => `${repaired ? 'repaired' : problem} ${object}: ${message}`),
  );
}

export function describeLoss({ run, slot, id }: WrittenOff): string {
  return slot === null
    ? `Run ${shortId(run)} has lost the record of score ${id}, and goes on without it.`
    : `Run ${shortId(run)} has lost the record of draw ${id}. Slot ${slot} is marked as having lost it.`;
}

/** A mistyped --store, or a volume that is not mounted, must not pass for a healthy one. */
export function requireStore({ backend: { location } }: Store): void {
  if (!isAbsolute(location) || existsSync(location)) return;
  throw new KeepbenchError('not_found', `There is no store at ${location}.`, 'Check --store.');
}
