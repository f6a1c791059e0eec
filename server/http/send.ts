import type { FastifyReply } from 'fastify';
import type { SiteConfig } from '../../rig/publication/archive/config.js';
import { sha256 } from '../../rig/records/hash.js';
import { sendBody } from '../artifacts/send.js';
import type { Rendered } from '../site/render.js';
import { siteHeaders } from '../site/site-policy.js';

export function sendRendered(reply: FastifyReply, config: SiteConfig, rendered: Rendered): FastifyReply {
  const { status, kind, type, content } = rendered;
  reply.headers(siteHeaders(kind, config.artifactUrl));
  if (status !== 200) return reply.code(status).type(type).send(content);
  return sendBody(reply.request, reply, { bytes: content, etag: `"${sha256(content)}"` }, type);
}
