import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { packagePath } from '../../rig/package-files.js';
import { nginxConfig } from './config.js';

const HOSTS = { siteUrl: 'https://bench.example.org', artifactUrl: 'https://artifacts.example.net' };
const COMMAND = `keepbench nginx --site-url ${HOSTS.siteUrl} --artifact-url ${HOSTS.artifactUrl}`;

test('the files in nginx/ are what the policy generates', () => {
  const committed = (name) => readFileSync(packagePath('nginx', name), 'utf8');
  assert.equal(committed('live.conf'), nginxConfig(HOSTS), `Run: ${COMMAND} > nginx/live.conf`);
  assert.equal(
    committed('export.conf'),
    nginxConfig({ ...HOSTS, export: '/srv/keepbench' }),
    `Run: ${COMMAND} --export /srv/keepbench > nginx/export.conf`,
  );
});

test('an address sets the name, the port and whether there is TLS', () => {
  const config = nginxConfig({
    siteUrl: 'HTTP://Bücher.example:8000/',
    artifactUrl: 'https://a.example:8443',
    host: '::1',
    listen: ['::1'],
  });
  assert.match(config, /listen \[::1\]:8000;\s+server_name xn--bcher-kva\.example;\s+server_tokens/);
  assert.match(config, /listen \[::1\]:8443 ssl;\s+server_name a\.example;\s+ssl_certificate /);
  assert.match(config, /server \[::1\]:8081 /);
  assert.doesNotMatch(config, /return 301/);
});

test('a path stays one value, whatever is in it', () => {
  assert.ok(nginxConfig({ ...HOSTS, export: '/my "a;b" \\c/' }).includes('root "/my \\"a;b\\" \\\\c/site";'));
});

test('what would make an unsafe or broken file is refused', () => {
  const cases = [
    [{ artifactUrl: 'https://bench.example.org:443/' }, /share one origin/],
    [{ port: 9000, artifactPort: 9000 }, /share one origin/],
    [{ siteUrl: 'https://example.org/bench' }, /has a path/],
    [{ siteUrl: 'https://a;b.example' }, /not a plain/],
    [{ host: 'keepbench; }' }, /not a host/],
    [{ listen: ['127.0.0.1:443'] }, /not a host/],
    [{ export: '/srv/$host' }, /dollar sign/],
    [{ certificates: '/etc/a\nb' }, /control character/],
  ];
  for (const [options, message] of cases) {
    assert.throws(() => nginxConfig({ ...HOSTS, ...(options as object) }), { code: 'usage', message });
  }
});
