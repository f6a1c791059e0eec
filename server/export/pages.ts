import { SITE_FOLDER } from '../../rig/publication/archive/addresses.js';
import type { SiteConfig } from '../../rig/publication/archive/config.js';
import type { Holdings } from '../holdings/holdings.js';
import { everyPath, renderFile } from '../site/site-files.js';
import type { Parts, Put } from './parts.js';

const IDS = /[0-9a-f]{64}/g;

/**
 * Pages whose paths name the same draw, run or pair of runs are a part. The grouping bears only on speed. Those that
 * name none are of the whole site, and come last, after all that they link to.
 */
export async function writePages(parts: Parts, whole: Holdings, config: SiteConfig, put: Put): Promise<void> {
  const groups = new Map<string, string[]>();
  const ofWholeSite: string[] = [];
  for await (const { path } of everyPath(whole)) {
    const ids = path.match(IDS)?.join();
    if (!ids) ofWholeSite.push(path);
    else if (!groups.get(ids)?.push(path)) groups.set(ids, [path]);
  }
  const write = async (paths: string[], holdings: Holdings, put: Put): Promise<void> => {
    for (const path of paths) {
      const { file, content } = await renderFile(holdings, config, { path });
      await put(`${SITE_FOLDER}/${file}`, content);
    }
  };
  const isOfRun = (ids: string): number => Number(whole.run(ids.slice(0, 64)) !== undefined);
  for (const [, paths] of [...groups].sort(([a], [b]) => isOfRun(a) - isOfRun(b))) {
    await parts.update(paths.join(' '), (holdings, put) => write(paths, holdings, put));
  }
  await write(ofWholeSite, whole, put);
}
