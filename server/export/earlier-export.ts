import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { ARTIFACT_FOLDER, SITE_FOLDER } from '../../rig/publication/archive/addresses.js';
import { CONFIG_PATH, type SiteConfig, siteConfigSchema } from '../../rig/publication/archive/config.js';
import { LOG_PATHS } from '../../rig/publication/log/log.js';
import type { Publication } from '../../rig/publication/publication.js';
import { KeepbenchError } from '../../rig/records/errors.js';
import { nullIfAbsent } from './output-folder.js';

function parseConfig(bytes: Buffer | null): SiteConfig | null {
  try {
    return siteConfigSchema.parse(JSON.parse(String(bytes)));
  } catch {
    return null;
  }
}

/**
 * The settings of the export that is already in a folder; null if there is none. An export removes files, so it
 * refuses a folder that holds someone else's, or an archive that this store's log does not continue.
 */
export async function readEarlierExport(folder: string, publication: Publication): Promise<SiteConfig | null> {
  const read = (file: string): Promise<Buffer | null> => readFile(join(folder, SITE_FOLDER, file)).catch(nullIfAbsent);
  const config = parseConfig(await read(CONFIG_PATH));
  for (const name of config ? [] : [SITE_FOLDER, ARTIFACT_FOLDER]) {
    if ((await readdir(join(folder, name)).catch(nullIfAbsent))?.length) {
      const message = `${join(folder, name)} holds files that are not a keepbench export.`;
      throw new KeepbenchError('bad_input', message, 'Export to an empty folder, or move them away.');
    }
  }
  const before = String((await read(LOG_PATHS.entries)) ?? '');
  if (String(publication.logFiles.get(LOG_PATHS.entries) ?? '').startsWith(before)) return config;
  throw new KeepbenchError(
    'bad_input',
    `${folder} holds an archive that this store's log does not continue, and exporting would remove published pages.`,
    'Check --store, or export to another folder.',
  );
}
