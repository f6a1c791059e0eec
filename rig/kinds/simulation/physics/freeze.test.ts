import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { tempFolder } from '../../../testing/folders.js';
import { bundlePhysicsCheck, findPhysicsCheck, MAX_CHECK_BYTES } from './freeze.js';

const CHECK = `import type { PhysicsCheck } from 'keepbench';
import { unit } from '../units.js';
class Law { text = \`in
\${unit}\`; }
export default (() => new Law()) as PhysicsCheck<object, object>;
`;
const files = (check = CHECK) => ({ 'task/physics.ts': check, 'units.ts': "export const unit: string = '°C';" });
const bundled = (folder) => bundlePhysicsCheck(join(folder, 'task/physics.ts'));
const clean = await bundled(tempFolder(files()));

test('a check is frozen with its imports, and runs without them', () => {
  assert.equal(new Function(`${clean}; return physicsCheck.default().text`)(), 'in\n°C');
});

test('the frozen bytes do not depend on where the suite is, or on a tsconfig.json near it', async () => {
  const tsconfig = '{ "compilerOptions": { "useDefineForClassFields": false, "alwaysStrict": true } }';
  const elsewhere = tempFolder({ ...files(), 'tsconfig.json': tsconfig });
  const link = join(tempFolder(), 'link');
  symlinkSync(elsewhere, link);
  assert.equal(await bundled(elsewhere), clean);
  assert.equal(await bundled(link), clean);
});

test('a BOM, CRLF and UTF-16 give the same frozen bytes', async () => {
  const saved = `\ufeff${CHECK.replaceAll('\n', '\r\n')}`;
  for (const bytes of [Buffer.from(saved), Buffer.from(saved, 'utf16le')]) {
    assert.equal(await bundled(tempFolder(files(bytes))), clean);
  }
});

test('freezing does not run the check', async () => {
  assert.match(await bundled(tempFolder(files('throw new Error("ran"); export default 1;'))), /ran/);
});

test('a check that cannot be bundled is refused, with its line', async () => {
  const refusals = [
    ['\nexport default (', /physics\.ts, line 2/],
    ["import fs from 'node:fs'; export default fs;", /line 1: Could not resolve "node:fs"/],
    ["import { run } from 'keepbench'; export default run;", /only types can be imported/],
  ];
  for (const [check, message] of refusals) {
    await assert.rejects(bundled(tempFolder(files(check))), { code: 'bad_suite', message });
  }
});

test('a check past the limit is refused, in one file or in several', async () => {
  const half = `'${'x'.repeat(0.6 * MAX_CHECK_BYTES)}'`;
  const several = {
    ...files(`import more from '../units.js'; export default [${half}, more];`),
    'units.ts': `export default ${half};`,
  };
  for (const folder of [files(`export default [${half}, ${half}];`), several]) {
    await assert.rejects(bundled(tempFolder(folder)), { code: 'over_limit' });
  }
});

test('a check may be JavaScript, and a task may have none', () => {
  assert.match(findPhysicsCheck(tempFolder({ 'physics.js': '' })), /physics\.js$/);
  assert.equal(findPhysicsCheck(tempFolder()), null);
});
