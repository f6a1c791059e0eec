import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdirSync, readdirSync } from 'node:fs';
import { createServer, get } from 'node:http';
import { test } from 'node:test';
import { exportArchive } from '../../server/export/export.js';
import { sampleArchive } from '../../server/nginx/testing/sample-archive.js';
import { madeUpRun } from '../../server/testing/made-up-run.js';
import { newStore, publish, serveSite } from '../../server/testing/site.js';
import { staticHost } from '../../server/testing/static-host.js';
import { keepbench } from '../testing/command.js';
import { tempFolder } from '../testing/folders.js';
import { judgeMode, judgeOrigins } from './deployment/origins.js';
import { examineDeployment } from './deployment.js';

const CSP = 'content-security-policy';
const { store, artifact } = await sampleArchive();
const faultsIn = (checks) => checks.filter(({ state }) => state !== 'ok');

/** A proxy in front of `port()`, which lets `meddle` change each response. */
async function proxy(t, port, meddle = () => {}) {
  const server = createServer(({ url: path, method, headers }, response) => {
    get({ host: '127.0.0.1', port: port(), path, method, headers }, (answer) => {
      const status = meddle(answer.headers, path, answer.statusCode);
      answer.pipe(response.writeHead(typeof status === 'number' ? status : answer.statusCode, answer.headers));
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

async function faultsBehind(t, { site, artifacts }) {
  const siteUrl = await proxy(t, () => servers.port, site);
  const artifactUrl = await proxy(t, () => servers.artifactPort, artifacts);
  const servers = await serveSite(t, store, { public: true, siteUrl, artifactUrl });
  return faultsIn(await examineDeployment(siteUrl));
}

const set = (name, value) => (headers) => Object.assign(headers, { [name]: value });
const append = (name, value) => (headers) => Object.assign(headers, { [name]: headers[name] + value });
const under = (prefix, meddle) => (headers, path) => path.startsWith(prefix) && meddle(headers);

const FAULTS = {
  'a sandbox that keeps the origin': [
    { artifacts: append(CSP, ' allow-same-origin') },
    /has "sandbox [^"]*allow-same-origin/,
  ],
  'a directive that opens frames': [{ artifacts: append(CSP, '; frame-src *') }, /has "frame-src \*"/],
  'a widened allowlist': [
    { artifacts: set('connection-allowlist', '(response-origin "*")') },
    /Connection-Allowlist is/,
  ],
  'a 304 with no policy': [
    { artifacts: (headers, _path, status) => status === 304 && delete headers[CSP] },
    /^On a revalidation \(304\): Missing: Content-Security-Policy\.$/,
  ],
  'a cache lifetime': [{ artifacts: set('cache-control', 'max-age=600') }, /cache may keep it/],
  'a library with no CORS': [
    { artifacts: (headers) => delete headers['access-control-allow-origin'] },
    /Missing: Access-Control-Allow-Origin/,
  ],
  'a view with no charset': [{ artifacts: set('content-type', 'text/html') }, /Content-Type is text\/html, not/],
  'a view that cannot be framed': [{ artifacts: set('x-frame-options', 'SAMEORIGIN') }, /frames blank/],
  'a missing artifact': [{ artifacts: () => 404 }, /gave HTTP 404/],
  'site files on the artifact host': [{ artifacts: under('/site.json', () => 200) }, /also answers \/site.json/],
  'artifacts on the site': [{ site: under('/a/', () => 200) }, /also answers \/a\//],
  'an embed that cannot be framed': [{ site: append(CSP, ", frame-ancestors 'self'") }, /from embedding/],
  'a blob as a page': [
    { site: under('/blobs/', (headers) => delete set('content-type', 'text/html')(headers)['content-disposition']) },
    /may run on the site's origin/,
  ],
};

for (const [name, [meddling, detail]] of Object.entries(FAULTS)) {
  test(`${name} fails`, async (t) => {
    const [fault] = await faultsBehind(t, meddling);
    assert.equal(fault?.state, 'failed');
    assert.match(fault.detail, detail);
  });
}

test('headers that are respelled or stricter pass', async (t) => {
  const artifacts = (headers) => {
    headers[CSP] = [`${headers[CSP].split('; ').reverse().join(' ;')};`, "object-src 'none'"];
    headers['x-content-type-options'] = ['nosniff', 'NOSNIFF'];
    headers['cache-control'] = 'public, max-age=0, must-revalidate';
  };
  assert.deepEqual(await faultsBehind(t, { artifacts }), []);
});

test('on a plain static host, the site gets warnings and the artifacts fail', async (t) => {
  const folder = tempFolder();
  mkdirSync(`${folder}/artifacts`);
  const [root, artifactUrl] = [await staticHost(t, folder), await staticHost(t, `${folder}/artifacts`)];
  await exportArchive(store, folder, { siteUrl: `${root}/site`, artifactUrl });
  const faults = faultsIn(await examineDeployment(`${root}/site/`));
  assert.deepEqual(
    faults.map(({ check, state }) => `${check}: ${state}`),
    [
      'site page: warning',
      'site embed: warning',
      'site blobs: warning',
      'artifact: failed',
      'artifact headers: failed',
      'library headers: failed',
    ],
  );
  assert.match(faults[4].fix, /_headers/);
});

test('on a plain static host, a large original is found in its compressed form', async (t) => {
  const large = newStore();
  const page = `<!doctype html>${'<p>A sample'.repeat(10_000)}`;
  await large.putOutput(page);
  await publish(large, (await madeUpRun(large, { models: { sample: 'P' }, artifact: () => page })).run);
  const folder = tempFolder();
  const root = await staticHost(t, folder);
  await exportArchive(large, folder, { siteUrl: `${root}/site`, artifactUrl: await staticHost(t, tempFolder()) });
  assert.ok(readdirSync(`${folder}/site/blobs/sha256`).some((name) => name.endsWith('.gz')));
  const blobs = (await examineDeployment(`${root}/site/`)).find(({ check }) => check === 'site blobs');
  assert.match(blobs.detail, /A browser still saves it/);
});

test('what could not be tried never passes', async (t) => {
  const { siteUrl, artifactUrl, close } = await serveSite(t, newStore());
  assert.match(faultsIn(await examineDeployment(siteUrl))[0].detail, /No artifact was found/);
  assert.match(faultsIn(await examineDeployment(artifactUrl))[0].detail, /no keepbench site/);
  await close();
  assert.match(faultsIn(await examineDeployment(`${artifactUrl}/a/${artifact}`))[0].detail, /ECONNREFUSED/);
  await assert.rejects(examineDeployment('bench.example.org'), { code: 'usage' });
});

test('addresses that would hurt or fail a reader are named', () => {
  const cases = [
    ['https://a.example', 'https://b.example', 'ok', /another origin/],
    ['https://a.example', 'https://a.example:443', 'failed', /share one origin/],
    ['https://a.example', 'http://127.0.0.1:8081', 'failed', /reader's own machine/],
    ['https://a.example', 'http://b.example', 'failed', /will not frame/],
    ['https://a.example', 'https://a.example:8443', 'warning', /share cookies/],
    ['http://a.example', 'http://b.example', 'warning', /no TLS/],
    ['https://c.example', 'https://b.example', 'warning', /own address/],
  ];
  for (const [site, artifactUrl, state, detail] of cases) {
    const diagnosis = judgeOrigins(new URL(site), { siteUrl: 'https://a.example', artifactUrl });
    assert.equal(diagnosis.state, state);
    assert.match(diagnosis.detail, detail);
  }
  assert.equal(judgeMode(new URL('https://a.example'), { mode: 'private' }).state, 'warning');
});

test('`doctor --url` tries the deployment alone, and prints no password', async (t) => {
  const { siteUrl } = await serveSite(t, store);
  const cwd = tempFolder();
  const url = `${siteUrl.replace('//', '//me:hunter2@')}/?token=hunter2`;
  const { status, stdout, stderr } = await keepbench(['doctor', '--url', url], { cwd });
  assert.equal(status, 0, stdout);
  assert.deepEqual(stdout.match(/^\S.*/gm), [`deployment ${siteUrl}/`]);
  assert.doesNotMatch(stdout + stderr, /hunter2/);
  assert.deepEqual(readdirSync(cwd), []);
});
