import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { tempFolder } from '../testing/folders.js';
import { frozen } from './frozen.js';
import { internals } from './internals.js';

const pathOf = (name) => fileURLToPath(new URL(name, import.meta.url));
const values = frozen('library/values');
const declarations = frozen('library/declarations');

const TYPE_ARGUMENTS = {
  Comparison: '<{ y: number }>',
  Poses: '<{ g: number }>',
  Experiment: '<{ g: number }, { y: number }>',
  PhysicsCheck: '<{ g: number }, { y: number }>',
  Trial: '<{ g: number }, { y: number }>',
};
/** The types that users write values of. They only read the rest. */
const GIVEN = /Options$|^(Run(Model|Request)|Settings|Protocol|Reading|WireRequest|DrawPart)$/;

function program() {
  const exported = [...declarations['rig/index.d.ts'].matchAll(/(\w+),?\s*(?=[,}])/g)].map(([, name]) => name);
  const types = exported.filter((name) => !values.includes(name) || name === 'KeepbenchError');
  const typeLines = types.map((name) => {
    const type = name + (TYPE_ARGUMENTS[name] ?? '');
    const flow = GIVEN.test(name) || name in TYPE_ARGUMENTS ? 'given' : 'got';
    return `nothing(null as unknown as Lost<Old.${type}, New.${type}, '${flow}', '${name}'>);`;
  });
  return [
    `import type * as Old from './released/rig/index.js';`,
    `import type * as New from ${JSON.stringify(pathOf('../index.js'))};`,
    `import type { Lost } from ${JSON.stringify(pathOf('lost.js'))};`,
    'declare function nothing(lost: never): void;',
    ...values.map(
      (name) => `nothing(null as unknown as Lost<typeof Old.${name}, typeof New.${name}, 'got', '${name}'>);`,
    ),
    ...typeLines,
  ].join('\n');
}

test('the library still exports every released value', async () => {
  const library = await internals.library();
  assert.deepEqual(
    values.filter((name) => typeof library[name] !== 'function'),
    [],
  );
});

test('no released export, parameter or member of the library is gone or narrower', () => {
  const config = {
    extends: pathOf('../../tsconfig.json'),
    compilerOptions: { noEmit: true, rootDir: '/', noErrorTruncation: true },
    include: ['program.ts', pathOf('../**/*.d.ts')],
  };
  const folder = tempFolder({
    ...Object.fromEntries(Object.entries(declarations).map(([path, text]) => [`released/${path}`, text])),
    'package.json': '{ "type": "module" }',
    'tsconfig.json': JSON.stringify(config),
    'program.ts': program(),
  });
  symlinkSync(pathOf('../../node_modules'), join(folder, 'node_modules'), 'junction');
  const tsc = pathOf('../../node_modules/typescript/bin/tsc');
  const { status, stdout, stderr } = spawnSync(process.execPath, [tsc, '-p', folder, '--singleThreaded'], {
    encoding: 'utf8',
  });
  assert.equal(status, 0, stdout + stderr);
});
