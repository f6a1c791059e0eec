import { existsSync, lstatSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { KeepbenchError } from '../../records/errors.js';
import { openStore } from '../../store/open.js';
import { BLOB_PREFIX } from '../../store/store.js';
import { HEADS_PREFIX } from '../log/heads.js';
import { LOG_PATHS } from '../log/log.js';
import { ARTIFACT_FOLDER, SITE_FOLDER } from './addresses.js';
import type { Archive } from './archive.js';
import { folderArchive } from './folder.js';
import { storeArchive } from './store.js';

/** Opens a URL, an export's folder, a store (a folder or `s3://`), or a bundle. */
export async function openArchive(location: string): Promise<Archive> {
  if (isUrl(location)) return openUrl(location);
  if (/^s3:\/\//i.test(location)) return storeArchive(await openStore(location));
  if (!existsSync(location)) {
    throw new KeepbenchError(
      'not_found',
      `There is no folder or file ${location}.`,
      "Give a URL that starts with http:// or https://, an export's or a mirror's folder, or a bundle.",
    );
  }
  if (!statSync(location).isDirectory()) return (await import('./tar.js')).tarArchive(location);

  const holds = (...path: string[]): boolean => existsSync(join(location, ...path));
  const site = holds(SITE_FOLDER, BLOB_PREFIX) ? ownFolder(location, SITE_FOLDER) : null;
  const folder = await folderArchive(site ?? location);
  // Pages are checked unless the folder plainly has none: a stray `log/heads` must not switch that off.
  const isStore = holds(HEADS_PREFIX) && ![SITE_FOLDER, LOG_PATHS.checkpoint, 'index.html'].some((path) => holds(path));
  return isStore ? storeArchive(await openStore(folder.location), folder.get) : folder;
}

/**
 * The files of the artifact origin: where the user says, or else beside the site in an export's folder. The address
 * that the archive itself gives is never used, since that would let it steer a request.
 */
export async function openArtifactOrigin(archiveAt: string, given: string | undefined): Promise<Archive | null> {
  if (given !== undefined && isUrl(given)) {
    const { rootOfUrl, webArchive } = await import('./web.js');
    return webArchive(rootOfUrl(given));
  }
  if (given !== undefined && !existsSync(given)) {
    throw new KeepbenchError('not_found', `There is no folder ${given}.`, 'Give --artifacts a URL or a folder.');
  }
  const folder = given ?? ownFolder(archiveAt, ARTIFACT_FOLDER);
  return folder ? folderArchive(folder) : null;
}

/** Null for a link, which could lead out of the export. */
function ownFolder(parent: string, name: string): string | null {
  const folder = join(parent, name);
  return existsSync(folder) && lstatSync(folder).isDirectory() ? folder : null;
}

function isUrl(location: string): boolean {
  return /^https?:\/\//i.test(location);
}

async function openUrl(address: string): Promise<Archive> {
  const { rootOfUrl, webArchive } = await import('./web.js');
  const { locateArchive } = await import('./locate.js');
  return webArchive(await locateArchive(rootOfUrl(address)));
}
