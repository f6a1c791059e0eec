import assert from 'node:assert/strict';
import { relative, sep } from 'node:path';
import { after, test } from 'node:test';
import pMap from 'p-map';
import { startServers } from '../../server/serve.js';
import { openStore } from '../store/open.js';
import { filesUnder } from '../testing/folders.js';
import { unpack } from './unpack.js';

const { store, exported, filesBeforeRescore } = unpack();
const files = filesUnder(exported).map(({ path }) => relative(exported, path).replaceAll(sep, '/'));

const servers = await startServers(await openStore(store), { public: true, port: 0, artifactPort: 0 });
after(() => servers.close());
const { siteUrl: site, artifactUrl: artifacts } = servers;

/** It configures a static host, and no reader asks for it. */
const isForTheHost = (file) => file === 'artifacts/_headers';
const pathOf = (file) => file.replace(/\.gone$/, '');
const hashIn = (path) => path.match(/[0-9a-f]{64}/)?.[0];
const withdrawn = new Set(files.filter((file) => file.endsWith('.gone')).map(hashIn));

function addressOf(path) {
  const [, folder, rest] = path.match(/^(site|artifacts)(\/.*)$/);
  return new URL(rest.replace(/\/index\.html$/, '') || '/', folder === 'site' ? site : artifacts);
}

/** Those of an export's files whose address ends in anything but 200, or 410 if it was withdrawn. */
async function unanswered(exportFiles) {
  const ask = async (path) => {
    const response = await fetch(addressOf(path), { headers: { 'accept-encoding': 'identity' } });
    await response.arrayBuffer();
    return response.status === (withdrawn.has(hashIn(path)) ? 410 : 200) ? [] : [`${response.status} ${path}`];
  };
  const paths = exportFiles.filter((file) => !isForTheHost(file)).map(pathOf);
  return (await pMap(paths, ask, { concurrency: 8 })).flat();
}

test('every address of the released export answers on the public server', async () => {
  assert.ok(withdrawn.size > 0);
  assert.deepEqual(await unanswered(files), []);
});

test('an address that was published before a rescore still answers after it', async () => {
  assert.deepEqual(await unanswered(filesBeforeRescore.filter((file) => !files.includes(file))), []);
});
