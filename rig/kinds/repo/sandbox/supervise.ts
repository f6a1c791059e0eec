import { type ChildProcess, spawn } from 'node:child_process';
import { BrokenCheck, type Ending, type Job, type JobResult, type Sandbox } from './job.js';
import { BoundedLog, linesOf, withoutSecrets } from './log.js';
import { MAX_PROCESSES, usageOf } from './usage.js';

const WATCH_EVERY_MS = 250;
/** How long a stray process that escaped the kill may hold the output open. */
const DRAIN_MS = 2000;
/** In the shell's blocks, of 512 or 1,024 bytes. */
const LARGEST_FILE_BLOCKS = 2 * 1024 * 1024;

/** Printed before the command starts, so that a sandbox that fails is never taken for code that fails. */
const STARTED = 'keepbench: started\n';
const SCRIPT = `ulimit -c 0; ulimit -f ${LARGEST_FILE_BLOCKS} 2>/dev/null; printf '${STARTED}'; exec env "$@" 2>&1`;
const STEADY = { CI: 'true', NO_COLOR: '1', LANG: 'C.UTF-8', TZ: 'UTC', npm_config_update_notifier: 'false' };

/** How to end each job that is under way, since none may outlive this process. */
const running = new Set<() => void>();
process.on('exit', () => {
  for (const end of running) end();
});

function shellFor({ env, command }: Job): string[] {
  const settings = Object.entries({ ...STEADY, ...env }).map(([name, value]) => `${name}=${value}`);
  return [
    '/bin/sh',
    '-c',
    SCRIPT,
    'sh',
    ...settings,
    '/bin/sh',
    '-c',
    `PATH="$PWD/node_modules/.bin:$PATH"\n${command}`,
  ];
}

function kill(pid: number): void {
  try {
    process.kill(pid, 'SIGKILL');
  } catch {
    // It has ended already.
  }
}

/** Ends the child at the job's limits, and resolves with the limit that it met once it has gone. */
function enforceLimits(child: ChildProcess, root: number, job: Job): Promise<Ending | undefined> {
  let limit: Ending | undefined;
  const end = (): void => {
    for (const pid of [-root, ...usageOf(root).pids]) kill(pid);
  };
  const endAt = (how: 'time' | 'memory' | 'processes'): void => {
    limit ??= { how };
    end();
  };
  const clock = setTimeout(endAt, job.seconds * 1000, 'time');
  const watch = setInterval(() => {
    const { pids, memoryMb } = usageOf(root);
    if (memoryMb > job.memoryMb) endAt('memory');
    else if (pids.length > MAX_PROCESSES) endAt('processes');
  }, WATCH_EVERY_MS);
  job.signal?.addEventListener('abort', end);
  running.add(end);
  return new Promise((resolve) => {
    child.on('exit', () => {
      clearTimeout(clock);
      clearInterval(watch);
      job.signal?.removeEventListener('abort', end);
      running.delete(end);
      kill(-root);
      const drain = setTimeout(() => {
        for (const stream of child.stdio) stream?.destroy();
      }, DRAIN_MS);
      child.on('close', () => {
        clearTimeout(drain);
        resolve(limit);
      });
    });
  });
}

/** Runs a job to its end or its limit. Throws `BrokenCheck` when the fault is not the command's. */
export async function supervise(sandbox: Sandbox, job: Job): Promise<JobResult> {
  job.signal?.throwIfAborted();
  const { argv, env, cwd, stop } = sandbox.launch(job, shellFor(job));
  const [program = '', ...args] = argv;
  // A group of its own: Ctrl-C must not reach it, or an interrupted test would count as a failed one.
  const child = spawn(program, args, { env, cwd, detached: true });
  if (child.pid === undefined) {
    const error = await new Promise<Error>((resolve) => child.on('error', resolve));
    throw new BrokenCheck(`The sandbox did not start: ${error.message}.`);
  }
  const [output, complaints] = [new BoundedLog(), new BoundedLog()];
  child.stdout.on('data', (chunk: Buffer) => output.add(chunk));
  child.stderr.on('data', (chunk: Buffer) => complaints.add(chunk));
  child.stdin.on('error', () => {}).end(job.input);

  const limit = await enforceLimits(child, child.pid, job);
  if (limit || child.signalCode) await stop?.();
  job.signal?.throwIfAborted();
  const printed = output.bytes();
  if (String(printed.subarray(0, STARTED.length)) !== STARTED) {
    const said = linesOf(withoutSecrets(complaints.bytes())).at(-1) ?? 'it gave no reason';
    throw new BrokenCheck(`The sandbox did not start: ${said.replace(/\.$/, '')}.`);
  }
  // A sandbox passes on its command's signal as a status, so a signal here came from outside.
  if (!limit && child.signalCode && sandbox.name !== 'none') {
    throw new BrokenCheck(`The sandbox was ended by ${child.signalCode}.`);
  }
  const log = withoutSecrets(printed.subarray(STARTED.length));
  return { ending: limit ?? { how: 'exited', status: child.exitCode ?? 137 }, log };
}
