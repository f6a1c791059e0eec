import { isIP } from 'node:net';
import type { FastifyInstance } from 'fastify';
import { sendText } from '../artifacts/send.js';
import { hostNameIn } from './addresses.js';

const REFUSAL =
  'This private server does not answer to that host name. Name it with --site-url and --artifact-url, or use --public.';

/**
 * Stops DNS rebinding: a hostile site that points its own name at this machine would read private runs as its own.
 * An IP address cannot be rebound, so any is accepted.
 */
export function refuseForeignHosts(app: FastifyInstance, ownNames: string[]): void {
  const known = new Set(['localhost', ...ownNames.map((name) => name.toLowerCase())]);
  app.addHook('onRequest', (request, reply, done) => {
    const name = hostNameIn(request.headers.host);
    if (name && (isIP(name) || known.has(name))) done();
    else sendText(reply, 403, REFUSAL);
  });
}
