import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from 'minio';
import { PORTS_NEEDED, RECIPES, REGION, type RecipeInput } from './s3-recipes.js';
import { freePorts, startProcess } from './server-process.js';

export type S3ServerName = keyof typeof RECIPES;
export const S3_SERVERS = Object.keys(RECIPES) as S3ServerName[];

export interface S3Server {
  /** `s3://bucket`, which exists and has taken a write. */
  store: string;
  /** The `AWS_*` variables that reach it. */
  env: Record<string, string>;
  /** For set-up that keepbench does not do. */
  client: Client;
  /** Kills the server, as a crash would. Its data stays. */
  stop(): Promise<void>;
  /** Starts it again on the same port, and waits until it takes a write. */
  start(): Promise<void>;
  /** Stops it and deletes its data. */
  close(): Promise<void>;
}

const BUCKET = 'evidence';

/** A real S3 server on loopback, found on PATH. */
export async function startS3Server(
  name: S3ServerName,
  faults: Pick<RecipeInput, 'volumes' | 'anonymous'> = {},
): Promise<S3Server> {
  const folder = mkdtempSync(join(tmpdir(), `keepbench-${name}-`));
  const ports = await freePorts(PORTS_NEEDED);
  // Garage takes keys of this shape only.
  const accessKey = `GK${randomBytes(12).toString('hex')}`;
  const secretKey = randomBytes(32).toString('hex');
  const keys = { accessKeyId: accessKey, secretAccessKey: secretKey };
  const recipe = RECIPES[name]({ folder, ports, keys, ...faults });
  const client = new Client({
    endPoint: '127.0.0.1',
    port: ports[0],
    useSSL: false,
    region: REGION,
    accessKey,
    secretKey,
  });

  async function takesWrites(): Promise<void> {
    if (!(await client.bucketExists(BUCKET))) await client.makeBucket(BUCKET, REGION);
    await client.putObject(BUCKET, 'ready', randomBytes(2048));
    await client.removeObject(BUCKET, 'ready');
  }

  let running = startProcess(recipe.command, recipe.args, folder, recipe.env);
  for (const step of [...recipe.setUp, takesWrites]) await running.until(step);

  return {
    store: `s3://${BUCKET}`,
    env: {
      AWS_ENDPOINT_URL: `http://127.0.0.1:${ports[0]}`,
      AWS_ACCESS_KEY_ID: accessKey,
      AWS_SECRET_ACCESS_KEY: secretKey,
      AWS_REGION: REGION,
      AWS_EC2_METADATA_DISABLED: 'true',
    },
    client,
    stop: () => running.kill(),
    async start() {
      running = startProcess(recipe.command, recipe.args, folder, recipe.env);
      await running.until(takesWrites);
    },
    async close() {
      await running.kill();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
