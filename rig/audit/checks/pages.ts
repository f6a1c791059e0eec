import { pMapIterable } from 'p-map';
import type { SiteFile } from '../../../server/site/site-files.js';
import { READS_AT_ONCE } from '../../store/slots.js';
import { type Archive, MAX_FILE_BYTES } from '../archive/archive.js';
import { readSiteConfig, SITE_CONFIG_FILE } from '../archive/site-config.js';
import type { Checklist } from '../checklist.js';
import type { Published } from '../published.js';
import { textDifference } from './difference.js';
import { isFromThisVersion } from './subject.js';

/** Check 6: every page, API file and asset is, byte for byte, what the published records render to. */
export async function checkPages(
  archive: Archive,
  artifactOrigin: Archive | null,
  published: Published,
  check: Checklist,
): Promise<void> {
  const { store, publication } = published;
  const { form } = archive;
  if (form.is !== 'site') return check.skip(`A ${form.is} has no pages.`);
  const config = await readSiteConfig(archive);
  if (!config) return check.fail(SITE_CONFIG_FILE, 'It is missing or malformed, so the pages cannot be made again.');
  if (config.mode === 'private') {
    return check.doubt(
      SITE_CONFIG_FILE,
      'This server shows unpublished runs too. Audit `serve --public` or an export.',
    );
  }
  if (form.served && `${config.siteUrl}/` !== archive.location) {
    check.note(`The pages were made for ${config.siteUrl}, and what is at that address was not checked.`);
  }

  const differs = (file: string, message: string): void =>
    isFromThisVersion(config.tool)
      ? check.fail(file, message)
      : check.doubt(file, `${message} keepbench ${config.tool} made it; audit with that version.`);
  const compare = async (address: string, { content }: SiteFile, isRequired: boolean): Promise<void> => {
    const found = await archive.get(address, MAX_FILE_BYTES);
    if (!found && isRequired) differs(address, 'This file is missing.');
    if (!found || found.equals(content)) return;
    differs(address || '/', `It does not follow from the records: ${textDifference(String(found), String(content))}.`);
  };
  const examine = (page: SiteFile): Promise<unknown> =>
    check.attempt(page.file, async () => {
      check.examined++;
      await compare(page.file, page, true);
      // Readers ask for `/runs`, and a server can answer that otherwise than `/runs/index.html`.
      const address = page.path.slice(1);
      if (form.served && address !== page.file) await compare(address, page, false);
    });
  const { siteFiles } = await import('../../../server/site/site-files.js');
  for await (const _ of pMapIterable(siteFiles(store, publication, config), examine, { concurrency: READS_AT_ONCE }));

  if (artifactOrigin) return (await import('./views.js')).checkViews(artifactOrigin, published, check, differs);
  check.note(`The artifact origin, ${config.artifactUrl}, was not checked. To check it, name it with --artifacts.`);
}
