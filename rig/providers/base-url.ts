import { isIPv4 } from 'node:net';
import { KeepbenchError } from '../records/errors.js';

const EXAMPLE = 'Write it like http://127.0.0.1:8080/v1 or https://host/v1.';
const KEY_PARAMETER = /^(api[-_]?key|key|(access[-_])?token)$/i;
const LOCAL_SERVER = /^(localhost|[\d.]+|\[[\da-f:]+\]|[^/]+:(?!443\b)\d+)(?=[:/]|$)/i;

export function isLoopback(host: string): boolean {
  return ['localhost', '::1', '[::1]'].includes(host) || (isIPv4(host) && host.startsWith('127.'));
}

/** Takes a URL as people type it. Errors never quote it, since it may hold a secret. */
export function parseBaseUrl(typed: string): URL {
  const text = typed.trim();
  const complete = text.includes('://') ? text : `${LOCAL_SERVER.test(text) ? 'http' : 'https'}://${text}`;
  const url = URL.canParse(complete) && !/^(\/|https?[:/]+(?<!:\/\/)\w)/i.test(text) ? new URL(complete) : null;
  if (!url || !['http:', 'https:'].includes(url.protocol)) {
    throw new KeepbenchError('usage', 'The base URL is not an http or https URL.', EXAMPLE);
  }
  if (url.username || url.password || [...url.searchParams.keys()].some((name) => KEY_PARAMETER.test(name))) {
    throw new KeepbenchError(
      'usage',
      'The base URL holds a key or a password, and base URLs are stored for `resume`.',
      "Put the secret in a variable, and name it with --key-env NAME or in one of the model's `headers`.",
    );
  }
  // Servers print the address that they listen on, and people paste it.
  if (url.hostname === '0.0.0.0') url.hostname = '127.0.0.1';
  url.hash = '';
  url.pathname = url.pathname.replace(/\/+$/, '');
  return url;
}
