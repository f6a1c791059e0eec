import assert from 'node:assert/strict';
import { test } from 'node:test';
import { certificates, deploy, NGINX_SETUPS } from '../../server/nginx/testing/deployment.js';
import { sampleArchive } from '../../server/nginx/testing/sample-archive.js';
import { keepbench } from '../testing/command.js';

const { store } = await sampleArchive();
const CACHING = 'add_header Cache-Control "public, max-age=31536000, immutable";';
const TRUSTING = { NODE_EXTRA_CA_CERTS: certificates.authorityFile };

/** Changes the artifact host alone. */
const inArtifactHost = (pattern, replacement) => (config) => {
  const [before, host] = config.split('# The artifacts');
  assert.match(host, pattern);
  return `${before}#${host.replace(pattern, replacement)}`;
};

async function doctorOn(t, setup, edit = undefined, env = TRUSTING) {
  const { siteUrl, close } = await deploy(setup, store, edit);
  t.after(close);
  const { status, stdout } = await keepbench(['doctor', '--url', siteUrl, '--json'], { env });
  const { checks } = JSON.parse(stdout);
  return { status, checks, faults: checks.filter(({ state }) => state !== 'ok') };
}

for (const setup of NGINX_SETUPS) {
  test(`${setup}: the generated file passes every check`, async (t) => {
    const { status, checks, faults } = await doctorOn(t, setup);
    assert.deepEqual({ status, faults }, { status: 0, faults: [] });
    const detailOf = (name) => checks.find(({ check }) => check === name).detail;
    assert.match(detailOf('artifact headers'), /\(200\).*HEAD \(200\).*\(304\).*\(206\).*\(404\)/);
    assert.match(detailOf('library headers'), /a library \(200\)/);
  });

  test(`${setup}: a caching add_header in the block that serves artifacts fails, and is named`, async (t) => {
    const { status, faults } = await doctorOn(t, setup, inArtifactHost(/location .*\{\n/, `$&${CACHING}\n`));
    assert.equal(status, 1);
    assert.equal(faults[0].check, 'artifact headers');
    assert.match(faults[0].detail, /Cache-Control is ".*max-age=31536000/);
    assert.doesNotMatch(faults[0].detail, /Missing/);
    assert.match(faults[0].fix, /caching add_header/);
  });
}

test('a new inner block with a caching add_header drops the policy, and the doctor says why', async (t) => {
  const block = `location ^~ /a/ { default_type text/html; ${CACHING} }\n`;
  const { status, faults } = await doctorOn(t, 'nginx export', inArtifactHost(/location ~/, `${block}$&`));
  assert.deepEqual([status, faults.length], [1, 1]);
  assert.match(faults[0].detail, /the artifact \(200\).*Missing: Content-Security-Policy, Connection-Allowlist/);
  assert.match(faults[0].fix, /add_header in an inner block, such as one for caching, drops every add_header/);
});

test('headers without `always` fail on errors alone', async (t) => {
  const { status, faults } = await doctorOn(t, 'nginx export', inArtifactHost(/ always;/g, ';'));
  assert.equal(status, 1);
  assert.match(faults[0].detail, /^On OPTIONS \(405\), an unknown artifact \(404\): Missing/);
  assert.match(faults[0].fix, /`always`/);
});

test('a certificate that a reader would not trust fails', async (t) => {
  const { status, faults } = await doctorOn(t, 'nginx export', undefined, {});
  assert.equal(status, 1);
  assert.match(faults[0].detail, /self.signed certificate/);
  assert.match(faults[0].fix, /NODE_EXTRA_CA_CERTS/);
});
