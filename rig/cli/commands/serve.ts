import type { Command } from 'commander';
import { DEFAULT_HOST } from '../../../server/http/addresses.js';
import { type ServeOptions, startServers } from '../../../server/serve.js';
import { isLoopback } from '../../providers/base-url.js';
import type { Store } from '../../store/store.js';
import { type CommonFlags, commonOptions, withStore } from '../options.js';
import { jsonText, print, say } from '../output.js';
import { addressOptions, listenOptions, untilStopped } from '../site-flags.js';

type Flags = CommonFlags & ServeOptions;

async function serve(store: Store, flags: Flags): Promise<void> {
  const { close, ...addresses } = await startServers(store, { ...flags, onError: say });
  const stopped = untilStopped();
  if (flags.json) print(jsonText({ ...addresses, public: flags.public === true }));
  else print(`Site:      ${addresses.siteUrl}\nArtifacts: ${addresses.artifactUrl}`);
  say(`Serving ${flags.public ? 'the published runs' : 'every run'} in ${store.backend.location}. Ctrl-C stops it.`);
  if (!flags.public && (flags.siteUrl || !isLoopback(flags.host ?? DEFAULT_HOST))) {
    say('Warning: whoever can reach this server can read unpublished runs. --public gives out only what is published.');
  }
  if (flags.siteUrl && !flags.artifactUrl) {
    say(`Warning: readers' browsers will look for artifacts at ${addresses.artifactUrl}. --artifact-url changes that.`);
  }
  await stopped;
  await close();
}

export function define(command: Command): void {
  addressOptions(listenOptions(command)).option('--public', 'give out only what has been published');
  commonOptions(
    command,
    'keepbench serve --port 8080 --artifact-port 8081',
    'keepbench serve --public --site-url https://bench.example.org --artifact-url https://artifacts.example.net',
  ).action((flags: Flags) => withStore(flags, (store) => serve(store, flags)));
}
