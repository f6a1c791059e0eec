import { textTable } from '../../report/table.js';
import { type Random, seededRandom } from '../../stats/random.js';
import { type BenchArchive, MODELS, TASKS } from './archive.js';
import type { Served } from './serve.js';

const GALLERY_PAGE = 24;

/** Each visit picks another draw, page or filter, so that one warm address cannot stand in for the rest. */
const PAGES: Record<string, (archive: BenchArchive, random: Random) => string> = {
  leaderboard: () => '/',
  runs: () => '/runs',
  run: ({ largestRun }) => `/runs/${largestRun}`,
  gallery: ({ draws }, random) => `/gallery/page/${1 + Math.floor((random.next() * draws) / GALLERY_PAGE)}`,
  'gallery, filtered and sorted': (_, random) =>
    `/gallery?model=${random.pick(MODELS)}&task=${random.pick(TASKS)}&sort=${random.pick(['-code', 'tokens'])}`,
  'gallery, by outcome': (_, random) =>
    `/gallery?task=${random.pick(TASKS)}&outcome=${random.pick(['passed', 'failed'])}`,
  draw: ({ sample }, random) => `/draws/${random.pick(sample)}`,
  embed: ({ sample }, random) => `/embed/${random.pick(sample)}`,
  'API, 100 draws': ({ largestRun }, random) => `/api/runs/${largestRun}/draws/page/${random.pick([2, 3, 4])}.json`,
};

async function milliseconds(url: string): Promise<number> {
  const start = performance.now();
  const response = await fetch(url);
  await response.arrayBuffer();
  if (response.status !== 200) throw new Error(`${url} gave ${response.status}.`);
  return performance.now() - start;
}

const median = (times: number[]): number => times.toSorted((a, b) => a - b)[times.length >> 1] ?? Number.NaN;

/** The two servers are asked in turn, so that a busy moment falls on both. Gives the table and the worst ratio. */
export async function comparePages(
  small: Served,
  large: Served,
  visits: number,
): Promise<{ table: string; worst: number }> {
  const [few, many] = [small, large].map(({ archive }) => archive.draws);
  const rows = [['page', `ms at ${few}`, `ms at ${many}`, 'ratio', `slowest at ${many}`]];
  let worst = 0;
  for (const [name, pathIn] of Object.entries(PAGES)) {
    const random = seededRandom(name);
    const times: [number[], number[]] = [[], []];
    for (let visit = 0; visit < visits; visit++) {
      times[0].push(await milliseconds(small.siteUrl + pathIn(small.archive, random)));
      times[1].push(await milliseconds(large.siteUrl + pathIn(large.archive, random)));
    }
    const ratio = median(times[1]) / median(times[0]);
    worst = Math.max(worst, ratio);
    rows.push([
      name,
      ...[median(times[0]), median(times[1]), ratio, Math.max(...times[1])].map((value) => value.toFixed(2)),
    ]);
  }
  return { table: textTable(rows), worst };
}
