import { grantedPaths, readOnly, searchPath, systemPaths } from './host-paths.js';
import { type Job, type Mount, type Sandbox, WORK } from './job.js';

const ISOLATION = ['--unshare-all', '--die-with-parent', '--new-session', '--cap-drop', 'ALL'];

const bind = ({ from, to, writable }: Mount): string[] => [writable ? '--bind' : '--ro-bind', from, to];

function argumentsFor(job: Job, toolchain: string[]): string[] {
  const own: Mount[] = ['/tmp', '/dev/shm'].map((to) => ({ from: job.temp, to, writable: true }));
  return [
    ...ISOLATION,
    ...(job.network ? ['--share-net'] : []),
    ...['--proc', '/proc', '--dev', '/dev'],
    ...[...own, ...readOnly(toolchain), { from: job.copy, to: WORK, writable: true }, ...job.mounts].flatMap(bind),
    ...job.hidden.flatMap((folder) => ['--tmpfs', folder, '--remount-ro', folder]),
    // These two are in memory, where no limit would count what is written.
    ...['--remount-ro', '/dev', '--remount-ro', '/', '--chdir', WORK],
  ];
}

/** A root that holds this machine's programs, the job's folders, and nothing else. */
export function bubblewrap(program: string): Sandbox {
  const toolchain = [...systemPaths(), ...grantedPaths('KEEPBENCH_SANDBOX_FILES')];
  return {
    name: 'bubblewrap',
    launch: (job, shell) => ({
      argv: [program, ...argumentsFor(job, toolchain), '--', ...shell],
      // bwrap itself starts with these, outside the sandbox, so a suite's variables are set by the shell inside.
      env: { PATH: searchPath(), HOME: '/tmp', ...job.secretEnv },
    }),
  };
}
