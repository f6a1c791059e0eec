import { pMapIterable } from 'p-map';
import semver from 'semver';
import { filesOfHoldings, type SiteFile } from '../../../../server/site/site-files.js';
import { type Archive, MAX_FILE_BYTES } from '../../../publication/archive/archive.js';
import { CONFIG_PATH } from '../../../publication/archive/config.js';
import type { Published } from '../../../publication/published.js';
import { READS_AT_ONCE } from '../../../store/slots.js';
import type { Ledger } from '../../ledger.js';
import { auditBundles } from './bundles.js';
import { readClaim } from './claim.js';
import { compareFile } from './compare-file.js';
import { type Differences, differencesIn } from './differences.js';
import { auditDrawTable } from './draw-table.js';
import { holdingsOf } from './holdings.js';
import { auditViews } from './views.js';

/** Every page, API file, asset, bundle, table and view that the published records call for. */
export async function auditSite(
  archive: Archive,
  artifactOrigin: Archive | null,
  published: Published,
  ledger: Ledger,
): Promise<void> {
  const claim = await readClaim(archive, published.publication, ledger);
  const { config } = claim;
  const isServed = archive.form.is === 'site' && archive.form.served;
  if (isServed && claim.hasAddresses && `${config.siteUrl}/` !== archive.location) {
    ledger.note(`The pages were made for ${config.siteUrl}, and what is at that address was not checked.`);
  }
  const holdings = await holdingsOf(archive, published);
  const differences = (file: string): Differences => differencesIn(file, claim, published.publication, ledger);

  const compare = async (address: string, file: SiteFile, isRequired: boolean): Promise<void> => {
    const found = await archive.get(address, MAX_FILE_BYTES);
    if (found) await compareFile({ holdings, claim, ledger }, found, file, differences(address || '/'));
    else if (isRequired) differences(address).wrong('This file is missing.');
  };
  const examine = (file: SiteFile): Promise<unknown> =>
    ledger.attempt(file.file, async () => {
      ledger.examined++;
      if (file.path === CONFIG_PATH && !claim.isExact) return;
      await compare(file.file, file, !file.since || semver.gte(claim.release, file.since));
      // Readers ask for `/runs`, and a server can answer that otherwise than `/runs/index.html`.
      const address = file.path.slice(1);
      if (isServed && address !== file.file) await compare(address, file, false);
    });
  for await (const _ of pMapIterable(filesOfHoldings(holdings, config), examine, { concurrency: READS_AT_ONCE }));
  await auditBundles(archive, published, claim, ledger, differences);
  await auditDrawTable(archive, holdings, claim, ledger, differences);

  if (artifactOrigin) return auditViews(artifactOrigin, holdings, ledger, differences, claim.isExact);
  ledger.note(`The artifact origin, ${config.artifactUrl}, was not checked. To check it, name it with --artifacts.`);
}
