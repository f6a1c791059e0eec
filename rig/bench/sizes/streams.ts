// Long answers that all stream at once, a token an event, as OpenAI's Chat Completions frames and pads them.
import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, rmSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { Hash } from '../../records/hash.js';
import { openStore } from '../../store/open.js';
import { listRunIds } from '../../store/runs.js';
import { readSlots } from '../../store/slots.js';
import { eventsOf, tokensOf } from '../long-stream.js';
import { firstRelease, PRESENT, timed } from './contenders.js';
import type { Measurement } from './row.js';

const GOAL = { memory: 400, stored: 1.5 };

interface Endpoint {
  baseUrl: string;
  /** The hash of each response that was sent. */
  sent: Set<Hash>;
  bytes: number;
  close(): void;
}

/** No stream begins until all have been asked for, and each goes as fast as it is read. */
async function endpointOf(streams: number, tokens: number): Promise<Endpoint> {
  const waiting: (() => void)[] = [];
  const server = createServer(async (request, response) => {
    const index = waiting.length;
    await new Promise<void>((begin) => {
      request.resume();
      if (waiting.push(begin) >= streams) for (const each of waiting) each();
    });
    const hash = createHash('sha256');
    async function* noted(events: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
      for await (const chunk of events) {
        hash.update(chunk);
        endpoint.bytes += chunk.length;
        yield chunk;
      }
      endpoint.sent.add(hash.digest('hex'));
    }
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    await pipeline(Readable.from(eventsOf(tokensOf(index, tokens), index)), noted, response).catch(() => {});
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const endpoint: Endpoint = {
    baseUrl: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    sent: new Set(),
    bytes: 0,
    close: () => server.close().closeAllConnections(),
  };
  return endpoint;
}

function bytesUnder(folder: string): number {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.reduce((sum, { parentPath, name }) => sum + statSync(join(parentPath, name)).size, 0);
}

/** Every response that was sent must be in the store, byte for byte, as a valid draw with a score. */
async function checkKept(folder: string, sent: ReadonlySet<Hash>, streams: number): Promise<void> {
  const store = await openStore(folder);
  const [run = ''] = await listRunIds(store);
  const kept = new Set<Hash>();
  for await (const { draw, score } of readSlots(store, run)) {
    if (draw.status !== 'valid' || !score?.artifact || !draw.wire || !sent.has(draw.wire)) continue;
    if (await store.findStored(draw.wire)) kept.add(draw.wire);
  }
  if (kept.size !== streams) throw new Error(`Only ${kept.size} of ${streams} streams were kept whole and scored.`);
}

interface Cost {
  memory: number;
  stored: number;
  seconds: number;
  eventBytes: number;
}

export async function costOf(program: string, streams: number, tokens: number): Promise<Cost> {
  const endpoint = await endpointOf(streams, tokens);
  const model = ['--model', 'openai/sample', '--base-url', endpoint.baseUrl, '--max-tokens', `${2 * tokens}`];
  const work = ['--task', 'groundwater', '--draws', `${streams}`, '--concurrency', `${streams}`, '--no-browser'];
  const env = { OPENAI_API_KEY: `sk-${randomBytes(24).toString('hex')}` };
  const { megabytes, seconds, folder } = await timed(program, ['run', 'simulations', ...model, ...work], {
    env,
  }).finally(endpoint.close);
  const store = join(folder, '.keepbench');
  await checkKept(store, endpoint.sent, streams);
  const stored = bytesUnder(store) / streams / 1e6;
  rmSync(store, { recursive: true });
  return { memory: megabytes, stored, seconds, eventBytes: endpoint.bytes / streams / tokens };
}

export const measure: Measurement = async (quick) => {
  const [streams, tokens] = quick ? [4, 10_000] : [64, 100_000];
  const [before, now] = [await costOf(firstRelease(), streams, tokens), await costOf(PRESENT, streams, tokens)];
  const figures = ({ memory, stored, seconds }: Cost): string =>
    `${memory.toFixed(0)} MB; ${stored.toFixed(2)} MB a draw; ${seconds.toFixed(0)} s`;
  return [
    {
      work: `${streams} streams of ${tokens.toLocaleString('en')} tokens, ${now.eventBytes.toFixed(0)} bytes an event: memory; stored; time`,
      firstRelease: figures(before),
      present: figures(now),
      goal: `${GOAL.memory} MB; ${GOAL.stored} MB a draw`,
      reached: now.memory <= GOAL.memory && now.stored <= GOAL.stored,
    },
  ];
};
