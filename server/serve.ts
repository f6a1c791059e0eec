import type { AddressInfo } from 'node:net';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { VERSION } from '../rig/package-files.js';
import { isLoopback } from '../rig/providers/base-url.js';
import { DEFAULT_TITLE, parseTitle, type SiteConfig } from '../rig/publication/archive/config.js';
import { refuseShortenedLog } from '../rig/publication/refuse-shortened-log.js';
import { codeOf, KeepbenchError, messageOf } from '../rig/records/errors.js';
import { shortId } from '../rig/records/hash.js';
import type { Store } from '../rig/store/store.js';
import { artifactApp } from './artifacts/app.js';
import { catalogueOf } from './holdings/catalogue.js';
import { openHoldings } from './holdings/open.js';
import {
  DEFAULT_ARTIFACT_PORT,
  DEFAULT_HOST,
  DEFAULT_PORT,
  hostNameIn,
  isEveryInterface,
  parseAddress,
  refuseSharedOrigin,
  urlOf,
} from './http/addresses.js';
import { refuseForeignHosts } from './http/host-guard.js';
import { siteApp } from './http/site-app.js';
import { upgradeWarning } from './site/upgrade-warning.js';

export interface ServeOptions {
  /** 0 picks a free one. */
  port?: number;
  artifactPort?: number;
  host?: string;
  /** The addresses that readers use, where a proxy stands in front. */
  siteUrl?: string;
  artifactUrl?: string;
  /** Gives out only what the log reaches. */
  public?: boolean;
  title?: string;
  /** Told of each failure that a reader sees only as a 500, and of a log that a later release has added to. */
  onError?: (message: string) => void;
}

export interface Servers {
  siteUrl: string;
  artifactUrl: string;
  port: number;
  artifactPort: number;
  close(): Promise<void>;
}

async function listen(app: FastifyInstance, host: string, port: number, flag: string): Promise<number> {
  try {
    await app.listen({ host, port });
    return (app.server.address() as AddressInfo).port;
  } catch (error) {
    const taken = codeOf(error) === 'EADDRINUSE';
    const message = taken ? `Port ${port} is in use.` : `Cannot listen on ${host}, port ${port}: ${messageOf(error)}.`;
    const fix = `${taken ? 'Give' : 'Check --host, or give'} another ${flag}; 0 picks a free one.`;
    throw new KeepbenchError('usage', message, fix);
  }
}

/** Starts the site and the artifact origin. It resolves when both listen and the holdings have been read. */
export async function startServers(store: Store, options: ServeOptions = {}): Promise<Servers> {
  const { host = DEFAULT_HOST, onError: report = () => {} } = options;
  let { port = DEFAULT_PORT, artifactPort = DEFAULT_ARTIFACT_PORT } = options;
  const siteUrl = options.siteUrl === undefined ? null : parseAddress('--site-url', options.siteUrl);
  const artifactUrl = options.artifactUrl === undefined ? null : parseAddress('--artifact-url', options.artifactUrl);
  const title = parseTitle(options.title ?? DEFAULT_TITLE);
  const mode = options.public ? 'public' : 'private';
  const ownName = isEveryInterface(host) ? DEFAULT_HOST : host;
  if (!URL.canParse(`http://${host}`) && !URL.canParse(`http://[${host}]`)) {
    throw new KeepbenchError('usage', `"${host}" is not a host.`, 'Give --host an address such as 127.0.0.1.');
  }
  if (port !== 0 && port === artifactPort) refuseSharedOrigin(urlOf(ownName, port), urlOf(ownName, artifactPort));

  const configAt = (name: string): SiteConfig => ({
    tool: VERSION,
    mode,
    title,
    siteUrl: siteUrl ?? urlOf(name, port),
    artifactUrl: artifactUrl ?? urlOf(name, artifactPort),
  });
  // On every interface, the only address known to reach the reader is the one that the reader used.
  const configFor = (request: FastifyRequest): SiteConfig =>
    configAt((isEveryInterface(host) && hostNameIn(request.headers.host)) || ownName);

  if (options.public) await refuseShortenedLog(store);
  const onError = (error: unknown): void => report(messageOf(error));
  const onUnreadable = (run: string, error: unknown): void =>
    report(`Run ${shortId(run)} is left out: ${messageOf(error)}`);
  const holdings = openHoldings(store, mode, onUnreadable);
  const artifacts = artifactApp({ store, catalogue: catalogueOf(holdings), onError });
  // An action sends requests from this machine, so it is only for a reader who sits at it.
  const isLocal = isLoopback(host) && (siteUrl === null || isLoopback(new URL(siteUrl).hostname));
  const site = siteApp({
    holdings,
    preview: options.public ? null : openHoldings(store, 'public', onUnreadable),
    workspace: !options.public && isLocal ? store : null,
    configFor,
    onError,
  });
  if (!options.public) {
    const names = [siteUrl, artifactUrl].flatMap((url) => (url ? new URL(url).hostname : []));
    for (const app of [site, artifacts]) refuseForeignHosts(app, [host, ...names]);
  }

  const close = async (): Promise<void> => {
    holdings.close?.();
    await Promise.all([site.close(), artifacts.close()]);
  };
  try {
    if (siteUrl && artifactUrl) refuseSharedOrigin(siteUrl, artifactUrl);
    artifactPort = await listen(artifacts, host, artifactPort, '--artifact-port');
    port = await listen(site, host, port, '--port');
    const config = configAt(ownName);
    refuseSharedOrigin(config.siteUrl, config.artifactUrl);
    const warning = upgradeWarning((await holdings.current()).publication);
    if (warning) report(warning);
    return { siteUrl: config.siteUrl, artifactUrl: config.artifactUrl, port, artifactPort, close };
  } catch (error) {
    await close();
    throw error;
  }
}
