import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { parse } from 'yaml';
import { packagePath, VERSION } from '../rig/package-files.js';
import { startKeepbench } from '../rig/testing/command.js';
import { tempFolder } from '../rig/testing/folders.js';

const read = (path) => readFileSync(packagePath('deploy', path), 'utf8');
const { services, configs } = parse(read('compose.yaml'), { merge: true });
const SETTINGS = { SITE_URL: 'https://bench.example.org', ARTIFACT_URL: 'https://artifacts.example.net' };
const filled = (word) => word.replace(/\$\{(\w+)[^}]*\}/g, (_, name) => SETTINGS[name]);

test('the Compose file and the unit start a public server at the addresses given', async () => {
  const unit = /^ExecStart=keepbench (.*)/m.exec(read('systemd/keepbench.service'))[1].split(' ');
  for (const command of [services.keepbench.command, unit]) {
    const here = ['--host=127.0.0.1', '--port=0', '--artifact-port=0', `--store=${tempFolder()}`, '--json'];
    const { child, printed, finished } = startKeepbench([...command.map(filled), ...here]);
    const [json] = await printed(/^\{.*\}$/m).finally(() => child.kill());
    const { siteUrl, artifactUrl, public: isPublic } = JSON.parse(json);
    assert.deepEqual([siteUrl, artifactUrl, isPublic], [SETTINGS.SITE_URL, SETTINGS.ARTIFACT_URL, true]);
    await finished;
  }
});

test('only nginx is open to other machines, and the filer is not open to other containers', () => {
  const ports = Object.values(services).flatMap((service) => service.ports ?? []);
  assert.deepEqual(ports, ['127.0.0.1:8333:8333', '80:80', '443:443']);
  assert.ok(services.seaweedfs.command.includes('-ip.bind=127.0.0.1'));
});

test('the container that faces the public has a read-only key and no other secret', () => {
  const { environment, env_file, volumes } = services.keepbench;
  const { identities } = JSON.parse(configs['s3-identities'].content);
  const own = identities.find(({ credentials }) => credentials[0].accessKey === environment.AWS_ACCESS_KEY_ID);
  assert.deepEqual([own.actions, env_file, volumes], [['Read', 'List'], undefined, undefined]);
});

test("every file names this version's image", () => {
  for (const path of ['Dockerfile', 'compose.yaml', 'kubernetes/shards.yaml']) {
    assert.deepEqual(read(path).match(/keepbench:\d\S*/g), [`keepbench:${VERSION}`], path);
  }
});
