import { once } from 'node:events';
import { readFileSync, statSync } from 'node:fs';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';

export interface StaticHost {
  url: string;
  /** The path of every request so far. */
  requested: string[];
  close(): Promise<void>;
}

/** Answers a request in the host's place, and returns true, or returns false to let the host do it. */
export type Meddler = (path: string, response: ServerResponse) => boolean;

function sendFile(file: string, path: string, response: ServerResponse): void {
  const facts = statSync(file, { throwIfNoEntry: false });
  if (!facts) response.writeHead(404).end('Not found');
  else if (facts.isFile()) response.end(readFileSync(file));
  else if (path.endsWith('/')) sendFile(join(file, 'index.html'), path, response);
  else response.writeHead(301, { location: `${path}/` }).end();
}

/** A plain static host on loopback, which knows nothing of keepbench. */
export async function hostFolder(folder: string, meddle: Meddler = () => false): Promise<StaticHost> {
  const requested: string[] = [];
  const server = createServer((request, response) => {
    const path = new URL(request.url ?? '', 'http://host').pathname;
    requested.push(path);
    if (!meddle(path, response)) sendFile(join(folder, path), path, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requested,
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
