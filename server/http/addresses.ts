import { isIP } from 'node:net';
import { KeepbenchError } from '../../rig/records/errors.js';

export const DEFAULT_HOST = '127.0.0.1';
export const DEFAULT_PORT = 8080;
export const DEFAULT_ARTIFACT_PORT = 8081;

// The address goes into a CSP header, where a semicolon or a quote in a host name would start another directive.
const PLAIN_HOST = /^([a-z0-9_.-]+|\[[0-9a-f:.]+\])$/;
const LONGEST_URL = 500;

/** An address as the user gave it, in one spelling and with no closing slash. */
export function parseAddress(flag: '--site-url' | '--artifact-url', text: string): string {
  const url = URL.canParse(text) ? new URL(text) : null;
  const example = flag === '--site-url' ? 'https://bench.example.org' : 'https://artifacts.example.net';
  const plain = url && /^https?:$/.test(url.protocol) && PLAIN_HOST.test(url.hostname) && url.href.length < LONGEST_URL;
  if (!url || !plain || url.username || url.password || url.search || url.hash) {
    const fix = `Give one with no password, query or fragment, such as ${example}.`;
    throw new KeepbenchError('usage', `${flag} is not a plain http or https address.`, fix);
  }
  if (flag === '--artifact-url' && url.pathname !== '/') {
    const fix = `Artifacts need a host of their own, such as ${example}.`;
    throw new KeepbenchError('usage', `--artifact-url has a path, ${url.pathname}.`, fix);
  }
  return url.origin + url.pathname.replace(/\/+/g, '/').replace(/\/$/, '');
}

export function refuseSharedOrigin(siteUrl: string, artifactUrl: string): void {
  const [site, artifacts] = [siteUrl, artifactUrl].map((address) =>
    new URL(address).origin.replace(/\.(?=$|:\d+$)/, ''),
  );
  if (site !== artifacts) return;
  throw new KeepbenchError(
    'usage',
    `The site and the artifacts would share one origin, ${site}, and model code must never run on the site's.`,
    'Give the artifacts another port or, better, another host: see --artifact-port and --artifact-url.',
  );
}

export function isEveryInterface(host: string): boolean {
  return host === '0.0.0.0' || host === '::';
}

export function urlOf(host: string, port: number): string {
  return new URL(`http://${isIP(host) === 6 ? `[${host}]` : host}:${port}`).origin;
}

/** The name or address in a Host header, without port or brackets; null if it is neither. */
export function hostNameIn(header: string | undefined): string | null {
  const name = header?.toLowerCase().replace(/:\d*$/, '') ?? '';
  if (!PLAIN_HOST.test(name) || !URL.canParse(`http://${name}`)) return null;
  return name.replace(/^\[|\]$/g, '');
}
