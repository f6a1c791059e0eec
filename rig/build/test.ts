import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { accessSync, constants, mkdirSync, mkdtempSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import { packagePath } from '../package-files.js';
import { bundleTests } from './bundle-tests.js';
import { sourcesEndingIn } from './sources.js';
import { unfinishedFiles } from './test-claims.js';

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

// An interrupt ends the tests first, so that their scratch can be removed after them.
const interrupt = new AbortController();
for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => interrupt.abort());

function scratchIn(parent: string): string {
  mkdirSync(parent, { recursive: true });
  const folder = mkdtempSync(join(parent, 'keepbench-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return folder;
}

async function runTests(
  flags: string[],
  paths: string[],
  concurrency: number,
  env: NodeJS.ProcessEnv,
): Promise<number> {
  if (interrupt.signal.aborted) return 1;
  const runner = ['--test', '--test-reporter=spec', `--test-concurrency=${concurrency}`];
  const options = { stdio: 'inherit', env: { ...process.env, KEEPBENCH_TEST_BUILT: '1', ...env } } as const;
  const child = spawn(process.execPath, [...flags, ...runner, ...paths], options);
  interrupt.signal.addEventListener('abort', () => child.kill());
  await once(child, 'exit');
  return interrupt.signal.aborted ? 1 : (child.exitCode ?? 1);
}

async function runInLanes(count: number): Promise<number> {
  // Inside the project, where its packages resolve.
  const bundled = await bundleTests(files, scratchIn(packagePath('node_modules', '.cache')));
  const scratch = scratchIn(memoryTakesScratch() ? SHARED_MEMORY : tmpdir());
  const lanes = Array.from({ length: count }, (_, index) => join(scratch, `lane-${index}.mjs`));
  const program = `import { runLane } from ${JSON.stringify(bundled.lane)};
    await runLane(${JSON.stringify(bundled.files)}, ${JSON.stringify(scratch)});`;
  for (const lane of lanes) writeFileSync(lane, program);
  // These tests reach only loopback, and reading extra certificates triples the time that Node takes to start.
  const env = { NODE_EXTRA_CA_CERTS: undefined, TMPDIR: scratch, KEEPBENCH_TEST_NODE_FLAGS: COMMAND_FLAGS };
  const status = await runTests(['--enable-source-maps', ...LANE_FLAGS], lanes, count, env);
  const unfinished = unfinishedFiles(scratch, files);
  for (const line of unfinished) console.error(`✖ ${line}`);
  return unfinished.length > 0 ? 1 : status;
}

const cores = Math.min(availableParallelism(), 4);
// One lane more than there are cores, since some tests wait.
process.exitCode = wantServices
  ? await runTests(['--import', 'tsx'], files, cores, {})
  : await runInLanes(Math.min(cores + 1, files.length));
