import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import type { S3Keys } from '../s3-location.js';

export const REGION = 'us-east-1';
export const PORTS_NEEDED = 8;

export interface RecipeInput {
  folder: string;
  /** The first is the S3 port. */
  ports: number[];
  keys: S3Keys;
  /** SeaweedFS only. Each bucket takes seven volumes when it is first written to. */
  volumes?: number | undefined;
  /** SeaweedFS only: what a request with no credentials may do, such as `Write`. */
  anonymous?: string[] | undefined;
}

/** How to run one server on loopback, with its telemetry and update checks off. */
export interface Recipe {
  command: string;
  args: string[];
  env: NodeJS.ProcessEnv;
  /** Steps to take once after the first start. Each is repeated until it succeeds. */
  setUp: (() => Promise<unknown>)[];
}

function minio({ folder, ports, keys }: RecipeInput): Recipe {
  return {
    command: 'minio',
    args: ['server', join(folder, 'data'), '--address', `127.0.0.1:${ports[0]}`, '--quiet'],
    env: {
      MINIO_ROOT_USER: keys.accessKeyId,
      MINIO_ROOT_PASSWORD: keys.secretAccessKey,
      MINIO_UPDATE: 'off',
      MINIO_BROWSER: 'off',
      MINIO_CALLHOME_ENABLE: 'off',
    },
    setUp: [],
  };
}

function seaweedfs({ folder, ports, keys, volumes = 100, anonymous }: RecipeInput): Recipe {
  const credentials = [{ accessKey: keys.accessKeyId, secretKey: keys.secretAccessKey }];
  const identity = { name: 'test', credentials, actions: ['Admin', 'Read', 'Write', 'List'] };
  const identities = anonymous ? [identity, { name: 'anonymous', actions: anonymous }] : [identity];
  writeFileSync(join(folder, 's3.json'), JSON.stringify({ identities }));
  const portFlags = ['s3', 'master', 'volume', 'filer'].flatMap((part) => [`${part}.port`, `${part}.port.grpc`]);
  return {
    command: 'weed',
    args: [
      ...['server', '-s3', `-dir=${folder}`, '-ip=127.0.0.1', '-ip.bind=127.0.0.1', '-master.telemetry=false'],
      ...portFlags.map((flag, index) => `-${flag}=${ports[index]}`),
      ...['-s3.port.iceberg=0', `-s3.localSocket=${folder}/s3.sock`, `-filer.localSocket=${folder}/filer.sock`],
      ...[`-volume.max=${volumes}`, '-master.volumeSizeLimitMB=64', '-master.peers=none'],
      '-s3.config=s3.json',
    ],
    env: {},
    setUp: [],
  };
}

function garage({ folder, ports, keys }: RecipeInput): Recipe {
  const config = join(folder, 'garage.toml');
  writeFileSync(
    config,
    `metadata_dir = "${folder}/meta"
data_dir = "${folder}/data"
db_engine = "sqlite"
replication_factor = 1
rpc_bind_addr = "127.0.0.1:${ports[1]}"
rpc_public_addr = "127.0.0.1:${ports[1]}"
rpc_secret = "${randomBytes(32).toString('hex')}"

[s3_api]
s3_region = "${REGION}"
api_bind_addr = "127.0.0.1:${ports[0]}"
`,
  );
  const admin = async (...args: string[]): Promise<string> =>
    (await promisify(execFile)('garage', ['-c', config, ...args])).stdout;
  return {
    command: 'garage',
    args: ['-c', config, 'server'],
    env: {},
    setUp: [
      async () => admin('layout', 'assign', '-z', 'local', '-c', '1G', (await admin('node', 'id', '-q')).slice(0, 16)),
      () => admin('layout', 'apply', '--version', '1'),
      () => admin('key', 'import', '--yes', keys.accessKeyId, keys.secretAccessKey),
      () => admin('key', 'allow', '--create-bucket', keys.accessKeyId),
    ],
  };
}

export const RECIPES = { minio, seaweedfs, garage };
