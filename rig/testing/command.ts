import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { packagePath } from '../package-files.js';
import { ADDRESS_VARIABLES } from '../providers/address-variables.js';
import { tempFolder } from './folders.js';

export interface CommandOptions {
  cwd?: string;
  env?: Record<string, string | undefined>;
}

export interface Finished {
  status: number | null;
  stdout: string;
  stderr: string;
  bytes: Buffer;
}

export interface Started {
  child: ChildProcessWithoutNullStreams;
  finished: Promise<Finished>;
  /** The first match in what it has printed, on either stream. Rejects if it ends without one. */
  printed(pattern: RegExp): Promise<RegExpMatchArray>;
}

/** Node's arguments for the command. `npm test` builds first, and a test file run alone uses the source. */
export const ENTRY: string[] = process.env.KEEPBENCH_TEST_BUILT
  ? [...(process.env.KEEPBENCH_TEST_NODE_FLAGS?.split(' ') ?? []), packagePath('dist', 'keepbench.js')]
  : ['--import', pathToFileURL(packagePath('node_modules/tsx/dist/loader.mjs')).href, packagePath('rig/cli/main.ts')];

export const HOME = tempFolder();
const TESTERS_OWN =
  /^(KEEPBENCH_|NODE_TEST|AWS_|ANTHROPIC_|OPENAI_|GOOGLE_|GCLOUD_|GCE_|CLOUDSDK_|CLOUD_ML_|AZURE_|IDENTITY_|MSI_)|_API_KEY$/;

/** The tester's own keys, store and settings never reach the command. */
export function isolatedEnvironment(): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(
    ([name]) => name === 'KEEPBENCH_CHROMIUM' || !(TESTERS_OWN.test(name) || ADDRESS_VARIABLES.includes(name)),
  );
  return {
    ...Object.fromEntries(inherited),
    TSX_TSCONFIG_PATH: packagePath('tsconfig.json'),
    XDG_STATE_HOME: `${HOME}/state`,
    XDG_CONFIG_HOME: `${HOME}/config`,
    XDG_DATA_HOME: `${HOME}/data`,
    XDG_CACHE_HOME: `${HOME}/cache`,
    KEEPBENCH_MODELS: `${HOME}/models.json`,
    AWS_CONFIG_FILE: `${HOME}/aws-config`,
    AWS_SHARED_CREDENTIALS_FILE: `${HOME}/aws-credentials`,
    CLOUDSDK_CONFIG: `${HOME}/gcloud`,
    // Each cloud's library would ask the machine's metadata address for its role.
    AWS_EC2_METADATA_DISABLED: 'true',
    METADATA_SERVER_DETECTION: 'none',
    AZURE_TOKEN_CREDENTIALS: 'EnvironmentCredential',
  };
}

export function replaceEnvironment(env: NodeJS.ProcessEnv): void {
  for (const name of Object.keys(process.env)) delete process.env[name];
  for (const [name, value] of Object.entries(env)) if (value !== undefined) process.env[name] = value;
}

export function watch(child: ChildProcessWithoutNullStreams): Started {
  const out: Buffer[] = [];
  const err: Buffer[] = [];
  child.stdout.on('data', (chunk: Buffer) => out.push(chunk));
  child.stderr.on('data', (chunk: Buffer) => err.push(chunk));
  const finished = new Promise<Finished>((resolve, reject) => {
    child.on('error', reject).on('close', (status) => {
      const bytes = Buffer.concat(out);
      resolve({ status, bytes, stdout: String(bytes), stderr: String(Buffer.concat(err)) });
    });
  });
  const printed = (pattern: RegExp): Promise<RegExpMatchArray> =>
    new Promise((resolve, reject) => {
      const look = (): void => {
        const match = String(Buffer.concat([...out, ...err])).match(pattern);
        if (match) resolve(match);
      };
      for (const stream of [child.stdout, child.stderr]) stream.on('data', look);
      look();
      finished.then(({ stderr }) => reject(new Error(`It ended without printing ${pattern}: ${stderr}`)), reject);
    });
  return { child, finished, printed };
}

export function startKeepbench(args: string[], { cwd = HOME, env }: CommandOptions = {}): Started {
  return watch(spawn(process.execPath, [...ENTRY, ...args], { cwd, env: { ...isolatedEnvironment(), ...env } }));
}

/** Runs the real command to its end. */
export function keepbench(args: string[], options: CommandOptions = {}): Promise<Finished> {
  return startKeepbench(args, options).finished;
}
