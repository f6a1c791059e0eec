import { spawnSync } from 'node:child_process';
import { basename } from 'node:path';
import { sourcesEndingIn } from '../build/sources.js';

// `npm run bench -- NAME [flags]` runs one benchmark. With no name, it is the table of real sizes.
const SUFFIX = '.bench.ts';
const args = process.argv.slice(2);
const wanted = (args[0]?.startsWith('-') ? undefined : args.shift()) ?? 'sizes';
const all = new Map(sourcesEndingIn(SUFFIX).map((path) => [basename(path, SUFFIX), path]));
const path = all.get(wanted);

if (path) {
  const env = { ...process.env, KEEPBENCH_TEST_BUILT: '1' };
  const { status } = spawnSync(process.execPath, ['--import', 'tsx', path, ...args], { stdio: 'inherit', env });
  process.exitCode = status ?? 1;
} else {
  console.error(`There is no benchmark "${wanted}". Choose from ${[...all.keys()].join(', ')}.`);
  process.exitCode = 2;
}
