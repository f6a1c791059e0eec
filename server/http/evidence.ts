import { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';
import { TABLE_FILES } from '../../rig/boards/draw-table/forms.js';
import { matchPath } from '../../rig/publication/archive/paths.js';
import { shortId } from '../../rig/records/hash.js';
import type { Holdings } from '../holdings/holdings.js';
import { drawTableOfSite } from '../site/draw-table.js';
import { bundlePath } from '../site/paths.js';
import { sendBlob } from './send-blob.js';

/** Sends what is not rendered: a file of the log, a blob, the table of draws or a bundle. False when the path is none of these. */
export async function sendEvidence(reply: FastifyReply, holdings: Holdings, path: string): Promise<boolean> {
  const logFile = holdings.publication.logFiles.get(path.slice(1));
  if (logFile) {
    reply.type('text/plain; charset=utf-8').send(logFile);
    return true;
  }

  if (await sendBlob(reply, holdings.store, path)) return true;

  const table = TABLE_FILES.find((file) => file.path === path);
  if (table) {
    const lines = reply.request.method === 'HEAD' ? [] : table.write(await drawTableOfSite(holdings));
    reply.header('content-disposition', `attachment; filename="${path.slice(1)}"`);
    reply.type(table.type).send(Readable.from(lines, { objectMode: false }));
    return true;
  }

  const run = holdings.run(matchPath(bundlePath(':run'), path)?.run ?? '');
  if (!run?.published) return false;
  const { bundleRun } = await import('../../rig/publication/bundle.js');
  const body = reply.request.method === 'HEAD' ? [] : bundleRun(holdings.store, holdings.publication, run.id);
  reply.header('content-disposition', `attachment; filename="keepbench-${shortId(run.id)}.tar"`);
  reply.type('application/x-tar').send(Readable.from(body, { objectMode: false }));
  return true;
}
