import { execFile } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { parseArgs, promisify } from 'node:util';
import pMap from 'p-map';
import { textTable } from '../report/table.js';
import { sum } from '../stats/tally.js';
import { killDuring, type Tally, VICTIMS, type Work } from './kills/harness.js';

// `npm run bench -- kills [--each 60] [--seed 1]`. The seed fixes the work and each kill's share of its length.
const { values } = parseArgs({
  options: {
    each: { type: 'string', default: '60' },
    seed: { type: 'string', default: '1' },
    only: { type: 'string' },
  },
});
const { each = '', seed = '', only } = values;

/** Each kind has a process of its own, so that the checks of one do not delay the kills of another. */
async function inOwnProcess(work: string): Promise<Tally & { work: string }> {
  const args = ['--import', 'tsx', fileURLToPath(import.meta.url), '--each', each, '--seed', seed, '--only', work];
  const { stdout } = await promisify(execFile)(process.execPath, args);
  console.error(`${work}: ${stdout.trim()}`);
  return { work, ...JSON.parse(stdout) };
}

if (only) console.log(JSON.stringify(await killDuring(only as Work, Number(each), { seed })));
else {
  const began = performance.now();
  const tallies = await pMap(Object.keys(VICTIMS).reverse(), inOwnProcess, { concurrency: availableParallelism() });
  const rows = tallies.reverse().map(({ work, inside, late, escaped }) => [work, inside, late, escaped].map(String));
  console.log(textTable([['work', 'killed inside it', 'killed after it', 'ended first'], ...rows]));
  const seconds = Math.round((performance.now() - began) / 1000);
  console.log(
    `${sum(tallies.map(({ inside }) => inside))} kills lost and doubled nothing, with seed ${seed}, in ${seconds} s.`,
  );
}
