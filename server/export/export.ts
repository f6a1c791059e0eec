import { join, resolve } from 'node:path';
import { FIGURES } from '../../rig/boards/figures.js';
import { indexOf } from '../../rig/indexing/store-index.js';
import { VERSION } from '../../rig/package-files.js';
import { ARTIFACT_FOLDER, SITE_FOLDER } from '../../rig/publication/archive/addresses.js';
import { DEFAULT_TITLE, parseTitle, type SiteConfig } from '../../rig/publication/archive/config.js';
import { readPublication } from '../../rig/publication/read-publication.js';
import { refuseShortenedLog } from '../../rig/publication/refuse-shortened-log.js';
import { canonicalJson } from '../../rig/records/canonical.js';
import { codeOf, KeepbenchError, messageOf } from '../../rig/records/errors.js';
import { withFolderLock } from '../../rig/store/machine-lock.js';
import type { Store } from '../../rig/store/store.js';
import { publishedHoldings } from '../holdings/published.js';
import {
  DEFAULT_ARTIFACT_PORT,
  DEFAULT_HOST,
  DEFAULT_PORT,
  parseAddress,
  refuseSharedOrigin,
  urlOf,
} from '../http/addresses.js';
import { upgradeWarning } from '../site/upgrade-warning.js';
import { readEarlierExport } from './earlier-export.js';
import { Inputs } from './inputs.js';
import { recall, remember } from './memory.js';
import { OutputFolder } from './output-folder.js';
import { withOwnCopies } from './own-copies.js';
import { Parts } from './parts.js';
import { writeArchive } from './write-archive.js';

/** Each defaults to what the folder was last exported with. */
export interface ExportOptions {
  siteUrl?: string;
  artifactUrl?: string;
  title?: string;
  /** Told of a wait for another export, and of a log that holds more than this keepbench understands. By default, stderr is. */
  onWarning?: (message: string) => void;
}

export interface Exported {
  /** The root of each origin. */
  site: string;
  artifacts: string;
  siteUrl: string;
  artifactUrl: string;
  runs: number;
  written: number;
  unchanged: number;
  removed: number;
}

function configOf(options: ExportOptions, earlier: SiteConfig | null): SiteConfig {
  const { siteUrl = earlier?.siteUrl, artifactUrl = earlier?.artifactUrl, title = earlier?.title } = options;
  const config: SiteConfig = {
    tool: VERSION,
    mode: 'static',
    title: parseTitle(title ?? DEFAULT_TITLE),
    siteUrl: parseAddress('--site-url', siteUrl ?? urlOf(DEFAULT_HOST, DEFAULT_PORT)),
    artifactUrl: parseAddress('--artifact-url', artifactUrl ?? urlOf(DEFAULT_HOST, DEFAULT_ARTIFACT_PORT)),
  };
  refuseSharedOrigin(config.siteUrl, config.artifactUrl);
  return config;
}

async function exportAlone(source: Store, root: string, options: ExportOptions): Promise<Exported> {
  const { onWarning = console.warn } = options;
  const { location } = source.backend;
  const last = recall(root);
  const earlier = last?.store === location ? last : null;
  const output = new OutputFolder(root, earlier?.files ?? new Map());
  const store = withOwnCopies(source, output);
  await refuseShortenedLog(source);
  const publication = await readPublication(store);
  const config = configOf(options, readEarlierExport(root, publication, last?.config ?? null));
  const holdings = await publishedHoldings(store, publication, indexOf(source));

  // Any page may depend on these two without asking.
  const figures = FIGURES.in(publication.versions);
  const usable =
    earlier?.figures === figures && canonicalJson(earlier.config) === canonicalJson(config) ? earlier : null;
  const inputs = new Inputs(holdings, usable?.lasting ?? new Map());
  const parts = new Parts(inputs, output, usable?.parts ?? new Map());
  try {
    await writeArchive({ root, store, holdings, config, output, parts });
  } finally {
    output.close();
  }
  const made = { files: output.knownFiles(), parts: parts.kept, lasting: inputs.lasting };
  const failure = remember(root, { config, store: location, figures, ...made });
  if (failure)
    onWarning(`The next export will make every page again: ${failure}. KEEPBENCH_CACHE names another folder.`);
  const warning = upgradeWarning(publication);
  if (warning) onWarning(warning);
  const { siteUrl, artifactUrl } = config;
  const folders = { site: join(root, SITE_FOLDER), artifacts: join(root, ARTIFACT_FOLDER) };
  return { ...folders, siteUrl, artifactUrl, runs: holdings.runs.length, ...output.counts };
}

/** Writes the published archive as static files, one folder for each origin, making only what has changed. */
export async function exportArchive(store: Store, folder: string, options: ExportOptions = {}): Promise<Exported> {
  const root = resolve(folder);
  const sayWaiting = (): void => (options.onWarning ?? console.warn)(`Waiting for another export to ${root}.`);
  try {
    // The log is read only under the lock, so the export that comes last has the newest.
    return await withFolderLock(root, () => exportAlone(store, root, options), sayWaiting);
  } catch (error) {
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    const full = codeOf(error) === 'ENOSPC';
    const fix = full
      ? 'Free some space and export again; it goes on where it stopped.'
      : 'Give a folder that you can write to.';
    throw new KeepbenchError(
      full ? 'store_failed' : 'bad_input',
      `Cannot export to ${root}: ${messageOf(error)}.`,
      fix,
    );
  }
}
