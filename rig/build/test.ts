import { spawnSync } from 'node:child_process';
import { accessSync, constants, mkdtempSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { bundleTests } from './bundle-tests.js';
import { sourcesEndingIn } from './sources.js';

// Node 20's runner takes no globs, so the files are listed here. Other arguments narrow the list by path.
const args = process.argv.slice(2);
const wantServices = args.includes('--services');
const filters = args.filter((arg) => !arg.startsWith('--'));
const files = sourcesEndingIn('.test.ts')
  .filter((path) => path.endsWith('.services.test.ts') === wantServices)
  .filter((path) => filters.length === 0 || filters.some((filter) => path.includes(filter)));
if (files.length === 0) throw new Error(`No test file matches ${filters.join(' ')}.`);

const SHARED_MEMORY = '/dev/shm';
const ROOM_NEEDED = 4 * 2 ** 30;
/** Garbage is collected seldom, and on no other thread, since the lanes keep every core busy. */
const LANE_FLAGS = [
  '--single-threaded-gc',
  '--min-semi-space-size=64',
  '--max-semi-space-size=64',
  '--initial-old-space-size=400',
];
/** A command in these tests ends before optimising its code would pay. */
const COMMAND_FLAGS = '--no-opt --liftoff-only --single-threaded-gc --min-semi-space-size=16';

/** Tests write a great many small files, and run a few of them. */
function memoryTakesScratch(): boolean {
  const trial = join(SHARED_MEMORY, `keepbench-trial-${process.pid}`);
  try {
    writeFileSync(trial, '', { mode: 0o700 });
    accessSync(trial, constants.X_OK);
    const { bavail, bsize } = statfsSync(SHARED_MEMORY);
    return bavail * bsize >= ROOM_NEEDED;
  } catch {
    return false;
  } finally {
    rmSync(trial, { force: true });
  }
}

function runTests(flags: string[], paths: string[], concurrency: number, env: NodeJS.ProcessEnv): number {
  const runner = ['--test', '--test-reporter=spec', `--test-concurrency=${concurrency}`];
  const options = { stdio: 'inherit', env: { ...process.env, KEEPBENCH_TEST_BUILT: '1', ...env } } as const;
  return spawnSync(process.execPath, [...flags, ...runner, ...paths], options).status ?? 1;
}

async function runInLanes(count: number): Promise<number> {
  const bundled = await bundleTests(files);
  const scratch = mkdtempSync(join(memoryTakesScratch() ? SHARED_MEMORY : tmpdir(), 'keepbench-'));
  try {
    const lanes = Array.from({ length: count }, (_, index) => join(scratch, `lane-${index}.mjs`));
    const program = `import { runLane } from ${JSON.stringify(bundled.lane)};
      await runLane(${JSON.stringify(bundled.files)}, ${JSON.stringify(scratch)});`;
    for (const lane of lanes) writeFileSync(lane, program);
    // These tests reach only loopback, and reading extra certificates triples the time that Node takes to start.
    const env = { NODE_EXTRA_CA_CERTS: undefined, TMPDIR: scratch, KEEPBENCH_TEST_NODE_FLAGS: COMMAND_FLAGS };
    return runTests(['--enable-source-maps', ...LANE_FLAGS], lanes, count, env);
  } finally {
    for (const folder of [scratch, bundled.folder]) rmSync(folder, { recursive: true, force: true });
  }
}

const cores = Math.min(availableParallelism(), 4);
// One lane more than there are cores, since some tests wait.
process.exitCode = wantServices
  ? runTests(['--import', 'tsx'], files, cores, {})
  : await runInLanes(Math.min(cores + 1, files.length));
