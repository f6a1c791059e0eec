import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { startProcess } from '../../../rig/store/testing/server-process.js';
import { tempFolder } from '../../../rig/testing/folders.js';

export interface Certificates {
  /** For `--certificates`. */
  folder: string;
  /** What a client must trust, as a file and as text. */
  authorityFile: string;
  authority: string;
}

/** A self-signed certificate for each host. */
export function makeCertificates(...hosts: string[]): Certificates {
  const folder = tempFolder();
  const pems = hosts.map((host) => {
    const cwd = join(folder, host);
    mkdirSync(cwd);
    const name = `${/^[\d.]+$/.test(host) ? 'IP' : 'DNS'}:${host}`;
    const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes', '-keyout', 'privkey.pem'];
    const subject = ['-subj', `/CN=${host}`, '-addext', `subjectAltName=${name}`];
    execFileSync('openssl', ['req', '-x509', ...key, ...subject, '-out', 'fullchain.pem'], { cwd, stdio: 'pipe' });
    return readFileSync(join(cwd, 'fullchain.pem'), 'utf8');
  });
  const authority = pems.join('');
  return { folder, authority, authorityFile: join(tempFolder({ 'ca.pem': authority }), 'ca.pem') };
}

/** One process in the foreground, which keeps the tester's user and writes only to its own folder. */
export function mainConfig(http: string): string {
  const folders = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((name) => `${name}_temp_path ${name};`);
  const user = process.getuid?.() === 0 ? 'user root;' : '';
  return `${user} daemon off; master_process off; pid nginx.pid; error_log stderr warn;
events {}
http { access_log off; ${folders.join(' ')}\n${http}\n}`;
}

/** Real nginx with `http` in its http block, once `port` accepts connections. Gives the function that stops it. */
export async function startNginx(http: string, port: number): Promise<() => Promise<void>> {
  const folder = tempFolder({ 'nginx.conf': mainConfig(http) });
  const nginx = startProcess('nginx', ['-p', folder, '-e', 'stderr', '-c', 'nginx.conf'], folder, {});
  await nginx.until(async () => {
    const socket = connect(port, '127.0.0.1');
    await once(socket, 'connect').finally(() => socket.destroy());
  });
  return nginx.kill;
}
