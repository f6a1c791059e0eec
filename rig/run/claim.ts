import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, rmSync } from 'node:fs';
import { connect, createServer, type Server } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { codeOf, KeepbenchError } from '../records/errors.js';
import { type Hash, sha256, shortId } from '../records/hash.js';
import type { Shard } from './shard.js';

// A claim is a listening socket. Unlike a file of a process id, it dies with its process, however that ends.

const TRIES = 3;

async function isHeld(path: string): Promise<boolean> {
  const socket = connect(path);
  try {
    await once(socket, 'connect');
    return true;
  } catch (error) {
    if (codeOf(error) === 'ECONNREFUSED') rmSync(path, { force: true });
    return false;
  } finally {
    socket.destroy();
  }
}

async function hasRival(prefix: string, own: string, { index, count }: Shard): Promise<boolean> {
  for (const name of readdirSync(tmpdir()).filter((each) => each.startsWith(prefix) && each !== own)) {
    const [otherIndex, otherCount] = name.slice(prefix.length).split('-').map(Number);
    const overlaps = otherCount !== count || otherIndex === index % count;
    if (overlaps && (await isHeld(join(tmpdir(), name)))) return true;
  }
  return false;
}

/** Null where there are no such sockets, as on Windows. The run then goes on unclaimed. */
async function listenAt(path: string): Promise<Server | null> {
  const server = createServer((socket) => socket.destroy()).unref();
  return once(server.listen(path), 'listening').then(
    () => server,
    () => null,
  );
}

/** Does `work` unless another process on this machine is filling the same slots, which would pay for each twice. */
export async function withClaim<T>(location: string, run: Hash, shard: Shard, work: () => Promise<T>): Promise<T> {
  const prefix = `keepbench-${shortId(sha256(location + run))}-`;
  for (let turn = 0; turn < TRIES; turn++) {
    // Two that start together both step back, and the random pause lets one go first.
    if (turn > 0) await sleep(Math.random() * 200);
    const own = `${prefix}${shard.index % shard.count}-${shard.count}-${randomBytes(4).toString('hex')}`;
    const server = await listenAt(join(tmpdir(), own));
    try {
      if (!server || !(await hasRival(prefix, own, shard))) return await work();
    } finally {
      server?.close();
    }
  }
  throw new KeepbenchError(
    'usage',
    `Another process on this machine is filling run ${shortId(run)}, and both would pay for the same draws.`,
    'Let it finish, or stop it first. To share the work, give each its own --shard I/N with the same N.',
  );
}
