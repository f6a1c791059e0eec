import { KeepbenchError } from '../../rig/records/errors.js';
import type { Archive } from '../archive/archive.js';

const SHORT = /^\/(runs|draws|embed)\/([0-9a-f]{6,63})\/?$/;

/** The commands print shortened ids. This gives the full path for one, or null. */
export function expandShortId(archive: Archive, path: string): string | null {
  const [, section, prefix] = SHORT.exec(path) ?? [];
  if (!prefix) return null;
  const matches: string[] = [];
  for (const run of archive.runs) {
    for (const id of section === 'runs' ? [run.id] : run.slots.keys()) if (id.startsWith(prefix)) matches.push(id);
  }
  if (matches.length > 1)
    throw new KeepbenchError('ambiguous_id', `Several ids start with ${prefix}.`, 'Give more of it.');
  return matches[0] ? `/${section}/${matches[0]}` : null;
}
