import { pMapIterable } from 'p-map';
import type { SiteFile } from '../../../server/site/site-files.js';
import { type Archive, MAX_FILE_BYTES } from '../../publication/archive/archive.js';
import { readSiteConfig, SITE_CONFIG_FILE } from '../../publication/archive/site-config.js';
import type { Published } from '../../publication/published.js';
import { READS_AT_ONCE } from '../../store/slots.js';
import type { Ledger } from '../ledger.js';
import { textDifference } from './difference.js';
import { isFromThisVersion } from './subject.js';

/** Step 6: every page, API file and asset is, byte for byte, what the published records render to. */
export async function auditPages(
  archive: Archive,
  artifactOrigin: Archive | null,
  published: Published,
  ledger: Ledger,
): Promise<void> {
  const { store, publication } = published;
  const { form } = archive;
  if (form.is !== 'site') return ledger.skip(`A ${form.is} has no pages.`);
  const config = await readSiteConfig(archive);
  if (!config) return ledger.fail(SITE_CONFIG_FILE, 'It is missing or malformed, so the pages cannot be made again.');
  if (config.mode === 'private') {
    return ledger.doubt(
      SITE_CONFIG_FILE,
      'This server shows unpublished runs too. Audit `serve --public` or an export.',
    );
  }
  if (form.served && `${config.siteUrl}/` !== archive.location) {
    ledger.note(`The pages were made for ${config.siteUrl}, and what is at that address was not checked.`);
  }

  const differs = (file: string, message: string): void =>
    isFromThisVersion(config.tool)
      ? ledger.fail(file, message)
      : ledger.doubt(file, `${message} keepbench ${config.tool} made it; audit with that version.`);
  const compare = async (address: string, { content }: SiteFile, isRequired: boolean): Promise<void> => {
    const found = await archive.get(address, MAX_FILE_BYTES);
    if (!found && isRequired) differs(address, 'This file is missing.');
    if (!found || found.equals(content)) return;
    differs(address || '/', `It does not follow from the records: ${textDifference(String(found), String(content))}.`);
  };
  const examine = (page: SiteFile): Promise<unknown> =>
    ledger.attempt(page.file, async () => {
      ledger.examined++;
      await compare(page.file, page, true);
      // Readers ask for `/runs`, and a server can answer that otherwise than `/runs/index.html`.
      const address = page.path.slice(1);
      if (form.served && address !== page.file) await compare(address, page, false);
    });
  const { siteFiles } = await import('../../../server/site/site-files.js');
  for await (const _ of pMapIterable(siteFiles(store, publication, config), examine, { concurrency: READS_AT_ONCE }));

  if (artifactOrigin) return (await import('./views.js')).auditViews(artifactOrigin, published, ledger, differs);
  ledger.note(`The artifact origin, ${config.artifactUrl}, was not checked. To check it, name it with --artifacts.`);
}
