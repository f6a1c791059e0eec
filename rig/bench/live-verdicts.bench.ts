// Do pages get the same live verdict twice?
// Usage: live-verdicts [FOLDER] [--count N] [--skip N] [--matching REGEX] [--once] [--pictures DIR] [--quick]
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import pMap from 'p-map';
import { measureLive } from '../kinds/simulation/live/measure.js';
import { LIVE_CHECKS } from '../kinds/simulation/live/names.js';
import type { Measure } from '../records/score.js';
import { textTable } from '../report/table.js';
import { memoryBackend } from '../store/memory.js';
import { Store } from '../store/store.js';
import { pagesFolder, type SamplePage, samplePages, startBrowser } from './real-pages.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    count: { type: 'string', default: '100' },
    skip: { type: 'string', default: '0' },
    matching: { type: 'string', default: '' },
    pictures: { type: 'string' },
    once: { type: 'boolean' },
    quick: { type: 'boolean' },
  },
});

function verdictOf(measure: Measure): string {
  return measure.state === 'scored' ? measure.checks.map(({ points }) => points).join('') : measure.state;
}

const folder = pagesFolder(positionals[0]);
const skip = Number(values.skip);
const count = values.quick ? 4 : Number(values.count);
const pages = (await samplePages(folder, skip + count, new RegExp(values.matching))).slice(skip);
const browser = await startBrowser();
const store = new Store(memoryBackend());
const verdicts: string[] = [];
let sameVerdict = 0;
let samePictures = 0;

async function probeTwice({ path, view }: SamplePage, index: number): Promise<void> {
  const started = performance.now();
  const first = await measureLive({ browser, store, view, seed: path });
  const seconds = ((performance.now() - started) / 1000).toFixed(1);
  const second = values.once ? first : await measureLive({ browser, store, view, seed: path });
  const [verdict, again] = [verdictOf(first.measure), verdictOf(second.measure)];
  verdicts.push(verdict);
  if (verdict === again) sameVerdict++;
  if (first.files.filmstrip === second.files.filmstrip) samePictures++;
  const pictures = first.files.filmstrip === second.files.filmstrip ? 'same' : 'other';
  console.error(`${index} ${verdict} ${again} ${pictures} ${seconds} s ${path}`);

  if (!values.pictures) return;
  mkdirSync(values.pictures, { recursive: true });
  writeFileSync(join(values.pictures, `${index}.json`), JSON.stringify({ path, ...first.measure }, null, 2));
  if (first.files.filmstrip)
    writeFileSync(join(values.pictures, `${index}.png`), await store.getBlob(first.files.filmstrip));
}

await pMap(pages, (page, index) => probeTwice(page, skip + index), { concurrency: 2 });
await browser.close();

const share = (part: number): string => `${part} of ${pages.length}`;
const passing = LIVE_CHECKS.map((id, at) => [
  `pass ${id}`,
  share(verdicts.filter((verdict) => verdict[at] === '1').length),
]);
const repeated = [
  ['same verdict twice', share(sameVerdict)],
  ['same filmstrip twice', share(samePictures)],
];
const unscored = ['unscored', share(verdicts.filter((verdict) => verdict === 'check_failed').length)];
console.log(textTable([['Pages that', `in ${folder}`], ...passing, unscored, ...(values.once ? [] : repeated)]));
