import { pMapIterable } from 'p-map';
import type { Publication } from '../../rig/audit/publication.js';
import type { Store } from '../../rig/store/store.js';
import type { Archive } from '../archive/archive.js';
import { publishedArchive } from '../archive/published.js';
import type { SiteConfig } from './config.js';
import { fileOf } from './match.js';
import { renderPath } from './render.js';
import { ROUTES } from './routes.js';

const RENDERS_AT_ONCE = 8;

export interface SiteFile {
  /** Its address under the site's root, such as `/runs`. */
  path: string;
  /** Its place in an export, such as `runs/index.html`. The live server answers there too. */
  file: string;
  type: string;
  content: Buffer;
}

async function* everyPath(archive: Archive): AsyncGenerator<string> {
  for (const route of ROUTES) yield* new Set((await route.paths?.(archive)) ?? []);
}

/** Every page, API file, picture and asset of an archive. Blobs, the log and bundles are not rendered, so not here. */
export function filesOfArchive(archive: Archive, config: SiteConfig): AsyncIterable<SiteFile> {
  const render = async (path: string): Promise<SiteFile> => {
    const rendered = await renderPath(archive, config, path);
    if (!rendered) throw new Error(`A route lists ${path}, but none renders it.`);
    return { path, file: fileOf(path), type: rendered.type, content: rendered.content };
  };
  return pMapIterable(everyPath(archive), render, { concurrency: RENDERS_AT_ONCE });
}

/** What a public site must hold, given its records and its `/site.json`. Only blobs are read from the store. */
export async function* siteFiles(store: Store, publication: Publication, config: SiteConfig): AsyncGenerator<SiteFile> {
  yield* filesOfArchive(await publishedArchive(store, publication), config);
}
