import type { FastifyReply } from 'fastify';
import type { SiteConfig } from '../../rig/publication/archive/config.js';
import { ERROR_EXITS, EXIT, KeepbenchError } from '../../rig/records/errors.js';
import { sendText } from '../artifacts/send.js';
import type { Holdings } from '../holdings/holdings.js';
import { type Problem, problemPage } from '../site/problem.js';
import { renderPage } from '../site/render.js';
import { sendRendered } from './send.js';

const UNEXPLAINED: Problem = {
  status: 500,
  message: 'The archive could not be read.',
  fix: 'The cause is in the server’s log. Try again later.',
};

function statusOf({ code }: KeepbenchError): number {
  if (code === 'not_found') return 404;
  if (code === 'withdrawn') return 410;
  return ERROR_EXITS[code] === EXIT.badInput && code !== 'newer_format' ? 400 : 500;
}

/** A failure of the store names its location, so only the private view is told about it. */
export function problemOf(error: unknown, mode: SiteConfig['mode']): Problem {
  if (!(error instanceof KeepbenchError)) return UNEXPLAINED;
  const status = statusOf(error);
  return status === 500 && mode !== 'private' ? UNEXPLAINED : { status, message: error.message, fix: error.fix };
}

export interface Visit {
  /** Null when it could not be read. */
  holdings: Holdings | null;
  config: SiteConfig;
  path: string;
}

/** Answers in the form that the path promises: JSON, plain text or a page. */
export function sendProblem(reply: FastifyReply, { holdings, config, path }: Visit, problem: Problem): FastifyReply {
  const { status, message, fix } = problem;
  if (/^\/api(\/|$)/.test(path)) return reply.code(status).send({ error: { status, message, fix } });
  if (!holdings || /^\/(blobs|log|thumbnails)\//.test(path)) return sendText(reply, status, `${message}\n${fix}`);
  return sendRendered(reply, config, renderPage(holdings, config, problemPage(problem)));
}
