import type { Publication } from '../../rig/publication/publication.js';

/** For every page and for the terminal. Null when the whole log is understood. */
export function upgradeWarning({ unknownEntries }: Publication): string | null {
  if (unknownEntries.length === 0) return null;
  return 'The log holds entries that this keepbench does not understand, so what is shown may be out of date. The owner should upgrade keepbench.';
}
