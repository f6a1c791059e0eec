import Fastify, { type FastifyInstance, type FastifyReply, type FastifyRequest } from 'fastify';
import { RunMovedOn } from '../../rig/boards/indexed/run-draws.js';
import type { SiteConfig } from '../../rig/publication/archive/config.js';
import type { Store } from '../../rig/store/store.js';
import { sendText } from '../artifacts/send.js';
import type { Activities } from '../holdings/activity.js';
import type { Holdings } from '../holdings/holdings.js';
import type { LiveHoldings } from '../holdings/open.js';
import { NOT_FOUND } from '../site/problem.js';
import { renderPath } from '../site/render.js';
import { basePath } from '../site/site-context.js';
import { siteHeaders } from '../site/site-policy.js';
import { takeAction } from './actions.js';
import { sendEvidence } from './evidence.js';
import { problemOf, sendProblem } from './failures.js';
import { NO_SCHEMAS } from './no-schemas.js';
import { sendRendered } from './send.js';
import { expandShortId } from './short-ids.js';

const PREVIEW = '/public';
const LARGEST_FORM = 64 * 1024;

export interface SiteAppOptions {
  holdings: LiveHoldings;
  /** What a private server also shows under `/public/`. */
  preview: LiveHoldings | null;
  /** Where actions may write; null serves none. */
  workspace: Store | null;
  configFor(request: FastifyRequest): SiteConfig;
  onError(error: unknown): void;
}

/** The rest of a path after a folder; null if it lies outside. */
function beneath(folder: string, path: string): string | null {
  return path === folder || path.startsWith(`${folder}/`) ? path.slice(folder.length) || '/' : null;
}

async function read(
  reply: FastifyReply,
  visit: { holdings: Holdings; config: SiteConfig; path: string; activity?: Activities },
  query: URLSearchParams,
  workspace: Store | null,
): Promise<FastifyReply> {
  const { holdings, config, path } = visit;
  if (await sendEvidence(reply, holdings, path)) return reply;
  const rendered = await renderPath(holdings, config, path, query, workspace, visit.activity);
  if (rendered) return sendRendered(reply, config, rendered);
  const full = await expandShortId(holdings, path);
  if (!full) return sendProblem(reply, visit, NOT_FOUND);
  return reply.redirect(basePath(config) + full + (query.size > 0 ? `?${query}` : ''));
}

async function answer(options: SiteAppOptions, request: FastifyRequest, reply: FastifyReply): Promise<FastifyReply> {
  const [, asked = '/', search] = /^([^?]*)(.*)$/s.exec(request.url) ?? [];
  let config = options.configFor(request);
  let { holdings: source, workspace } = options;
  // A proxy that hosts the site in a folder may strip the folder or pass it on.
  let path = beneath(basePath(config), asked) ?? asked;
  const previewed = beneath(PREVIEW, path);
  if (options.preview && previewed) {
    config = { ...config, mode: 'public', siteUrl: config.siteUrl + PREVIEW };
    [source, workspace, path] = [options.preview, null, previewed];
  }
  reply.headers(siteHeaders('data', config.artifactUrl));
  if (options.preview === null) reply.header('access-control-allow-origin', '*');

  let holdings: Holdings | null = null;
  try {
    // In this order, a run that ends in between is not seen as one that stopped short.
    const activity = await source.activity?.();
    const answerFrom = (known: Holdings): Promise<FastifyReply> => {
      holdings = known;
      const lag = known.lag?.();
      if (lag) reply.header('keepbench-checked-at', lag.checkedAt?.toISOString() ?? 'not yet');
      if (request.method === 'POST') return takeAction(reply, { holdings: known, config, path }, workspace);
      return read(reply, { holdings: known, config, path, activity }, new URLSearchParams(search), workspace);
    };
    return await answerFrom(await source.current()).catch(async (error) => {
      if (!(error instanceof RunMovedOn) || request.method === 'POST') throw error;
      return answerFrom(await source.checked());
    });
  } catch (error) {
    const problem = problemOf(error, config.mode);
    if (problem.status === 500) options.onError(error);
    return sendProblem(reply, { holdings, config, path }, problem);
  }
}

/** The site's origin. Paths are matched by the same code as in an export, so Fastify has one route. */
export function siteApp(options: SiteAppOptions): FastifyInstance {
  const refuse = (request: FastifyRequest, reply: FastifyReply, status: number, text: string): FastifyReply =>
    sendText(reply.headers(siteHeaders('data', options.configFor(request).artifactUrl)), status, text);
  const app = Fastify({
    schemaController: NO_SCHEMAS,
    forceCloseConnections: true,
    bodyLimit: LARGEST_FORM,
    frameworkErrors: (_error, request, reply) => void refuse(request, reply, 400, 'The address is malformed.'),
  });
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('application/x-www-form-urlencoded', { parseAs: 'string' }, (_request, body, done) =>
    done(null, body),
  );
  app.route({
    method: ['GET', 'HEAD', 'POST'],
    url: '*',
    handler: (request, reply) => answer(options, request, reply),
  });
  app.setNotFoundHandler((request, reply) => refuse(request, reply.header('allow', 'GET, HEAD'), 405, 'Use GET.'));
  app.setErrorHandler<{ statusCode?: number }>((error, request, reply) => {
    if (error.statusCode && error.statusCode < 500) return refuse(request, reply, error.statusCode, 'Bad request.');
    options.onError(error);
    return refuse(request, reply, 500, 'The archive could not be read.');
  });
  return app;
}
