import { createServer, ServerResponse } from 'node:http';
import type { Duplex } from 'node:stream';
import Fastify, { type FastifyInstance } from 'fastify';
import { isLibraryPath, linksHash, readLinks } from '../../rig/kinds/simulation/view/pins.js';
import { ARTIFACT_HEADERS, libraryType, VIEW_TYPE } from '../../rig/kinds/simulation/view/policy.js';
import { VIEWERS } from '../../rig/kinds/simulation/view/versions.js';
import { isHash } from '../../rig/records/hash.js';
import type { Store } from '../../rig/store/store.js';
import { NO_SCHEMAS } from '../http/no-schemas.js';
import { BodyCache } from './body-cache.js';
import type { Catalogue } from './catalogue.js';
import { isReplay, replayPage } from './replay.js';
import { sendBody, sendText } from './send.js';

export interface ArtifactAppOptions {
  store: Store;
  catalogue: Catalogue;
  /** Told why a request failed. The reader is told nothing, as the cause may name the store. */
  onError?: (error: unknown) => void;
}

const CACHE_BYTES = 64 * 2 ** 20;
// Longer than nginx keeps an idle upstream connection, so that it never reuses one that we are closing.
const KEEP_ALIVE_MS = 72_000;
const NOT_FOUND = 'No such artifact.';
const POLICY = Object.entries(ARTIFACT_HEADERS);

/** Has the policy from birth, so that it is also on what Node and Fastify answer before any hook runs. */
class PolicedResponse extends ServerResponse {
  constructor(...args: ConstructorParameters<typeof ServerResponse>) {
    super(...args);
    for (const [name, value] of POLICY) this.setHeader(name, value);
  }
}

function refuseMalformed(_error: Error, socket: Duplex): void {
  const headers = POLICY.map(([name, value]) => `${name}: ${value}\r\n`).join('');
  if (socket.writable)
    socket.write(`HTTP/1.1 400 Bad Request\r\n${headers}Content-Length: 0\r\nConnection: close\r\n\r\n`);
  socket.destroy();
}

/** The artifact origin: views and replays at `/a/<sha256>`, their libraries under `/lib/`, and nothing else. */
export function artifactApp({ store, catalogue, onError }: ArtifactAppOptions): FastifyInstance {
  const cache = new BodyCache(CACHE_BYTES);
  const app = Fastify({
    schemaController: NO_SCHEMAS,
    serverFactory: (handler) =>
      createServer(
        { ServerResponse: PolicedResponse as typeof ServerResponse, keepAliveTimeout: KEEP_ALIVE_MS },
        handler,
      ),
    forceCloseConnections: true,
    clientErrorHandler: refuseMalformed,
    frameworkErrors: (_error, _request, reply) => void sendText(reply, 400, 'The address is malformed.'),
  });

  app.get<{ Params: { '*': string } }>('/a/*', async (request, reply) => {
    const hash = request.params['*'];
    if (!isHash(hash)) return sendText(reply, 404, NOT_FOUND);
    const standing = await catalogue.artifact(hash);
    if (standing.state === 'unknown') return sendText(reply, 404, NOT_FOUND);
    if (standing.state === 'withdrawn') return sendText(reply, 410, `This artifact was withdrawn: ${standing.reason}`);
    const { renderView } = await VIEWERS.load(VIEWERS.newest);
    const body = await cache.get(`${hash} ${linksHash(standing.files)}`, async () =>
      isReplay(standing.files)
        ? replayPage(store, hash, standing.files)
        : renderView(await store.getBlob(hash), await readLinks(store, standing.files)),
    );
    return sendBody(request, reply, body, VIEW_TYPE);
  });

  app.get<{ Params: { '*': string } }>('/lib/*', async (request, reply) => {
    const path = `lib/${request.params['*']}`;
    const hash = isLibraryPath(path) ? await catalogue.library(path) : null;
    if (!hash) return sendText(reply, 404, 'No such library file.');
    return sendBody(request, reply, await cache.get(hash, () => store.getBlob(hash)), libraryType(path));
  });

  app.setNotFoundHandler((_request, reply) => sendText(reply, 404, NOT_FOUND));
  app.setErrorHandler((error, request, reply) => {
    if (request.is404) return sendText(reply, 404, NOT_FOUND);
    onError?.(error);
    return sendText(reply, 500, 'The archive could not be read.');
  });
  return app;
}
