import { isIP } from 'node:net';
import { resolve } from 'node:path';
import { ARTIFACT_HEADERS } from '../../rig/kinds/simulation/view/policy.js';
import { KeepbenchError } from '../../rig/records/errors.js';
import {
  DEFAULT_ARTIFACT_PORT,
  DEFAULT_HOST,
  DEFAULT_PORT,
  parseAddress,
  refuseSharedOrigin,
  urlOf,
} from '../http/addresses.js';
import { siteHeaders } from '../site/site-policy.js';
import { proxyTo } from './proxy.js';
import { exportedArtifacts, exportedSite } from './static-files.js';
import { addHeaders, fileText, type Lines } from './syntax.js';
import { type Listening, redirectToTls, virtualHost } from './virtual-host.js';

export const DEFAULT_CERTIFICATES = '/etc/letsencrypt/live';

export interface NginxOptions {
  siteUrl: string;
  artifactUrl: string;
  /** The folder that `export` wrote. Without it, nginx stands in front of `serve`. */
  export?: string;
  /** Where `serve` listens. */
  host?: string;
  port?: number;
  artifactPort?: number;
  /** The addresses that nginx listens on; by default all. */
  listen?: string[];
  certificates?: string;
}

interface Contents {
  summary: string;
  shared: Lines;
  site: Lines;
  artifacts: Lines;
}

function hostFor(flag: '--host' | '--listen', host: string): string {
  const bare = host.replace(/^\[(.*)\]$/, '$1');
  if (isIP(bare) === 6) return `[${bare}]`;
  if (/^\w[\w.-]*$/.test(host)) return host;
  throw new KeepbenchError('usage', `"${host}" is not a host.`, `Give ${flag} a name or an address, with no port.`);
}

function liveContents(options: NginxOptions, artifactUrl: string): Contents {
  const { port = DEFAULT_PORT, artifactPort = DEFAULT_ARTIFACT_PORT } = options;
  const host = hostFor('--host', options.host ?? DEFAULT_HOST);
  refuseSharedOrigin(urlOf(host, port), urlOf(host, artifactPort));
  const site = proxyTo('site', host, port, siteHeaders('data', artifactUrl));
  const artifacts = proxyTo('artifacts', host, artifactPort, ARTIFACT_HEADERS);
  const summary = 'stand in front of `keepbench serve --public`';
  return { summary, shared: [site.shared, artifacts.shared], site: site.host, artifacts: artifacts.host };
}

function exportContents(folder: string, artifactUrl: string): Contents {
  const summary = 'serve the files of `keepbench export`';
  return { summary, shared: [], site: exportedSite(folder, artifactUrl), artifacts: exportedArtifacts(folder) };
}

/** One file for nginx's http block, with a virtual host for the site and another for the artifacts. */
export function nginxConfig(options: NginxOptions): string {
  const site = new URL(parseAddress('--site-url', options.siteUrl));
  const artifacts = new URL(parseAddress('--artifact-url', options.artifactUrl));
  refuseSharedOrigin(site.href, artifacts.href);
  if (site.pathname !== '/') {
    const fix = 'Give the site a host of its own, or proxy that path to `keepbench serve` from your existing host.';
    throw new KeepbenchError(
      'usage',
      `--site-url has a path, ${site.pathname}, and this file defines whole hosts.`,
      fix,
    );
  }
  const listening: Listening = {
    addresses: options.listen?.map((address) => hostFor('--listen', address)) ?? ['*', '[::]'],
    certificates: resolve(options.certificates ?? DEFAULT_CERTIFICATES),
  };
  const contents =
    options.export === undefined
      ? liveContents(options, artifacts.origin)
      : exportContents(resolve(options.export), artifacts.origin);

  return fileText([
    `# Two virtual hosts that ${contents.summary}. Include this file in the http block.`,
    "# `keepbench nginx` wrote it from keepbench's header policy, and writes one for your own host names.",
    `# After any change, run: keepbench doctor --url ${site.origin}`,
    '',
    contents.shared,
    '# The site. What a model wrote is never a page here.',
    virtualHost(site, listening, contents.site),
    redirectToTls(site, listening, addHeaders(siteHeaders('data', artifacts.origin))),
    '',
    '# The artifacts: code that nobody has reviewed. Serve nothing else from this host.',
    virtualHost(artifacts, listening, contents.artifacts),
    redirectToTls(artifacts, listening, addHeaders(ARTIFACT_HEADERS)),
  ]);
}
