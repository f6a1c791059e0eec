import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { ARTIFACT_HEADERS } from '../../kinds/simulation/view/policy.js';

export interface Load {
  requests: number;
  perSecond: number;
  /** Failed connections, reads and writes, answers slower than 10 s, and statuses from 400 up. */
  errors: number;
}

export async function wrk(url: string, connections: number, seconds: number): Promise<Load> {
  const { stdout } = await promisify(execFile)('wrk', [
    '-t1',
    `-c${connections}`,
    `-d${seconds}s`,
    '--timeout',
    '10s',
    url,
  ]);
  const faults = stdout.match(/(Socket errors|Non-2xx or 3xx responses):.*/g) ?? [];
  const counts = faults.flatMap((line) => line.slice(line.indexOf(':')).match(/\d+/g) ?? []);
  return {
    requests: Number(/(\d+) requests in/.exec(stdout)?.[1]),
    perSecond: Number(/Requests\/sec:\s+([\d.]+)/.exec(stdout)?.[1]),
    errors: counts.reduce((sum, count) => sum + Number(count), 0),
  };
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await promisify(server.close.bind(server))();
  return port;
}

function nginxConfig(folder: string, port: number): string {
  const headers = Object.entries(ARTIFACT_HEADERS).map(([name, value]) => `add_header ${name} "${value}" always;`);
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((name) => `${name}_temp_path ${folder};`);
  return `daemon off; worker_processes 1; pid ${folder}/pid; events { worker_connections 1024; }
http { access_log off; sendfile on; tcp_nopush on; default_type text/html; ${temporary.join(' ')}
  server { listen 127.0.0.1:${port}; root ${folder}; ${headers.join(' ')} } }`;
}

/** One nginx worker, as the server is one process, sending `view` with the same headers. */
export async function withNginx<Result>(view: Buffer, use: (url: string) => Promise<Result>): Promise<Result> {
  const [folder, port] = [mkdtempSync(join(tmpdir(), 'keepbench-nginx-')), await freePort()];
  // Started by root, the worker runs as another user.
  chmodSync(folder, 0o755);
  writeFileSync(join(folder, 'view'), view);
  writeFileSync(join(folder, 'nginx.conf'), nginxConfig(folder, port));
  const nginx = spawn('nginx', ['-e', 'stderr', '-c', join(folder, 'nginx.conf')], { stdio: 'inherit' });
  try {
    await once(nginx, 'spawn');
    const url = `http://127.0.0.1:${port}/view`;
    while (!(await fetch(url).catch(() => null))) {
      if (nginx.exitCode !== null) throw new Error('nginx did not start.');
      await sleep(50);
    }
    return await use(url);
  } finally {
    if (nginx.kill()) await once(nginx, 'exit');
    rmSync(folder, { recursive: true });
  }
}
