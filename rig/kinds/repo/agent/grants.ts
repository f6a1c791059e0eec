import { realpathSync, statSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { dirname, join, relative, resolve } from 'node:path';
import { KeepbenchError } from '../../../records/errors.js';
import {
  grantedPaths,
  grantedVariables,
  isWithin,
  networkAccess,
  readOnly,
  systemPaths,
  variables,
} from '../sandbox/host-paths.js';
import type { Job, Sandbox } from '../sandbox/job.js';
import { answersAround, answersBelow, MAX_FOLDERS_SEARCHED } from './answer-keys.js';
import type { AgentCommand } from './command-paths.js';

export type Grants = Pick<Job, 'mounts' | 'hidden' | 'secretEnv' | 'network'>;

const isFolder = (path: string): boolean => statSync(path).isDirectory();
const isTooWide = (folder: string): boolean =>
  [homedir(), tmpdir(), '/tmp', '/etc', '/usr', '/var', '/run', '/opt'].some((wide) =>
    isWithin(wide, realpathSync(folder)),
  );

/** What to hide in a folder so that it can be shown, or why it cannot be. */
async function hiddenIn(folder: string, commit: string): Promise<{ hidden: string[] } | { refusal: string }> {
  const real = realpathSync(folder);
  const around = await answersAround(real, commit);
  if (around) return { refusal: `it is part of ${around}, which holds the tasks' answers` };
  const below = await answersBelow(real, commit);
  if (!below)
    return { refusal: `it has over ${MAX_FOLDERS_SEARCHED} folders, too many to search for the tasks' answers` };
  return { hidden: below.map((inner) => join(folder, relative(real, inner))) };
}

/** The toolchain is too large to search, but the likely places in it are known: where we are, and the store. */
async function hiddenInToolchain(store: string, commit: string): Promise<string[]> {
  const toolchain = [...systemPaths(), ...grantedPaths('KEEPBENCH_SANDBOX_FILES')];
  const exposed = [process.cwd(), resolve(store)].filter((path) => toolchain.some((tools) => isWithin(path, tools)));
  const hidden: string[] = [];
  for (const folder of exposed) {
    const around = await answersAround(folder, commit);
    hidden.push(...(around ? [around] : ((await answersBelow(folder, commit)) ?? [])));
  }
  return hidden;
}

async function filesFor(agent: AgentCommand, commit: string): Promise<{ shown: string[]; hidden: string[] }> {
  const named = [...agent.paths.filter((path) => !isTooWide(path)), ...grantedPaths('KEEPBENCH_AGENT_FILES')];
  const files = named.filter((path) => !isFolder(path));
  // A script usually needs what lies beside it. Where that cannot be shown safely, it gets only itself.
  const beside = agent.paths.filter((path) => !isFolder(path)).map((path) => dirname(path));
  const folders: string[] = [];
  const hidden: string[] = [];
  for (const folder of new Set([...named.filter(isFolder), ...beside.filter((path) => !isTooWide(path))])) {
    const result = await hiddenIn(folder, commit);
    if ('hidden' in result) {
      folders.push(folder);
      hidden.push(...result.hidden);
    } else if (named.includes(folder)) {
      const message = `The agent cannot be given ${folder}: ${result.refusal}.`;
      throw new KeepbenchError('usage', message, "Keep the agent's own files in a folder of their own.");
    }
  }
  return { shown: [...agent.program, ...folders, ...files], hidden };
}

function outermost(paths: string[]): string[] {
  return [...new Set(paths)].filter((path) => !paths.some((other) => other !== path && isWithin(path, other)));
}

/** What an agent may reach beyond its copy: what its command line names, and what the user's variables grant. */
export async function grantsFor(agent: AgentCommand, sandbox: Sandbox, commit: string, store: string): Promise<Grants> {
  if (sandbox.name === 'none') {
    return { mounts: [], hidden: [], network: true, secretEnv: variables(Object.keys(process.env)) };
  }
  const network = /^(1|true|yes|on)$/i.test(process.env.KEEPBENCH_AGENT_NETWORK ?? '');
  const access = network ? networkAccess() : { mounts: [], env: {} };
  const isHost = sandbox.name === 'bubblewrap';
  const { shown, hidden } = await filesFor(agent, commit);
  const needed = outermost(shown).filter((path) => !systemPaths().some((system) => isWithin(path, system)));
  return {
    mounts: [...access.mounts, ...readOnly(needed)],
    hidden: outermost([...hidden, ...(isHost ? await hiddenInToolchain(store, commit) : [])]),
    secretEnv: { ...access.env, ...grantedVariables('KEEPBENCH_AGENT_ENV') },
    network,
  };
}
