import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import { KeepbenchError } from '../../../records/errors.js';
import type { Mount } from './job.js';

// Not all of /usr, /etc or /opt: people keep source code and keys there.
const SYSTEM = [
  ...['bin', 'sbin', 'lib', 'lib32', 'lib64', 'libexec'].flatMap((name) => [`/usr/${name}`, `/${name}`]),
  ...['include', 'share', 'local'].map((name) => `/usr/${name}`),
  ...['alternatives', 'ld.so.cache', 'passwd', 'group', 'hosts', 'nsswitch.conf', 'os-release'].map((n) => `/etc/${n}`),
  '/nix/store',
];
const NETWORK = ['/etc/resolv.conf', '/etc/ssl/certs', '/etc/pki/tls/certs', '/etc/pki/ca-trust'];
const CERTIFICATES = ['NODE_EXTRA_CA_CERTS', 'SSL_CERT_FILE', 'SSL_CERT_DIR', 'REQUESTS_CA_BUNDLE', 'PIP_CERT'];
const PROXIES = ['http_proxy', 'https_proxy', 'no_proxy'].flatMap((name) => [name, name.toUpperCase()]);

export function isWithin(path: string, folder: string): boolean {
  return `${path}/`.startsWith(folder.endsWith('/') ? folder : `${folder}/`);
}

export function readOnly(paths: string[]): Mount[] {
  return [...new Set(paths)].filter((path) => existsSync(path)).map((path) => ({ from: path, to: path }));
}

/** The programs and libraries of this machine, with the Node that runs keepbench wherever it is installed. */
export function systemPaths(): string[] {
  const prefix = dirname(dirname(process.execPath));
  const isInSystem = SYSTEM.some((folder) => isWithin(process.execPath, folder));
  const isOwnPrefix = !isWithin(homedir(), prefix) && existsSync(join(prefix, 'lib/node_modules/npm'));
  // The launchers in bin/ are links, so they only work when the folder is mounted whole.
  const node = isOwnPrefix ? [join(prefix, 'bin'), join(prefix, 'lib')] : [process.execPath];
  return [...SYSTEM, ...(isInSystem ? [] : node)];
}

export function searchPath(): string {
  const folders = [...(process.env.PATH ?? '').split(delimiter), dirname(process.execPath), '/usr/bin', '/bin'];
  return [...new Set(folders.filter((folder) => isAbsolute(folder)))].join(delimiter);
}

export function findProgram(name: string): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter).filter((folder) => isAbsolute(folder));
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}

export function variables(names: string[]): Record<string, string> {
  return Object.fromEntries(names.flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : [])));
}

/** What a program needs to reach the network as this machine does. */
export function networkAccess(): { mounts: Mount[]; env: Record<string, string> } {
  const certificates = variables(CERTIFICATES);
  const files = Object.values(certificates).filter((path) => isAbsolute(path));
  const outside = files.filter((path) => ![...NETWORK, ...SYSTEM].some((folder) => isWithin(path, folder)));
  return { mounts: readOnly([...NETWORK, ...outside]), env: { ...certificates, ...variables(PROXIES) } };
}

/** The paths that the user lists in a variable, as in PATH. */
export function grantedPaths(variable: string): string[] {
  return (process.env[variable] ?? '')
    .split(delimiter)
    .filter(Boolean)
    .map((written) => {
      const path = resolve(written.replace(/^~(?=\/|$)/, homedir()));
      const refusal = (why: string, fix: string): Error =>
        new KeepbenchError('usage', `${variable} names ${path}, ${why}.`, fix);
      if (!existsSync(path)) throw refusal('which does not exist', `Separate its paths with "${delimiter}".`);
      if (isWithin(homedir(), realpathSync(path))) throw refusal('which holds your home', 'Name only what is needed.');
      return path;
    });
}

/** The variables that the user names in a variable, with their values. */
export function grantedVariables(variable: string): Record<string, string> {
  const names = (process.env[variable] ?? '').split(/[\s,:]+/).filter(Boolean);
  const unset = names.findIndex((name) => !process.env[name]);
  if (unset < 0) return variables(names);
  // The entry is not repeated, as it may be a key that was put where its name belongs.
  const message = `Entry ${unset + 1} of ${variable} is not the name of a variable that is set.`;
  throw new KeepbenchError('usage', message, `List names only, such as ${variable}=ANTHROPIC_API_KEY.`);
}
