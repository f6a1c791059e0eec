import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import { type Job, type Mount, type Sandbox, WORK } from './job.js';
import { MAX_PROCESSES } from './usage.js';

const REMOVE_TIMEOUT_MS = 30_000;
/** The limit counts threads, of which Node has a dozen. */
const MAX_THREADS = MAX_PROCESSES * 8;

const volume = ({ from, to, writable }: Mount): string[] => ['--volume', `${from}:${to}${writable ? '' : ':ro'}`];

function argumentsFor(job: Job, engine: string): string[] {
  const own: Mount[] = [
    { from: job.temp, to: '/tmp', writable: true },
    { from: job.copy, to: WORK, writable: true },
  ];
  const asUser =
    basename(engine) === 'podman' ? ['--userns=keep-id'] : ['--user', `${process.getuid?.()}:${process.getgid?.()}`];
  return [
    ...['--rm', '--init', '--interactive', '--read-only', '--cap-drop=ALL', '--security-opt=no-new-privileges'],
    ...asUser,
    ...(job.network ? [] : ['--network=none']),
    ...[`--memory=${job.memoryMb}m`, `--memory-swap=${job.memoryMb}m`, `--pids-limit=${MAX_THREADS}`],
    ...[...own, ...job.mounts].flatMap(volume),
    ...job.hidden.flatMap((folder) => ['--tmpfs', `${folder}:ro`]),
    ...['HOME=/tmp', ...Object.keys(job.secretEnv ?? {})].flatMap((variable) => ['--env', variable]),
    ...['--workdir', WORK, '--entrypoint='],
  ];
}

/** A container of `image` for each job, by docker or podman. */
export function container(engine: string, image: string): Sandbox {
  return {
    name: 'container',
    launch(job, shell) {
      const name = `keepbench-${randomUUID()}`;
      return {
        argv: [engine, 'run', '--name', name, ...argumentsFor(job, engine), image, ...shell],
        env: { ...process.env, ...job.secretEnv },
        stop: () =>
          new Promise((resolve) => {
            execFile(engine, ['rm', '--force', name], { timeout: REMOVE_TIMEOUT_MS }, () => resolve());
          }),
      };
    },
  };
}
