import * as z from 'zod';
import type { Archive } from '../../publication/archive/archive.js';
import { KeepbenchError } from '../../records/errors.js';
import { type Hash, isHash } from '../../records/hash.js';

/** A draw whose artifact readers can run. */
export interface Specimen {
  draw: Hash;
  artifact: Hash;
}

const MOST_LISTS = 200;
const LARGEST_LIST = 16 * 2 ** 20;

const hash = z.string().refine(isHash);
const listSchema = z.object({
  pages: z.number(),
  runs: z.array(z.object({ run: hash })).default([]),
  draws: z.array(z.object({ id: hash, artifact: hash.nullable(), viewUrl: z.string().nullable() })).default([]),
});
type List = z.infer<typeof listSchema>;

async function readList(site: Archive, path: string): Promise<List> {
  const bytes = await site.get(path, LARGEST_LIST);
  try {
    return listSchema.parse(JSON.parse(String(bytes)));
  } catch {
    throw new KeepbenchError('corrupt', `${site.location}${path} is missing or malformed.`, 'Serve /api/ in full.');
  }
}

/** Paths are made from hashes alone, so no address in a list is ever followed. */
export async function findSpecimen(site: Archive): Promise<Specimen | null> {
  let listsRead = 0;
  async function* pagesOf(list: string): AsyncGenerator<List> {
    for (let page = 1, pages = 1; page <= pages && listsRead++ < MOST_LISTS; page++) {
      const content = await readList(site, page === 1 ? `${list}.json` : `${list}/page/${page}.json`);
      pages = content.pages;
      yield content;
    }
  }

  for await (const { runs } of pagesOf('api/runs')) {
    for (const { run } of runs) {
      for await (const { draws } of pagesOf(`api/runs/${run}/draws`)) {
        const shown = draws.find(({ viewUrl }) => viewUrl !== null);
        if (shown?.artifact) return { draw: shown.id, artifact: shown.artifact };
      }
    }
  }
  return null;
}
