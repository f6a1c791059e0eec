import { once } from 'node:events';
import type { Command } from 'commander';
import { DEFAULT_ARTIFACT_PORT, DEFAULT_HOST, DEFAULT_PORT } from '../../server/http/addresses.js';
import { wholeNumber } from './options.js';

const port = wholeNumber(0, 65_535);

/** What a site's pages are written for. */
export function addressOptions(command: Command): Command {
  return command
    .option('--site-url <url>', 'the address that readers use for the site')
    .option('--artifact-url <url>', 'the address that readers use for artifacts; it must be another origin')
    .option('--title <text>', 'the name of the site (default: keepbench)');
}

/** Where the two servers listen. */
export function listenOptions(command: Command): Command {
  return command
    .option('--port <number>', 'the port of the site; 0 picks a free one', port, DEFAULT_PORT)
    .option('--artifact-port <number>', 'the port of the artifacts; 0 picks a free one', port, DEFAULT_ARTIFACT_PORT)
    .option('--host <address>', 'the address to listen on', DEFAULT_HOST);
}

/** Resolves at Ctrl-C, or when a service manager asks the process to stop. */
export async function untilStopped(): Promise<void> {
  const done = new AbortController();
  await Promise.race(['SIGINT', 'SIGTERM'].map((name) => once(process, name, { signal: done.signal })));
  done.abort();
}
