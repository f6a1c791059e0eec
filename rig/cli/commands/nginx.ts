import { type Command, Option } from 'commander';
import { DEFAULT_ARTIFACT_PORT, DEFAULT_HOST, DEFAULT_PORT } from '../../../server/http/addresses.js';
import { DEFAULT_CERTIFICATES, type NginxOptions, nginxConfig } from '../../../server/nginx/config.js';
import { type CommonFlags, commonOptions, wholeNumber } from '../options.js';
import { printJson, writeOut } from '../output.js';

const HOSTS = '--site-url https://bench.example.org --artifact-url https://artifacts.example.net';
const port = wholeNumber(1, 65_535);

async function printConfig(flags: CommonFlags & NginxOptions): Promise<void> {
  const config = nginxConfig(flags);
  if (flags.json) printJson({ config });
  else await writeOut(config);
}

export function define(command: Command): void {
  const exported = new Option('--export <dir>', 'serve this exported folder, in place of a running `serve`');
  command
    .requiredOption('--site-url <url>', 'the address that readers use for the site')
    .requiredOption('--artifact-url <url>', 'the address that readers use for artifacts; it must be another origin')
    .addOption(exported.conflicts(['host', 'port', 'artifactPort']))
    .option('--host <address>', 'where nginx finds `serve`', DEFAULT_HOST)
    .option('--port <number>', 'its port for the site', port, DEFAULT_PORT)
    .option('--artifact-port <number>', 'its port for the artifacts', port, DEFAULT_ARTIFACT_PORT)
    .option('--listen <address...>', 'the addresses that nginx listens on (default: all, IPv4 and IPv6)')
    .option('--certificates <dir>', 'holds HOST/fullchain.pem and HOST/privkey.pem', DEFAULT_CERTIFICATES);
  commonOptions(
    command,
    `keepbench nginx ${HOSTS} > /etc/nginx/conf.d/keepbench.conf`,
    `keepbench nginx ${HOSTS} --export /srv/keepbench`,
  ).action(printConfig);
}
