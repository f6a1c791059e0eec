import type { Store } from '../../../rig/store/store.js';
import { freePorts } from '../../../rig/store/testing/server-process.js';
import { tempFolder } from '../../../rig/testing/folders.js';
import { exportArchive } from '../../export/export.js';
import { startServers } from '../../serve.js';
import { nginxConfig } from '../config.js';
import { makeCertificates, startNginx } from './nginx.js';

export const NGINX_SETUPS = ['nginx proxy', 'nginx export'] as const;
export const SETUPS = ['Fastify', ...NGINX_SETUPS] as const;
export type Setup = (typeof SETUPS)[number];

export const certificates = makeCertificates('localhost', '127.0.0.1');

export interface Deployment {
  siteUrl: string;
  artifactUrl: string;
  /** Where the export is, if there is one. */
  folder: string;
  /** Leaves nginx with nothing behind it. */
  stopKeepbench(): Promise<void>;
  close(): Promise<void>;
}

/** What is published in `store`, on loopback. With nginx, both hosts share one TLS port; `edit` changes its file. */
export async function deploy(
  setup: Setup,
  store: Store,
  edit = (config: string): string => config,
): Promise<Deployment> {
  const anyPorts = { public: true, port: 0, artifactPort: 0 };
  const folder = tempFolder();
  if (setup === 'Fastify') {
    const servers = await startServers(store, anyPorts);
    return { ...servers, folder, stopKeepbench: servers.close };
  }

  const [port = 0] = await freePorts(1);
  const urls = { siteUrl: `https://localhost:${port}`, artifactUrl: `https://127.0.0.1:${port}` };
  const servers = setup === 'nginx proxy' ? await startServers(store, { ...anyPorts, ...urls }) : null;
  if (!servers) await exportArchive(store, folder, urls);
  const behind = servers ? { port: servers.port, artifactPort: servers.artifactPort } : { export: folder };
  const config = nginxConfig({ ...urls, ...behind, listen: ['127.0.0.1'], certificates: certificates.folder });
  // A client sends no server name to an IP address, so the artifacts' certificate has to be the default one.
  const withDefault = config.replace(/ ssl;(?=\s+server_name 127)/, ' ssl default_server;');

  const stopKeepbench = async (): Promise<void> => servers?.close();
  try {
    const stopNginx = await startNginx(edit(withDefault), port);
    return { ...urls, folder, stopKeepbench, close: () => stopNginx().then(stopKeepbench) };
  } catch (error) {
    await stopKeepbench();
    throw error;
  }
}
