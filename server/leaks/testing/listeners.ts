import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { CHANNELS, type Target } from './channels.js';

const DOMAIN = 'leak.test';
const EMPTY_ANSWER = 'HTTP/1.1 204 No Content\r\nConnection: close\r\n\r\n';

const byName = new Map<string, () => void>();

/** The name server of the test's own network. It notes each lookup, and answers that there is no such name. */
export async function startNameServer(): Promise<void> {
  const socket = createSocket('udp4');
  socket.on('message', (query, { port, address }) => {
    byName.get(/port\d+/.exec(query.toString('latin1').toLowerCase())?.[0] ?? '')?.();
    query.writeUInt16BE(0x8183, 2);
    socket.send(query, port, address);
  });
  await once(socket.bind(53, '127.0.0.1'), 'listening');
}

/** A connection or a packet counts, whatever it holds. */
async function listen(onReached: () => void): Promise<Target> {
  const tcp = createServer((socket) => {
    onReached();
    socket.on('error', () => {}).once('data', () => socket.end(EMPTY_ANSWER));
  });
  await once(tcp.listen(0, '127.0.0.1'), 'listening');
  const { port } = tcp.address() as AddressInfo;
  const udp = createSocket('udp4').on('message', onReached);
  const isFree = await once(udp.bind(port, '127.0.0.1'), 'listening').catch(() => false);
  if (!isFree) return listen(onReached);
  byName.set(`port${port}`, onReached);
  return { address: `127.0.0.1:${port}`, name: `port${port}.${DOMAIN}` };
}

export interface Listeners {
  targetOf(channel: string): Target;
  reached: Set<string>;
}

/** A listener for each channel, until the process ends. */
export async function startListeners(): Promise<Listeners> {
  const reached = new Set<string>();
  const targets = new Map<string, Target>();
  for (const channel of CHANNELS) targets.set(channel, await listen(() => reached.add(channel)));
  return { reached, targetOf: (channel) => targets.get(channel) as Target };
}
