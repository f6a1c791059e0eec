import assert from 'node:assert/strict';
import { test } from 'node:test';
import { container } from './container.js';

test('a container has no network, a memory limit and read-only dependencies, and no key on its command line', () => {
  const mounts = [{ from: '/cache/node_modules', to: '/keepbench/work/node_modules' }];
  const job = {
    copy: '/copy',
    temp: '/temp',
    mounts,
    hidden: [],
    network: false,
    memoryMb: 300,
    secretEnv: { KEY: 'hush' },
  };
  const { argv, env } = container('docker', 'node:22').launch(job, ['/bin/sh']);
  const expected = [
    '--network=none',
    '--memory=300m',
    '--read-only',
    '/cache/node_modules:/keepbench/work/node_modules:ro',
  ];
  for (const word of expected) assert.ok(argv.includes(word), word);
  assert.doesNotMatch(argv.join(' '), /hush/);
  assert.equal(env.KEY, 'hush');
});
