import { mkdirSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { withScratchFolder } from '../../../scratch-folder.js';
import type { Problem } from '../problem.js';
import { writeTree } from '../tree/disk.js';
import type { Tree } from '../tree/tree.js';
import { dependencyMounts, installedDependencies } from './dependencies.js';
import type { Job, JobResult, Sandbox } from './job.js';
import { supervise } from './supervise.js';

/** A copy of a repository on disk, with its dependencies, in which commands run. */
export interface Workspace {
  copy: string;
  /** Beside the copy, and out of the sandbox's sight. */
  scratch: string;
  run(command: string, extras?: Partial<Job>): Promise<JobResult>;
}

export async function withWorkspace<T>(
  problem: Pick<Problem, 'project' | 'manifests'>,
  tree: Tree,
  sandbox: Sandbox,
  use: (workspace: Workspace) => Promise<T>,
): Promise<T> {
  const { install, limits, env } = problem.project;
  const folders = install?.folders ?? [];
  const installed = await installedDependencies(problem, sandbox);
  return withScratchFolder('repo', (scratch) => {
    const copy = join(scratch, 'work');
    writeTree(tree, copy);
    for (const folder of folders) mkdirSync(join(copy, folder), { recursive: true });
    const mounts = installed ? dependencyMounts(installed, folders, join(scratch, 'caches')) : [];
    const run: Workspace['run'] = (command, extras = {}) =>
      supervise(sandbox, {
        command,
        copy,
        temp: mkdtempSync(join(scratch, 'tmp-')),
        hidden: [],
        network: false,
        seconds: limits.seconds,
        memoryMb: limits.memoryMb,
        ...extras,
        mounts: [...mounts, ...(extras.mounts ?? [])],
        env: { ...env, ...extras.env },
      });
    return use({ copy, scratch, run });
  });
}
