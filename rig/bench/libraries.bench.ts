// Do pages that load three.js from a CDN render with no network?
// Usage: libraries FOLDER [--quick]
import { parseArgs } from 'node:util';
import pMap from 'p-map';
import { ask } from '../kinds/simulation/live/inspection.js';
import { insideMask, showsSomething } from '../kinds/simulation/live/masks.js';
import { textTable } from '../report/table.js';
import { pagesFolder, type SamplePage, samplePages, startBrowser } from './real-pages.js';

const { values, positionals } = parseArgs({ allowPositionals: true, options: { quick: { type: 'boolean' } } });

const folder = pagesFolder(positionals[0]);
const pages = await samplePages(folder, values.quick ? 4 : Number.POSITIVE_INFINITY, /https?:\/\/[^"'\s]*three/);
const browser = await startBrowser();

async function outcomeOf({ view }: SamplePage): Promise<[outcome: string, detail?: string]> {
  if (Object.keys(view.links.unresolved).length > 0) return ['name a path or version that does not exist'];
  return browser.visit(view, { seed: '' }, async (page) => {
    await page.step(2);
    const { stages } = await ask(page, 'layout');
    await ask(page, 'showOnlyStages', true);
    const picture = await page.picture();
    const { errors, failedScripts, blocked } = page.log;
    if (failedScripts.length > 0) return ['name a script that is not pinned', blocked.join(' ')];
    if (stages.some((stage) => showsSomething(picture, insideMask(stage)))) return ['render'];
    return errors[0]
      ? ['load their libraries, then throw', errors[0].text]
      : ['load their libraries, and show nothing yet'];
  });
}

const counts = new Map<string, number>();
async function tally(page: SamplePage): Promise<void> {
  const [outcome, detail] = await outcomeOf(page).catch((error): [string, string] => ['did not finish', String(error)]);
  counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
  console.error(`${page.path}: ${outcome}: ${detail ?? ''}`);
}

await pMap(pages, tally, { concurrency: 2 });
await browser.close();
console.log(
  textTable([
    ['Pages that', `of ${pages.length} in ${folder}`],
    ...[...counts].map(([outcome, count]) => [outcome, String(count)]),
  ]),
);
