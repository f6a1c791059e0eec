import { spawnSync } from 'node:child_process';
import { basename } from 'node:path';
import { sourcesEndingIn } from '../build/sources.js';

// `npm run bench -- NAME [flags]` runs one benchmark, and `npm run bench` each in turn.
const SUFFIX = '.bench.ts';
const args = process.argv.slice(2);
const wanted = args[0]?.startsWith('-') ? undefined : args.shift();
const all = sourcesEndingIn(SUFFIX).map((path) => ({ path, name: basename(path, SUFFIX) }));
const chosen = all.filter(({ name }) => wanted === undefined || name === wanted);

if (chosen.length === 0) {
  console.error(`There is no benchmark "${wanted}". Choose from ${all.map(({ name }) => name).join(', ')}.`);
  process.exitCode = 2;
}
for (const { path, name } of chosen) {
  console.log(`\n# ${name}\n`);
  const env = { ...process.env, KEEPBENCH_TEST_BUILT: '1' };
  const { status } = spawnSync(process.execPath, ['--import', 'tsx', path, ...args], { stdio: 'inherit', env });
  if (status !== 0) process.exitCode = status ?? 1;
}
