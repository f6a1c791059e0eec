import type { Readable } from 'node:stream';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Body } from './body-cache.js';

type Range = { first: number; last: number } | 'whole' | 'unsatisfiable';

/** A server may ignore any Range header, so all but a single well-formed range get the whole body. */
function parseRange(header: string, length: number): Range {
  const [, from, to] = /^bytes=(\d*)-(\d*)$/.exec(header) ?? [];
  if ((!from && !to) || (from && to && Number(to) < Number(from))) return 'whole';
  const first = from ? Number(from) : Math.max(0, length - Number(to));
  const last = from && to ? Math.min(Number(to), length - 1) : length - 1;
  return first < length ? { first, last } : 'unsatisfiable';
}

export function sendText(reply: FastifyReply, status: number, text: string): FastifyReply {
  return reply.code(status).type('text/plain; charset=utf-8').send(`${text}\n`);
}

/** A body of which any part can be had without holding the whole. */
interface Parted {
  length: number;
  etag: string;
  part(from: number, to: number): Buffer | Readable;
}

/** Sends a body, or as much of it as the request's conditions and range call for. */
export function sendBody(
  request: FastifyRequest,
  reply: FastifyReply,
  { bytes, etag }: Body,
  type: string,
): FastifyReply {
  return sendRange(request, reply, { length: bytes.length, etag, part: (from, to) => bytes.subarray(from, to) }, type);
}

export function sendRange(request: FastifyRequest, reply: FastifyReply, body: Parted, type: string): FastifyReply {
  const { length, etag } = body;
  const { 'if-none-match': known, 'if-range': rangeOf = etag, range: wanted } = request.headers;
  reply.header('etag', etag).header('accept-ranges', 'bytes');
  if (known === '*' || known?.includes(etag)) return reply.code(304).send();

  const range = wanted && rangeOf === etag ? parseRange(wanted, length) : 'whole';
  if (range === 'unsatisfiable') {
    return sendText(reply.header('content-range', `bytes */${length}`), 416, 'The range is past the end.');
  }
  if (range !== 'whole') reply.code(206).header('content-range', `bytes ${range.first}-${range.last}/${length}`);
  const [from, to] = range === 'whole' ? [0, length] : [range.first, range.last + 1];
  return reply
    .header('content-length', to - from)
    .type(type)
    .send(body.part(from, to));
}
