import { KeepbenchError } from '../../../rig/records/errors.js';
import { shortId } from '../../../rig/records/hash.js';
import type { Holdings } from '../../holdings/holdings.js';
import { slug } from '../paths.js';
import { catalogueOf, type Entry, type EntryPair, entryAt } from './entries.js';

/** The models that `RUN`, `RUN:MODEL` or `RUN/SLUG` may mean, where RUN is an id or its start. */
function entriesNamed(holdings: Holdings, given: string): Entry[] {
  const exact = entryAt(holdings, given);
  if (exact) return [exact];
  const { entries } = catalogueOf(holdings);
  const [, start, name] = /^([0-9a-f]{6,64})(?:[:/](.+))?$/is.exec(given.trim()) ?? [];
  if (!start) return [];
  const inRun = [...entries.values()].filter(({ run }) => run.startsWith(start.toLowerCase()));
  if (inRun.some(({ run }) => run !== inRun[0]?.run)) {
    throw new KeepbenchError('ambiguous_id', `Several ids start with ${start}.`, 'Give more of it.');
  }
  return name ? inRun.filter(({ model, planned }) => [model, slug(model), planned.name].includes(name)) : inRun;
}

/** As on the command line, a run of several models stands for the one that the other side has. */
function settled(own: Entry[], other: Entry[]): Entry {
  const [first, second] = own as [Entry, Entry?];
  const [rival] = other.length === 1 ? other : [];
  const entry = second ? own.find(({ run, model }) => run !== rival?.run && model === rival?.model) : first;
  if (entry) return entry;
  const run = shortId(first.run);
  throw new KeepbenchError('usage', `Run ${run} has several models.`, `Say which, as in ${run}:${first.model}.`);
}

/** Takes each side as an address spells it, or as the commands print it. Null where either names nothing. */
export function findPair(holdings: Holdings, baseline: string, candidate: string): EntryPair | null {
  const [before, after] = [entriesNamed(holdings, baseline), entriesNamed(holdings, candidate)];
  return before.length > 0 && after.length > 0 ? [settled(before, after), settled(after, before)] : null;
}
