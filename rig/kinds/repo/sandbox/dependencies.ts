// Dependencies are installed once for each set of manifests, before any generated code exists, and shared read-only.
import { existsSync, lstatSync, mkdirSync, mkdtempSync, realpathSync, renameSync } from 'node:fs';
import { basename, join } from 'node:path';
import { KeepbenchError } from '../../../records/errors.js';
import { sha256 } from '../../../records/hash.js';
import { removeFolder, withScratchFolder } from '../../../scratch-folder.js';
import { xdgFolder } from '../../../user-files/xdg-folder.js';
import type { Problem } from '../problem.js';
import { writeTree } from '../tree/disk.js';
import { packTree } from '../tree/pack.js';
import { grantedPaths, grantedVariables, networkAccess, readOnly, variables } from './host-paths.js';
import { endingText, type Mount, type Sandbox, succeeded, WORK } from './job.js';
import { linesOf } from './log.js';
import { supervise } from './supervise.js';

const INSTALL_SECONDS = 1800;
const LINES_SHOWN = 8;
const REGISTRIES = ['npm_config_registry', 'NPM_CONFIG_REGISTRY', 'PIP_INDEX_URL', 'GOPROXY'];
/** Tools write to these folders of node_modules, so each job gets empty ones of its own. */
const TOOL_CACHES = ['.cache', '.tmp', '.vite', '.vite-temp'];

type Needs = Pick<Problem, 'project' | 'manifests'>;

const installing = new Map<string, Promise<void>>();

function cacheFolder(): string {
  return join(xdgFolder('XDG_CACHE_HOME'), 'dependencies');
}

function toolCachesOf(folder: string): string[] {
  return basename(folder) === 'node_modules' ? TOOL_CACHES.map((name) => `${folder}/${name}`) : [];
}

async function runInstall({ project, manifests }: Needs, sandbox: Sandbox, copy: string): Promise<void> {
  const { command = '', folders = [] } = project.install ?? {};
  writeTree(manifests, copy);
  const network = networkAccess();
  const own = sandbox.name === 'none' ? variables(Object.keys(process.env)) : variables(REGISTRIES);
  const secretEnv = { ...network.env, ...own, ...grantedVariables('KEEPBENCH_INSTALL_ENV') };
  const mounts = [...network.mounts, ...readOnly(grantedPaths('KEEPBENCH_INSTALL_FILES'))];
  const limits = { seconds: INSTALL_SECONDS, memoryMb: Math.max(4096, project.limits.memoryMb) };
  const job = { command, copy, mounts, hidden: [], env: project.env, secretEnv, network: true, ...limits };
  const result = await withScratchFolder('repo', (temp) => supervise(sandbox, { ...job, temp }));
  if (!succeeded(result)) {
    const said = linesOf(result.log).slice(-LINES_SHOWN);
    throw new KeepbenchError(
      'service_failed',
      [`Installing the dependencies with \`${command}\` ${endingText(result.ending)}.`, ...said].join('\n  '),
      'Fix the command (harvest --install). It sees only the manifests; grant it a private registry with KEEPBENCH_INSTALL_ENV and KEEPBENCH_INSTALL_FILES.',
    );
  }
  for (const folder of folders.flatMap((each) => [each, ...toolCachesOf(each)])) {
    // Mounting follows links on this side, so one that an install script left could expose any folder.
    let place = copy;
    for (const name of folder.split('/')) {
      place = join(place, name);
      if (lstatSync(place, { throwIfNoEntry: false })?.isDirectory() === false) {
        throw new KeepbenchError(
          'bad_input',
          `The install did not leave ${folder} a folder.`,
          'Fix `install.folders`.',
        );
      }
      mkdirSync(place, { recursive: true });
    }
  }
}

async function install(needs: Needs, sandbox: Sandbox, place: string): Promise<void> {
  mkdirSync(cacheFolder(), { recursive: true });
  const draft = realpathSync(mkdtempSync(`${place}.partial-`));
  try {
    await runInstall(needs, sandbox, draft);
    // Another process may have finished first.
    if (!existsSync(place)) renameSync(draft, place);
  } finally {
    await removeFolder(draft);
  }
}

/** The folder that holds the project's installed dependencies. Null if it has none. */
export async function installedDependencies(needs: Needs, sandbox: Sandbox): Promise<string | null> {
  const { install: recipe, image, env } = needs.project;
  if (!recipe) return null;
  const machine = [process.platform, process.arch, process.versions.modules];
  // Unsandboxed code can write to its dependencies, so it never shares them with a sandbox.
  const key = sha256(JSON.stringify([recipe, env, sha256(packTree(needs.manifests)), image ?? machine, sandbox.name]));
  const place = join(cacheFolder(), key.slice(0, 32));
  if (existsSync(place)) return place;
  const pending = installing.get(place) ?? install(needs, sandbox, place).finally(() => installing.delete(place));
  installing.set(place, pending);
  await pending;
  return place;
}

/** The mounts that put installed dependencies into a copy. `scratch` receives what tools cache. */
export function dependencyMounts(installed: string, folders: string[], scratch: string): Mount[] {
  return folders.flatMap((folder) => [
    { from: join(installed, folder), to: `${WORK}/${folder}` },
    ...toolCachesOf(folder).map((cache) => {
      mkdirSync(join(scratch, cache), { recursive: true });
      return { from: join(scratch, cache), to: `${WORK}/${cache}`, writable: true };
    }),
  ]);
}
