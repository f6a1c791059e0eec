import { createHash } from 'node:crypto';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { create } from 'tar';
import { tempFolder } from '../../../../testing/folders.js';

export interface SamplePackage {
  name: string;
  version: string;
  manifest?: object;
  files: Record<string, string>;
}

export async function tarballOf({ name, version, manifest, files }: SamplePackage): Promise<Buffer> {
  const all = { ...files, 'package.json': JSON.stringify({ name, version, ...manifest }) };
  const cwd = tempFolder(Object.fromEntries(Object.entries(all).map(([path, text]) => [`package/${path}`, text])));
  return buffer(create({ cwd, gzip: true }, ['package']));
}

/** An npm registry on loopback with one package. With `served`, it sends that in place of what its checksum is of. */
export async function serveRegistry(
  sample: SamplePackage,
  served: SamplePackage = sample,
): Promise<{ env: NodeJS.ProcessEnv; close(): void }> {
  const { name, version } = sample;
  const honest = await tarballOf(sample);
  const sent = served === sample ? honest : await tarballOf(served);
  const integrity = `sha512-${createHash('sha512').update(honest).digest('base64')}`;
  const server = createServer((request, response) => {
    if (request.url?.endsWith('.tgz')) return response.end(sent);
    const dist = { integrity, tarball: `http://${request.headers.host}/${name}/-/${name}-${version}.tgz` };
    response.setHeader('content-type', 'application/json');
    return response.end(
      JSON.stringify({ name, 'dist-tags': { latest: version }, versions: { [version]: { name, version, dist } } }),
    );
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const registry = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const home = tempFolder();
  return {
    env: { PATH: process.env.PATH, HOME: home, npm_config_registry: registry, npm_config_cache: home },
    close: () => server.close().closeAllConnections(),
  };
}
