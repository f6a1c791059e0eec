import assert from 'node:assert/strict';
import { test } from 'node:test';
import { memoryBackend } from '../../../store/memory.js';
import { Store } from '../../../store/store.js';
import { isLibraryPath, readLinks } from '../view/pins.js';
import { loadView } from '../view/view.js';
import { libraryPinner } from './pin.js';
import { sampleRegistry, THREE } from './testing/sample-registry.js';

const FOLDER = 'lib/three@0.128.0/';
const script = (address) => `<script src="${address}"></script>`;

async function pin(html, registry = sampleRegistry(THREE), store = new Store(memoryBackend())) {
  const files = await libraryPinner(store, registry).pin(Buffer.from(html));
  const paths = Object.keys(files)
    .filter(isLibraryPath)
    .map((path) => path.replace(FOLDER, ''))
    .sort();
  return { files, paths, links: await readLinks(store, files), store, asked: registry.asked };
}

for (const [address, path] of [
  ['https://cdnjs.cloudflare.com/ajax/libs/three.js/r128/three.min.js', 'build/three.js'],
  ['//cdnjs.cloudflare.com/ajax/libs/three.js/0.128.0/three.js', 'build/three.js'],
  ['https://cdn.jsdelivr.net/npm/three@0.128/build/three.min.js', 'build/three.js'],
  ['https://cdn.jsdelivr.net/gh/mrdoob/three.js@r128/build/three.js', 'build/three.js'],
  ['http://unpkg.com/three', 'build/three.js'],
  ['https://unpkg.com/three@%5E0.128.0/build/three', 'build/three.js'],
  ['https://threejs.org/build/three.js', 'build/three.js'],
  ['https://unpkg.com/three@0.128.0?module', 'build/three.module.js'],
  ['https://cdn.jsdelivr.net/npm/three@0.128.0/+esm', 'build/three.module.js'],
  ['https://esm.sh/three@0.128.0', 'build/three.module.js'],
  ['https://cdn.skypack.dev/three@latest', 'build/three.module.js'],
]) {
  test(`${address} is pinned to ${path}`, async () => {
    const { links, paths } = await pin(script(address));
    assert.deepEqual(links.addresses, { [address]: FOLDER + path });
    assert.deepEqual(paths, [path]);
  });
}

test('an import map brings in the modules that are imported, and what they import, and no others', async () => {
  const base = 'https://unpkg.com/three@0.128.0';
  const imports = { three: `${base}/build/three.module.js`, 'three/addons/': `${base}/examples/jsm/` };
  const { paths, links } = await pin(
    `<script type="importmap">${JSON.stringify({ imports })}</script>
     <script type="module">import { size } from 'three/addons/a/Paint.js'; import('three/addons/Nope.js')</script>`,
  );
  assert.deepEqual(paths, ['build/three.module.js', 'examples/jsm/a/Paint.js', 'examples/jsm/b/Size.js']);
  assert.deepEqual(Object.values(links.unresolved), ['three@0.128.0 has no file examples/jsm/Nope.js']);
});

test('bare imports that esm.sh would resolve get an import map of their own', async () => {
  const { links } = await pin(`<script type="module">import 'https://esm.sh/three@0.128.0/addons/a/Paint.js'</script>`);
  assert.deepEqual(links.scopes, { [FOLDER]: { three: `${FOLDER}build/three.module.js` } });
});

test('a made-up path or version is left unpinned, with the reason', async () => {
  const addresses = ['https://unpkg.com/three@0.128.0/build/three.min.js', 'https://unpkg.com/three@0.999.0'];
  const { links, paths } = await pin(addresses.map(script).join(''));
  assert.deepEqual(paths, []);
  assert.deepEqual(Object.values(links.unresolved), [
    'three@0.128.0 has no file build/three.min.js',
    'three has no version 0.999.0',
  ]);
});

test('a page cannot make the rig ask for a package that is not allowed, or from anywhere but the registry', async () => {
  const others = ['https://unpkg.com/left-pad', 'https://unpkg.com.example/three', 'https://unpkg.com/three/a.png'];
  assert.deepEqual((await pin(others.map(script).join(''))).asked, []);
  const odd = ['file:..', 'github:a%2Fb', 'npm:left-pad', '--registry=x', 'constructor'];
  const { asked, paths } = await pin(odd.map((range) => script(`https://unpkg.com/three@${range}`)).join(''));
  assert.deepEqual([new Set(asked), paths], [new Set(['three']), []]);
});

test('a store fetches a package once, and keeps a range at the version that it first meant', async () => {
  const html = script('https://unpkg.com/three');
  const first = await pin(html);
  const second = await pin(html, sampleRegistry(THREE, { ...THREE, version: '0.129.0' }), first.store);
  assert.deepEqual([second.asked, second.files], [[], first.files]);
});

test('the view is rebuilt from the blobs that the pins name, and nothing else', async () => {
  const original = Buffer.from(script('https://unpkg.com/three'));
  const { files, store } = await pin(original);
  const mirror = new Store(memoryBackend());
  for (const hash of Object.values(files)) await mirror.putBlob(await store.getBlob(hash));
  const view = await loadView(mirror, original, files);
  assert.deepEqual(view, await loadView(store, original, files));
  assert.equal(String(view.libraries.get(`${FOLDER}build/three.js`)), THREE.files['build/three.js']);
});

test('a script that only the CDN could have turned into a module is not blamed on the page', async () => {
  await assert.rejects(pin(script('https://esm.sh/three@0.128.0/build/three.js')), { name: 'LibraryFault' });
});
