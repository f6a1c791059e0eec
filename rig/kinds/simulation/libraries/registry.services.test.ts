import assert from 'node:assert/strict';
import { test } from 'node:test';
import { SCRIPT_NAME, unpack } from './package.js';
import { npmRegistry } from './registry.js';
import { serveRegistry } from './testing/registry-server.js';
import { THREE } from './testing/sample-registry.js';

test('npm fetches from the registry that it is set to, and tells a missing version from a failure', async (t) => {
  const server = await serveRegistry(THREE);
  t.after(server.close);
  const registry = npmRegistry(server.env);
  assert.deepEqual(await registry.versions('three'), { versions: ['0.128.0'], tags: { latest: '0.128.0' } });
  const { files } = await unpack('three', '0.128.0', await registry.tarball('three', '0.128.0'), SCRIPT_NAME);
  assert.equal(String(files.get('build/three.js')), THREE.files['build/three.js']);
  assert.equal(await registry.tarball('three', '9.9.9'), null);
});

test('a download that does not match its checksum is refused', async (t) => {
  const server = await serveRegistry(THREE, { ...THREE, files: { 'build/three.js': 'swapped' } });
  t.after(server.close);
  await assert.rejects(npmRegistry(server.env).tarball('three', '0.128.0'), {
    name: 'LibraryFault',
    message: /checksum/,
  });
});

test('a registry that is down is a fault that does not name its address', async () => {
  const server = await serveRegistry(THREE);
  server.close();
  await assert.rejects(npmRegistry(server.env).tarball('three', '0.128.0'), (error) => {
    assert.match(String(error), /^LibraryFault: .*ECONNREFUSED/);
    return !String(error).includes('127.0.0.1');
  });
});
