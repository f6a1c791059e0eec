import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type Server } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../records/errors.js';

const START_MS = 120_000;
const KEPT_LOG = 4000;

export interface ServerProcess {
  /** Repeats `probe` until it succeeds. Throws, with the server's log, if the server dies or never gets there. */
  until(probe: () => Promise<unknown>): Promise<void>;
  /** Sends SIGKILL and waits. */
  kill(): Promise<void>;
}

export function startProcess(command: string, args: string[], cwd: string, env: NodeJS.ProcessEnv): ServerProcess {
  const child: ChildProcess = spawn(command, args, {
    cwd,
    env: { PATH: process.env.PATH, HOME: cwd, ...env },
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let log = '';
  let running = true;
  const record = (text: unknown): void => {
    log = (log + String(text)).slice(-KEPT_LOG);
  };
  const killNow = (): void => void child.kill('SIGKILL');
  child.stdout?.on('data', record);
  child.stderr?.on('data', record);
  child.on('error', (error) => record(`${error.message}. Is ${command} on PATH? conda-forge has it.`));
  process.once('exit', killNow);
  const closed = new Promise((resolve) => child.once('close', resolve)).then(() => {
    running = false;
    process.off('exit', killNow);
  });

  async function kill(): Promise<void> {
    killNow();
    await closed;
  }

  async function until(probe: () => Promise<unknown>): Promise<void> {
    const deadline = Date.now() + START_MS;
    for (;;) {
      try {
        await probe();
        return;
      } catch (error) {
        if (!running || Date.now() > deadline) {
          await kill();
          throw new Error(`${command} did not start: ${messageOf(error)}\n${log}`);
        }
      }
      await sleep(200);
    }
  }

  return { until, kill };
}

/** Below the range that the system hands to clients, so that none takes a port while its server is down. */
export async function freePorts(count: number): Promise<number[]> {
  const held = new Map<number, Server>();
  while (held.size < count) {
    const port = 10_000 + Math.floor(Math.random() * 20_000);
    const server = createServer().listen(port, '127.0.0.1');
    await once(server, 'listening').then(
      () => held.set(port, server),
      () => {},
    );
  }
  await Promise.all([...held.values()].map((server) => once(server.close(), 'close')));
  return [...held.keys()];
}
