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

/** Sends a body, or as much of it as the request's conditions and range call for. */
export function sendBody(request: FastifyRequest, reply: FastifyReply, body: Body, type: string): FastifyReply {
  const { bytes, etag } = body;
  const { 'if-none-match': known, 'if-range': rangeOf = etag, range: wanted } = request.headers;
  reply.header('etag', etag).header('accept-ranges', 'bytes');
  if (known === '*' || known?.includes(etag)) return reply.code(304).send();

  const range = wanted && rangeOf === etag ? parseRange(wanted, bytes.length) : 'whole';
  if (range === 'whole') return reply.type(type).send(bytes);
  if (range === 'unsatisfiable') {
    return sendText(reply.header('content-range', `bytes */${bytes.length}`), 416, 'The range is past the end.');
  }
  reply.code(206).header('content-range', `bytes ${range.first}-${range.last}/${bytes.length}`);
  return reply.type(type).send(bytes.subarray(range.first, range.last + 1));
}
