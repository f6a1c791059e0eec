import { pipeline } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { createGunzip } from 'node:zlib';
import { Agent, type Dispatcher, EnvHttpProxyAgent, request } from 'undici';
import { proxyApplies } from '../../providers/connect.js';
import { KeepbenchError, messageOf } from '../../records/errors.js';
import { BLOB_PREFIX, inflated } from '../../store/blob-forms.js';
import { type Archive, assertPlainPath, tooLarge } from './archive.js';

const ATTEMPTS = 3;
const MAX_REDIRECTS = 3;
const FILE_TIMEOUT_MS = 300_000;
const SILENCE_MS = 60_000;
/** Dozens of files arrive at once. A larger one is held as it was sent, and inflated when its turn comes. */
const HELD_INFLATED = 2 ** 20;
const PAGE_SUFFIX = /\/(?:(?:runs|draws|embed)\/[0-9a-f]{64}\/?)?(?:index\.html)?$/;

/** The root of the archive that a pasted address is in, ending in a slash. */
export function rootOfUrl(address: string): URL {
  if (!URL.canParse(address)) {
    throw new KeepbenchError('usage', `${address} is not a URL.`, 'Give one such as https://example.org/bench/.');
  }
  const { origin, pathname } = new URL(address);
  return new URL(`${origin}${pathname.replace(PAGE_SUFFIX, '')}/`);
}

/** No request leaves `root`, whatever the server answers. */
export function webArchive(root: URL): Archive {
  const patience = { headersTimeout: SILENCE_MS, bodyTimeout: SILENCE_MS };
  const dispatcher = proxyApplies(root) ? new EnvHttpProxyAgent(patience) : new Agent(patience);

  async function fetchFile(path: string, maxBytes: number): Promise<Buffer | null> {
    let url = new URL(path, root);
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const signal = AbortSignal.timeout(FILE_TIMEOUT_MS);
      const response = await request(url, { dispatcher, signal, headers: { 'accept-encoding': 'gzip' } });
      const { statusCode, headers } = response;
      if (statusCode === 200) return readBody(response, path, maxBytes);
      await response.body.dump();
      if (statusCode === 404 || statusCode === 410) return null;
      // A blob has only one of its two paths, and a bucket that cannot be listed says 403 for what it lacks.
      if (statusCode === 403 && path.startsWith(BLOB_PREFIX)) return null;
      if (statusCode >= 400 || typeof headers.location !== 'string') throw new Error(`HTTP ${statusCode}`);
      url = new URL(headers.location, url);
      if (!url.href.startsWith(root.href)) {
        throw new KeepbenchError(
          'service_failed',
          `${root.href}${path} redirects outside the archive, to ${url.href}. It was not followed.`,
          'If the archive has moved, give its new address.',
        );
      }
    }
    throw new Error('too many redirects');
  }

  return {
    location: root.href,
    form: { is: 'site', served: true },
    async get(path, maxBytes) {
      if (path !== '') assertPlainPath(path);
      for (let attempt = 1; ; attempt++) {
        try {
          return await fetchFile(path, maxBytes);
        } catch (error) {
          if (error instanceof KeepbenchError) throw error;
          if (attempt === ATTEMPTS) {
            throw new KeepbenchError(
              'service_failed',
              `Cannot fetch ${root.href}${path}: ${messageOf(error)}.`,
              'Check the address and that the server is up, then try again.',
            );
          }
        }
        await sleep(200 * attempt ** 2);
      }
    },
    close: () => dispatcher.destroy(),
  };
}

async function readBody({ body, headers }: Dispatcher.ResponseData, path: string, maxBytes: number): Promise<Buffer> {
  async function* bounded(source: AsyncIterable<Buffer>, kept: Buffer[], keptUpTo: number): AsyncGenerator<Buffer> {
    let size = 0;
    for await (const chunk of source) {
      size += chunk.length;
      if (size > maxBytes) throw tooLarge(path, maxBytes);
      if (size <= keptUpTo) kept.push(chunk);
      yield chunk;
    }
  }
  const sent: Buffer[] = [];
  const exact: Buffer[] = [];
  const isEncoded = headers['content-encoding'] === 'gzip';
  const arriving = bounded(body, sent, maxBytes);
  // A failure on either side of the pipe also ends the loop below, which reports it.
  const content = isEncoded
    ? bounded(
        pipeline(arriving, createGunzip(), () => {}),
        exact,
        HELD_INFLATED,
      )
    : arriving;
  let size = 0;
  for await (const chunk of content) size += chunk.length;
  if (!isEncoded) return Buffer.concat(sent);
  return size <= HELD_INFLATED ? Buffer.concat(exact) : inflated(Buffer.concat(sent));
}
