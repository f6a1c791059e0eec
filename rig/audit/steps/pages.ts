import type { Archive } from '../../publication/archive/archive.js';
import type { Published } from '../../publication/published.js';
import type { Ledger } from '../ledger.js';

/** Step 6: what the site shows follows from the published records, whichever release rendered it. */
export async function auditPages(
  archive: Archive,
  artifactOrigin: Archive | null,
  published: Published,
  ledger: Ledger,
): Promise<void> {
  if (archive.form.is !== 'site') return ledger.skip(`A ${archive.form.is} has no pages.`);
  // It brings in the renderer, which a bundle or a store has no use for.
  const { auditSite } = await import('./site/site.js');
  await auditSite(archive, artifactOrigin, published, ledger);
}
