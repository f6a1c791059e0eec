import type { FastifyReply, FastifyRequest } from 'fastify';
import type { SiteConfig } from '../../rig/publication/archive/config.js';
import { matchPath } from '../../rig/publication/archive/paths.js';
import type { Store } from '../../rig/store/store.js';
import type { Holdings } from '../holdings/holdings.js';
import { renderPage } from '../site/render.js';
import { ACTIONS } from '../site/routes.js';
import { basePath } from '../site/site-context.js';
import { sendProblem } from './failures.js';
import { sendRendered } from './send.js';

/** Any page that the user has open can post to loopback, an artifact included. The browser says who did. */
function isOwnForm({ headers: { origin, host } }: FastifyRequest, config: SiteConfig): boolean {
  return origin !== undefined && (origin === `http://${host}` || origin === new URL(config.siteUrl).origin);
}

export async function takeAction(
  reply: FastifyReply,
  visit: { holdings: Holdings; config: SiteConfig; path: string },
  workspace: Store | null,
): Promise<FastifyReply> {
  const { holdings, config, path } = visit;
  const action = ACTIONS.find((each) => matchPath(each.path, path));
  if (!action || !workspace) {
    const problem = { status: 405, message: 'Nothing can be posted here.', fix: 'This address can only be read.' };
    return sendProblem(reply.header('allow', 'GET, HEAD'), visit, problem);
  }
  if (!isOwnForm(reply.request, config)) {
    const message = 'The form was not sent from this site, so nothing was done.';
    return sendProblem(reply, visit, { status: 403, message, fix: 'Open the form here and send it again.' });
  }
  const form = new URLSearchParams(String(reply.request.body ?? ''));
  const params = matchPath(action.path, path) ?? {};
  const answer = await action.submit(form, { holdings, config, params, query: new URLSearchParams(), workspace });
  if ('redirect' in answer) return reply.redirect(basePath(config) + answer.redirect, 303);
  return sendRendered(reply, config, renderPage(holdings, config, answer));
}
