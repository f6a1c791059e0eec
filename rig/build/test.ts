import { spawnSync } from 'node:child_process';
import { availableParallelism } from 'node:os';
import { sourcesEndingIn } from './sources.js';

// Node 20's runner takes no globs, so the files are listed here. Other arguments narrow the list by path.
const args = process.argv.slice(2);
const wantServices = args.includes('--services');
const filters = args.filter((arg) => !arg.startsWith('--'));
const files = sourcesEndingIn('.test.ts')
  .filter((path) => path.endsWith('.services.test.ts') === wantServices)
  .filter((path) => filters.length === 0 || filters.some((filter) => path.includes(filter)));

if (files.length === 0) throw new Error(`No test file matches ${filters.join(' ')}.`);
const concurrency = `--test-concurrency=${Math.min(availableParallelism(), 4)}`;
const { status } = spawnSync(
  process.execPath,
  ['--import', 'tsx', '--test', '--test-reporter=spec', concurrency, ...files],
  { stdio: 'inherit', env: { ...process.env, KEEPBENCH_TEST_BUILT: '1' } },
);
process.exitCode = status ?? 1;
