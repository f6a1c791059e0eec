import { existsSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { isWithin, searchPath } from './host-paths.js';
import { type Job, type Sandbox, WORK } from './job.js';

/** With no mounts to be had, the copy gets links to its dependencies. */
function linkDependencies({ mounts, copy }: Job): void {
  for (const { from, to, writable } of mounts) {
    const place = join(copy, to.slice(WORK.length));
    if (writable || !isWithin(to, WORK) || existsSync(join(place, '.cache'))) continue;
    rmSync(place, { recursive: true, force: true });
    symlinkSync(from, place);
  }
}

/** Keeps the limits and the clean environment, and nothing else. */
export const noSandbox: Sandbox = {
  name: 'none',
  launch(job, shell) {
    linkDependencies(job);
    return {
      argv: shell,
      cwd: job.copy,
      env: { PATH: searchPath(), HOME: job.temp, TMPDIR: job.temp, ...job.secretEnv },
    };
  },
};
