import { pMapIterable } from 'p-map';
import type { SiteConfig } from '../../rig/publication/archive/config.js';
import { fileOf } from '../../rig/publication/archive/paths.js';
import type { Publication } from '../../rig/publication/publication.js';
import type { Store } from '../../rig/store/store.js';
import type { Holdings } from '../holdings/holdings.js';
import { publishedHoldings } from '../holdings/published.js';
import { renderPath } from './render.js';
import { ROUTES } from './routes.js';

const RENDERS_AT_ONCE = 8;

export interface SiteFile {
  /** Its address under the site's root, such as `/runs`. */
  path: string;
  /** Its place in an export, such as `runs/index.html`. The live server answers there too. */
  file: string;
  type: string;
  /** The first release to export it, if not the first of all. */
  since?: string;
  content: Buffer;
}

type Listed = Pick<SiteFile, 'path' | 'since'>;

export async function* everyPath(holdings: Holdings): AsyncGenerator<Listed> {
  const seen = new Set<string>();
  for (const { paths, since } of ROUTES) {
    for await (const path of (await paths?.(holdings)) ?? []) {
      if (!seen.has(path)) yield { path, since };
      seen.add(path);
    }
  }
}

export async function renderFile(holdings: Holdings, config: SiteConfig, { path, since }: Listed): Promise<SiteFile> {
  const rendered = await renderPath(holdings, config, path);
  if (!rendered) throw new Error(`A route lists ${path}, but none renders it.`);
  return { path, since, file: fileOf(path), type: rendered.type, content: rendered.content };
}

/** Every page, API file, picture and asset of a site. Blobs, the log and bundles are not rendered, so not here. */
export function filesOfHoldings(holdings: Holdings, config: SiteConfig): AsyncIterable<SiteFile> {
  const render = (listed: Listed): Promise<SiteFile> => renderFile(holdings, config, listed);
  return pMapIterable(everyPath(holdings), render, { concurrency: RENDERS_AT_ONCE });
}

/** What a public site must hold, given its records and its `/site.json`. Only blobs are read from the store. */
export async function* siteFiles(store: Store, publication: Publication, config: SiteConfig): AsyncGenerator<SiteFile> {
  yield* filesOfHoldings(await publishedHoldings(store, publication), config);
}
