import { once } from 'node:events';
import { createServer, request } from 'node:http';
import type { AddressInfo } from 'node:net';

export interface CountingProxy {
  url: string;
  /** The requests that passed through while `work` ran, each as its method and path. */
  during(work: () => Promise<unknown>): Promise<string[]>;
  close(): void;
}

/** Stands in front of a server on loopback, and changes nothing, so that signatures hold. */
export async function startCountingProxy(target: string): Promise<CountingProxy> {
  const { hostname, port } = new URL(target);
  const seen: string[] = [];
  const server = createServer((incoming, outgoing) => {
    const { method, url: path, headers } = incoming;
    seen.push(`${method} ${path}`);
    const passed = request({ hostname, port, method, path, headers }, (answer) => {
      answer.pipe(outgoing.writeHead(answer.statusCode ?? 502, answer.headers));
    });
    incoming.pipe(passed.on('error', () => outgoing.destroy()));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async during(work) {
      const from = seen.length;
      await work();
      return seen.slice(from);
    },
    close: () => void server.close().closeAllConnections(),
  };
}
