import { execFileSync, spawn } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { packagePath } from '../../package-files.js';
import { isolatedEnvironment, type Started, watch } from '../../testing/command.js';
import { tempFolder } from '../../testing/folders.js';

export const FIRST_RELEASE = 'd19921c';

/** The command of this checkout. */
export const PRESENT = packagePath('dist', 'keepbench.js');

/** The command of the first release, built once from this repository's history. */
export function firstRelease(): string {
  const folder = join(tmpdir(), `keepbench-bench-${FIRST_RELEASE}`);
  const built = join(folder, 'built');
  if (!existsSync(built)) {
    console.error(`Building ${FIRST_RELEASE} in ${folder}…`);
    rmSync(folder, { recursive: true, force: true });
    mkdirSync(folder);
    const source = execFileSync('git', ['archive', FIRST_RELEASE], { cwd: packagePath(), maxBuffer: 2 ** 30 });
    execFileSync('tar', ['-x'], { cwd: folder, input: source });
    execFileSync('npm', ['ci', '--no-audit', '--no-fund'], { cwd: folder, stdio: ['ignore', 'ignore', 'inherit'] });
    writeFileSync(built, '');
  }
  return join(folder, 'dist', 'keepbench.js');
}

export interface Place {
  /** Its working folder, and the home of whatever it remembers. A new one by default. */
  folder?: string;
  env?: NodeJS.ProcessEnv;
}

export interface Timing {
  seconds: number;
  /** The peak of the program's own process, in millions of bytes. */
  megabytes: number;
  stdout: string;
  folder: string;
}

const REPORT_PEAK = `import { writeFileSync } from 'node:fs';
  process.on('exit', () => writeFileSync(new URL('peak', import.meta.url), String(process.resourceUsage().maxRSS)));`;

export function launch(nodeArgs: string[], { folder = tempFolder(), env }: Place = {}): Started {
  const homes = { HOME: folder, XDG_STATE_HOME: join(folder, 'state'), XDG_CACHE_HOME: join(folder, 'cache') };
  return watch(spawn(process.execPath, nodeArgs, { cwd: folder, env: { ...isolatedEnvironment(), ...homes, ...env } }));
}

/** Runs a Node program to its end, which must be a success. */
export async function timed(program: string, args: string[], place: Place = {}): Promise<Timing> {
  const { folder = tempFolder(), env } = place;
  const hook = tempFolder({ 'peak.mjs': REPORT_PEAK });
  const nodeArgs = ['--import', pathToFileURL(join(hook, 'peak.mjs')).href, program, ...args];
  const started = performance.now();
  const { status, stdout, stderr } = await launch(nodeArgs, { folder, env }).finished;
  const seconds = (performance.now() - started) / 1000;
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} exited ${status}:\n${stderr}${stdout.slice(-2000)}`);
  return { seconds, megabytes: (Number(readFileSync(join(hook, 'peak'), 'utf8')) * 1024) / 1e6, stdout, folder };
}
