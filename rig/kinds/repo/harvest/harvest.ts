import { realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { KeepbenchError, messageOf } from '../../../records/errors.js';
import { sha256 } from '../../../records/hash.js';
import type { Project } from '../project.js';
import { chooseSandbox, NO_SANDBOX_WARNING } from '../sandbox/choose.js';
import { installedDependencies } from '../sandbox/dependencies.js';
import { isWithin } from '../sandbox/host-paths.js';
import { MAX_TREE_BYTES } from '../tree/tree.js';
import { type Candidate, candidateOf, SKIP_REASONS, type Skip } from './candidate.js';
import { describe } from './describe.js';
import { guessProject, manifestsOf, type ProjectChoices } from './guess-project.js';
import { type Commit, readCommits, readTree } from './history.js';
import { SuiteFolder } from './suite-folder.js';
import { vet } from './vet.js';

export interface HarvestOptions extends ProjectChoices {
  out?: string;
  ref: string;
  maxTasks: number;
  maxCommits: number;
  maxLines: number;
  runs: number;
  showTests?: boolean;
  unsandboxed: boolean;
  onProgress(line: string): void;
}

export interface Harvest {
  /** Null when no commit made a task, and nothing was written. */
  suite: string | null;
  project: Project;
  tasks: { id: string; commit: string; title: string; tags: string[] }[];
  skipped: (Skip & { commit: string; title: string; why: string })[];
}

/** In the current folder, or beside the repository if that would be inside it. */
function defaultFolder(repo: string, name: string): string {
  return isWithin(process.cwd(), repo) ? join(dirname(repo), name) : name;
}

/** Turns the newest commits whose tests fail before and pass after into a suite. The repository is only read. */
export async function harvest(repo: string, options: HarvestOptions): Promise<Harvest> {
  const { onProgress, unsandboxed, maxLines } = options;
  const commits = await readCommits(repo, options.ref, options.maxCommits);
  const name = `${basename(realpathSync(repo)).replace(/\.git$/, '') || 'repo'}-tasks`;
  const out = options.out ?? defaultFolder(realpathSync(repo), name);
  const folder = new SuiteFolder(out, name);
  const newest = await readTree(repo, commits[0]?.id ?? options.ref);
  if (!newest) {
    throw new KeepbenchError(
      'over_limit',
      `${repo} holds over ${MAX_TREE_BYTES} bytes.`,
      'Harvest one of its folders.',
    );
  }
  const source = { repo, project: guessProject(newest, options), manifests: manifestsOf(newest), maxLines };
  const { project } = source;
  const sandbox = await chooseSandbox(project.image, unsandboxed);
  if (unsandboxed) onProgress(NO_SANDBOX_WARNING);
  if (project.install) onProgress(`Dependencies, installed once: ${project.install.command}`);
  await installedDependencies(source, sandbox);
  onProgress(`Testing commits with: ${[project.build, project.test].filter(Boolean).join(', then ')}`);

  const seen = new Set<string>();
  const examine = async (commit: Commit): Promise<Candidate | Skip> => {
    const candidate = await candidateOf(commit, source);
    if ('reason' in candidate) return candidate;
    if (seen.has(sha256(candidate.realDiff))) return { reason: 'duplicate' };
    return (await vet(candidate.problem, sandbox, options.runs)) ?? candidate;
  };
  const result: Harvest = { suite: null, project, tasks: [], skipped: [] };
  for (const commit of commits) {
    if (result.tasks.length >= options.maxTasks) break;
    const found = await examine(commit).catch((error): Skip => ({ reason: 'check_failed', detail: messageOf(error) }));
    if ('reason' in found) {
      const why = [SKIP_REASONS[found.reason], found.detail].filter(Boolean).join(': ');
      result.skipped.push({ commit: commit.id, title: commit.message.split('\n')[0] ?? '', ...found, why });
      if (['fails_after', 'flaky', 'check_failed'].includes(found.reason))
        onProgress(`Skipped ${commit.id.slice(0, 8)}: ${why}`);
      continue;
    }
    const description = describe(found, options.showTests ?? false);
    folder.add(found, description);
    seen.add(sha256(found.realDiff));
    result.tasks.push({ id: description.id, commit: commit.id, title: description.title, tags: description.tags });
    onProgress(`Task ${result.tasks.length}: ${description.id}`);
  }
  if (result.tasks.length === 0) return result;
  folder.write(
    'skipped.txt',
    result.skipped.map(({ commit, title, why }) => `${commit} ${title}\n  ${why}\n`).join(''),
  );
  return { ...result, suite: out };
}
