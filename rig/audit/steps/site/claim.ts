import semver from 'semver';
import { VERSION } from '../../../package-files.js';
import type { Archive } from '../../../publication/archive/archive.js';
import type { SiteConfig } from '../../../publication/archive/config.js';
import { readSiteConfig, SITE_CONFIG_FILE } from '../../../publication/archive/site-config.js';
import type { Publication } from '../../../publication/publication.js';
import type { Ledger } from '../../ledger.js';

/** What the unsigned `site.json` says, as far as it can be believed. It chooses how files are compared, never whether. */
export interface Claim {
  config: SiteConfig;
  /** The release that rendered the site. It is never older than one that signed an entry of the log. */
  release: string;
  /** This very release made it, so every byte is known. */
  isExact: boolean;
  isLater: boolean;
  /** False when the site's own addresses are unknown, so that links cannot be compared. */
  hasAddresses: boolean;
}

const NOWHERE = { title: '', siteUrl: 'https://site.invalid', artifactUrl: 'https://artifacts.invalid' };

export async function readClaim(archive: Archive, publication: Publication, ledger: Ledger): Promise<Claim> {
  const given = await readSiteConfig(archive);
  const signed = publication.release;
  const claimed = semver.valid(given?.tool);
  const release = claimed && semver.gte(claimed, signed) ? claimed : signed;
  const isLater = semver.gt(release, VERSION);
  const isPrivate = given?.mode === 'private';

  if (!given) ledger.fail(SITE_CONFIG_FILE, 'It is missing or malformed, so the pages cannot be made again.');
  else if (!claimed) ledger.fail(SITE_CONFIG_FILE, `It names "${given.tool}", which is no release of keepbench.`);
  else if (claimed !== release) {
    ledger.fail(SITE_CONFIG_FILE, `It names keepbench ${claimed}, but ${signed} has signed the log.`);
  }
  if (isLater) {
    ledger.doubt(
      SITE_CONFIG_FILE,
      `keepbench ${release} made the site, and this is ${VERSION}. To check all of it, upgrade.`,
    );
  }
  if (isPrivate) {
    ledger.doubt(
      SITE_CONFIG_FILE,
      'It says that the site shows unpublished runs too. Audit `serve --public` or an export.',
    );
  }
  return {
    config: given && !isPrivate ? given : { ...NOWHERE, ...given, tool: release, mode: 'static' },
    release,
    isExact: claimed === VERSION && release === VERSION && !isPrivate,
    isLater,
    hasAddresses: given !== null,
  };
}
