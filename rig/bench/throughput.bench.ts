import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { textTable } from '../report/table.js';
import { PRESENT, type Timing, timed } from './sizes/contenders.js';
import { startInstantEndpoint } from './sizes/instant-endpoint.js';

// How a code-only run grows, from its start-up to a large batch. sizes/peer.ts sets it beside promptfoo.
const SIZES = process.argv.includes('--quick') ? [100] : [3000, 30_000];
const START_UPS = 5;

let requests = 0;
const endpoint = await startInstantEndpoint(() => requests++);

async function run(draws: number): Promise<Timing> {
  requests = 0;
  const what = ['run', 'simulations', '--task', 'groundwater', '--draws', `${draws}`, '--no-browser'];
  const where = ['--model', 'openai/instant', '--base-url', endpoint.baseUrl, '--concurrency', '16'];
  const timing = await timed(PRESENT, [...what, ...where]);
  if (requests !== draws) throw new Error(`${requests} requests came for ${draws} draws.`);
  return timing;
}

async function medianOf(measure: () => Promise<Timing>): Promise<Timing> {
  const timings: Timing[] = [];
  for (let turn = 0; turn < START_UPS; turn++) timings.push(await measure());
  return timings.sort((a, b) => a.seconds - b.seconds)[START_UPS >> 1] ?? measure();
}

function eachDraw({ seconds, folder }: Timing, draws: number): string[] {
  const blobs = join(folder, '.keepbench', 'blobs', 'sha256');
  const bytes = readdirSync(blobs).reduce((sum, name) => sum + statSync(join(blobs, name)).size, 0);
  return [`${((seconds * 1000) / draws).toFixed(2)} ms`, `${(bytes / draws / 1000).toFixed(0)} KB`];
}

const rows = [['case', 'time', 'peak', 'a draw', 'stored a draw']];

function addRow(name: string, timing: Timing, draws?: number): void {
  const each = draws ? eachDraw(timing, draws) : ['', ''];
  rows.push([name, `${timing.seconds.toFixed(2)} s`, `${timing.megabytes.toFixed(0)} MB`, ...each]);
  console.error(rows.at(-1)?.join('  '));
}

try {
  addRow('start (--version)', await medianOf(() => timed(PRESENT, ['--version'])));
  addRow('a run of 1 draw', await medianOf(() => run(1)));
  for (const draws of SIZES) addRow(`${draws} draws`, await run(draws), draws);
} finally {
  console.log(textTable(rows));
  await endpoint.close();
}
