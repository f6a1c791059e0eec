import { KeepbenchError } from '../../rig/records/errors.js';
import type { Holdings } from '../holdings/holdings.js';

const WITH_ID = /^((?:\/api)?\/(runs|draws|embed|baselines|checks)\/)([0-9a-f]{6,64})((?:\/|\.json$|$).*)$/i;

/** The commands print shortened ids. This gives the path with its id in full; null if that changes nothing. */
export async function expandShortId(holdings: Holdings, path: string): Promise<string | null> {
  const [, before, section, given, after] = WITH_ID.exec(path) ?? [];
  if (!given) return null;
  const prefix = given.toLowerCase();
  const isDraw = section === 'draws' || section === 'embed';
  const [id, another] = isDraw
    ? await holdings.draws.idsStartingWith(prefix, 2)
    : holdings.runs.map((run) => run.id).filter((run) => run.startsWith(prefix));
  if (another) throw new KeepbenchError('ambiguous_id', `Several ids start with ${prefix}.`, 'Give more of it.');
  return id && id !== given ? `${before}${id}${after}` : null;
}
