import { Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import type { FastifyReply } from 'fastify';
import { blobAt, exactSize } from '../../rig/store/blob-forms.js';
import type { Store } from '../../rig/store/store.js';
import { sendBody, sendRange } from '../artifacts/send.js';
import { BLOB_HEADERS, BLOB_TYPE } from '../site/site-policy.js';

function acceptsGzip(header: string | string[] = ''): boolean {
  const named = /(?:^|,)\s*gzip\s*(?:;\s*q=([\d.]+))?\s*(?:,|$)/i.exec(String(header));
  return named !== null && Number(named[1] ?? 1) > 0;
}

/** Inflated as fast as the client reads, so that many slow clients hold little. */
async function* inflatedPart(gzipped: Buffer, from: number, to: number): AsyncGenerator<Buffer> {
  let place = 0;
  for await (const chunk of createGunzip().end(gzipped) as AsyncIterable<Buffer>) {
    if (place + chunk.length > from) yield chunk.subarray(Math.max(0, from - place), to - place);
    place += chunk.length;
    if (place >= to) return;
  }
}

/** A blob's address gives its exact bytes, and with `.gz` the file that keeps them. False when there is none. */
export async function sendBlob(reply: FastifyReply, store: Store, path: string): Promise<boolean> {
  const wanted = blobAt(path.slice(1));
  const stored = wanted && (await store.findStored(wanted.hash));
  if (!wanted || !stored || (wanted.compressed && !stored.compressed)) return false;
  const { request } = reply.headers(BLOB_HEADERS);
  const { hash, bytes, compressed } = stored;
  // Two stores may compress the same bytes differently, which the length all but always shows.
  const etag = compressed ? `"gzip-${bytes.length}-${hash}"` : `"${hash}"`;
  if (wanted.compressed === compressed) {
    sendBody(request, reply, { bytes, etag }, BLOB_TYPE);
    return true;
  }
  reply.header('vary', 'accept-encoding');
  if (acceptsGzip(request.headers['accept-encoding']) && !request.headers.range) {
    sendBody(request, reply.header('content-encoding', 'gzip'), { bytes, etag }, BLOB_TYPE);
    return true;
  }
  const part = (from: number, to: number): Readable =>
    Readable.from(request.method === 'HEAD' ? [] : inflatedPart(bytes, from, to), { objectMode: false });
  sendRange(request, reply, { length: exactSize(stored), etag: `"${hash}"`, part }, BLOB_TYPE);
  return true;
}
