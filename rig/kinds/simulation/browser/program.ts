import { spawn } from 'node:child_process';
import type { Readable, Writable } from 'node:stream';
import type { ConnectOverCDPTransport } from 'playwright-core';
import { flagsFor } from './flags.js';
import { pipeTransport } from './pipe.js';
import { newProfile, removeProfile } from './profile.js';

const LONGEST_COMPLAINT = 4000;
/** Chromium does not start if the path of its socket, 45 bytes longer than this, is too long for one. */
const LONGEST_TMPDIR = 62;
const HAS_PROCESS_GROUPS = process.platform !== 'win32';

/** Chromium's processes. They end by themselves once our end of the pipe closes, as it does if we are killed. */
export interface Program {
  transport: ConnectOverCDPTransport;
  profile: string;
  /** The last of what it wrote to stderr. */
  complaint(): string;
  /** Ends it at once, as it holds nothing worth saving, and removes its files. */
  end(): Promise<void>;
}

/** The browser runs hostile code, so it is not handed the keys in our environment. */
function browserEnvironment(): NodeJS.ProcessEnv {
  const needed = /^(PATH|HOME|USER|TMPDIR|TE?MP|LANG|SystemRoot|(LD|XDG|FONTCONFIG|CHROME|SNAP)_.*|.*APPDATA)$/i;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name, value]) => value && needed.test(name)));
  return Buffer.byteLength(env.TMPDIR ?? '') > LONGEST_TMPDIR ? { ...env, TMPDIR: undefined } : env;
}

export async function startProgram(executable: string): Promise<Program> {
  const profile = await newProfile();
  const child = spawn(executable, flagsFor(profile), {
    env: browserEnvironment(),
    stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
    // In a group of its own it does not get the terminal's Ctrl-C. The command decides what that means.
    detached: HAS_PROCESS_GROUPS,
  });
  let complaint = '';
  const note = (text: unknown): void => {
    complaint = `${complaint}${text}`.slice(-LONGEST_COMPLAINT);
  };
  child.on('error', note).stderr?.on('data', note);
  const ended = new Promise((resolve) => child.on('exit', resolve).on('error', resolve));
  const transport = pipeTransport(child.stdio[3] as Writable, child.stdio[4] as Readable);

  const kill = (): void => {
    try {
      if (child.pid) process.kill(HAS_PROCESS_GROUPS ? -child.pid : child.pid, 'SIGKILL');
    } catch {
      // It has ended already.
    }
  };
  // At this moment its id is still its own, and whatever it started must not outlive it.
  child.on('exit', kill);

  const killIfRunning = (): void => {
    if (child.exitCode === null && child.signalCode === null) kill();
  };
  const onExit = (): void => {
    killIfRunning();
    removeProfile(profile);
  };
  process.on('exit', onExit);

  async function end(): Promise<void> {
    killIfRunning();
    await ended;
    transport.close();
    child.stderr?.destroy();
    removeProfile(profile);
    process.off('exit', onExit);
  }
  let ending: Promise<void> | undefined;
  return { transport, profile, complaint: () => complaint, end: () => (ending ??= end()) };
}
