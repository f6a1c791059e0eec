import { isLoopback } from '../../providers/base-url.js';
import { LOG_PATHS } from '../log/log.js';
import { isSiteAddress, SITE_FOLDER } from './addresses.js';
import { MAX_FILE_BYTES } from './archive.js';
import { normalPath } from './paths.js';
import { readSiteConfig } from './site-config.js';
import { webArchive } from './web.js';

/** The archive at or just under `root`. Only a server on this machine may point to its preview: it is the user's own. */
async function archiveUnder(root: URL): Promise<URL | null> {
  const site = webArchive(root);
  try {
    if (isLoopback(root.hostname) && (await readSiteConfig(site))?.mode === 'private') return new URL('public/', root);
    for (const folder of ['', `${SITE_FOLDER}/`]) {
      if (await site.get(folder + LOG_PATHS.checkpoint, MAX_FILE_BYTES)) return new URL(folder, root);
    }
    return null;
  } finally {
    await site.close();
  }
}

/**
 * Each root under which `address` would be one of the site's pages. Other parent folders are never tried, or a mistyped
 * address could pass the audit of some other archive.
 */
function rootsAbove({ origin, pathname }: URL): URL[] {
  const isPage = (path: string): boolean => path !== '/' && isSiteAddress(path);
  return [...pathname.matchAll(/\//g)]
    .filter(({ index }) => isPage(normalPath(pathname.slice(index))))
    .map(({ index }) => new URL(origin + pathname.slice(0, index + 1)));
}

/** The root of the archive that an address is in, since people paste any page. With no archive, the address itself. */
export async function locateArchive(address: URL): Promise<URL> {
  const here = await archiveUnder(address);
  if (here) return here;
  for (const root of rootsAbove(address)) {
    const found = await archiveUnder(root);
    if (found) return found;
  }
  return address;
}
