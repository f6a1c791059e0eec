import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ARTIFACT_FOLDER, SITE_FOLDER } from '../../rig/publication/archive/addresses.js';
import { CONFIG_PATH, type SiteConfig, siteConfigSchema } from '../../rig/publication/archive/config.js';
import { LOG_PATHS } from '../../rig/publication/log/log.js';
import type { Publication } from '../../rig/publication/publication.js';
import { KeepbenchError } from '../../rig/records/errors.js';
import { BLOB_PREFIX } from '../../rig/store/store.js';
import { plainFileAt } from './file-state.js';
import { entriesOf } from './survey.js';

/** What file managers, git and static hosts put in a folder that is otherwise empty. */
const CLUTTER = /^(\..*|thumbs\.db|ehthumbs\.db|desktop\.ini|icon\r|__macosx|@eadir|lost\+found|cname)$/is;

function read(root: string, file: string): string {
  const path = join(root, SITE_FOLDER, file);
  return plainFileAt(path) ? readFileSync(path, 'utf8') : '';
}

function parseConfig(text: string): SiteConfig | null {
  try {
    return siteConfigSchema.parse(JSON.parse(text));
  } catch {
    return null;
  }
}

function holdsFiles(folder: string): boolean {
  return entriesOf(folder).some(
    (entry) => !CLUTTER.test(entry.name) && (!entry.isDirectory() || holdsFiles(join(folder, entry.name))),
  );
}

/** An export removes files, so it refuses an archive with an entry that this log lacks. A mangled list is only mended. */
export function refuseOtherLog(root: string, { logFiles }: Publication): void {
  const idsIn = (list: string): string[] => list.match(/[0-9a-f]{64}/g) ?? [];
  const ours = new Set(idsIn(String(logFiles.get(LOG_PATHS.entries) ?? '')));
  const isForeign = (id: string): boolean => !ours.has(id) && existsSync(join(root, SITE_FOLDER, BLOB_PREFIX, id));
  if (!idsIn(read(root, LOG_PATHS.entries)).some(isForeign)) return;
  throw new KeepbenchError(
    'bad_input',
    `${root} holds an archive that this store's log does not continue, and exporting would remove published pages.`,
    'Check --store. If it is the right one, `keepbench verify` says whether it has lost part of its log. If not, export to another folder.',
  );
}

/** The settings of the export that is already in a folder; null if there is none. Someone else's files are refused. */
export function readEarlierExport(root: string, publication: Publication, last: SiteConfig | null): SiteConfig | null {
  refuseOtherLog(root, publication);
  const config = parseConfig(read(root, CONFIG_PATH));
  if (config) return config;
  // It is this archive, and has lost its settings.
  if (read(root, LOG_PATHS.key).trim() === publication.key) return last;
  for (const folder of [SITE_FOLDER, ARTIFACT_FOLDER].map((name) => join(root, name)).filter(holdsFiles)) {
    const message = `${folder} holds files that are not a keepbench export.`;
    throw new KeepbenchError('bad_input', message, 'Export to an empty folder, or move them away.');
  }
  return null;
}
