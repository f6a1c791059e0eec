import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { keepbenchHere } from '../testing/command-here.js';
import { testEndpoint } from '../testing/endpoint.js';
import { releasedPart } from './released-part.js';
import { unpack } from './unpack.js';

const { store, runs, printed } = unpack();

/** A row for each line, by column. No frozen cell holds a line break. */
function rowsOf(csv) {
  const cellsOf = (line) => [...`${line},`.matchAll(/("(?:[^"]|"")*"|[^,]*),/g)].map(([, cell]) => cell);
  const [header, ...lines] = csv.trim().split(/\r?\n/).map(cellsOf);
  return lines.map((cells) => Object.fromEntries(header.map((column, index) => [column, cells[index]])));
}

const withRoles = (text) => Object.entries(runs).reduce((named, [role, id]) => named.replaceAll(id, role), text);

describe('the released store', () => {
  test('verifies whole', async () => {
    const { status, stdout, stderr } = await keepbenchHere(['verify', '--store', store]);
    assert.equal(status, 0, stdout + stderr);
  });

  for (const { args, status, stdout } of printed) {
    test(`gives every released figure for ${withRoles(args.join(' '))}`, async () => {
      const now = await keepbenchHere([...args, '--store', store]);
      assert.equal(now.status, status, now.stderr);
      const parse = args.includes('--csv') ? rowsOf : JSON.parse;
      assert.deepEqual(releasedPart(parse(now.stdout), parse(stdout)), parse(stdout));
    });
  }

  test('resumes its half-finished run with the scorer that began it, asking only for what is missing', async (t) => {
    const own = unpack();
    const answer = readFileSync(new URL('../../controls/pendulum/good.html', import.meta.url), 'utf8');
    const { baseUrl, requests } = await testEndpoint(t, () => ({ answer }));
    const resumed = await keepbenchHere(['resume', runs.halfFinished, '--base-url', baseUrl, '--store', own.store]);
    assert.deepEqual([resumed.status, requests.length], [0, 2], resumed.stderr);
    const { stdout } = await keepbenchHere(['report', runs.halfFinished, '--json', '--store', own.store]);
    assert.deepEqual([...new Set(stdout.match(/code\/\d+/g))], ['code/1']);
  });
});
