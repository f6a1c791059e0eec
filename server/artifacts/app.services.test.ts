import assert from 'node:assert/strict';
import { createServer } from 'node:http';
import { test } from 'node:test';
import { chromium } from 'playwright-core';
import { chromiumPath } from '../../rig/kinds/simulation/browser/testing/pages.js';
import { libraryPinner } from '../../rig/kinds/simulation/libraries/pin.js';
import { sampleRegistry, THREE } from '../../rig/kinds/simulation/libraries/testing/sample-registry.js';
import { FRAME_SANDBOX, parentFrameDirective } from '../../rig/kinds/simulation/view/policy.js';
import { memoryBackend } from '../../rig/store/memory.js';
import { Store } from '../../rig/store/store.js';
import { artifactApp } from './app.js';

const PAGE = `<!doctype html><script src="https://unpkg.com/three@0.128.0"></script><script type="module">
  import { size } from 'https://esm.sh/three@0.128.0/addons/a/Paint.js';
  localStorage.symbol = 'ρ';
  const worker = new Worker(URL.createObjectURL(new Blob(['postMessage("worked")'])));
  worker.onmessage = ({ data }) => {
    window.setTimeout = () => {};
    alert([THREE.colour, size, localStorage.symbol, data].join(' '));
  };
</script>`;

test("in a reader's frame, libraries, workers, storage and dialogs all work", async (t) => {
  const store = new Store(memoryBackend());
  const artifact = await store.putBlob(PAGE);
  const files = await libraryPinner(store, sampleRegistry(THREE)).pin(Buffer.from(PAGE));
  const app = artifactApp({
    store,
    catalogue: { artifact: () => ({ state: 'public', files }), library: (path) => files[path] },
  });
  const origin = await app.listen({ host: '127.0.0.1', port: 0 });
  t.after(() => app.close());

  const parent = createServer((_, response) => {
    response.writeHead(200, { 'content-type': 'text/html', 'content-security-policy': parentFrameDirective(origin) });
    response.end(`<iframe sandbox="${FRAME_SANDBOX}" src="${origin}/a/${artifact}"></iframe>`);
  });
  await new Promise((resolve) => parent.listen(0, '127.0.0.1', resolve));
  t.after(() => parent.close().closeAllConnections());

  const args = ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'];
  const browser = await chromium.launch({ executablePath: await chromiumPath(), args });
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`http://127.0.0.1:${parent.address().port}/`);
  assert.equal(await page.frameLocator('iframe').getByRole('alert').textContent(), 'red 40 ρ worked');
});
