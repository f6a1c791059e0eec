import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { publishedHoldings } from '../../../../server/holdings/published.js';
import { filesOfHoldings } from '../../../../server/site/site-files.js';
import { FIRST_RELEASE, isAddedAfter } from '../../../boards/additions.js';
import { isSentence } from '../../../boards/mark.js';
import { openArchive } from '../../../publication/archive/open.js';
import { openPublished } from '../../../publication/published.js';
import { sha256 } from '../../../records/hash.js';
import { unpack } from '../../../released/unpack.js';
import { Ledger } from '../../ledger.js';
import { auditPages } from '../pages.js';
import { NUMBERS } from './differences.js';
import { compareMarks } from './marked-pages.js';
import { readPage } from './read-page.js';
import { requiredSubjects } from './required-subjects.js';

const { site, runs } = unpack();
const archive = await openArchive(site);
const published = await openPublished(archive);

test('the marks on every kind of page are those that the audit recomputes, and read as they always have', async () => {
  const holdings = await publishedHoldings(published.store, published.publication);
  const config = JSON.parse(readFileSync(join(site, 'site.json'), 'utf8'));
  const shown = new Set();
  for await (const { path, type, content } of filesOfHoldings(holdings, config)) {
    if (!type.startsWith('text/html')) continue;
    const fail = (message) => assert.fail(`${path}: ${message}`);
    const page = readPage(String(content));
    await compareMarks(holdings, page, await requiredSubjects(holdings, path), '99.0.0', {
      wrong: fail,
      unknown: fail,
    });
    for (const { subject, figures } of page.subjects) {
      for (const { name, text } of figures.filter(({ name }) => !isAddedAfter(FIRST_RELEASE, name))) {
        shown.add(`${subject} ${name} ${isSentence(name) ? text.match(NUMBERS) : text}`);
      }
    }
  }
  // Audits of exports that are already published rest on these keys and texts.
  assert.equal(
    sha256([...shown].sort().join('\n')),
    'bd81542841532983569cc1c8286ae3bb4e3041b4cb2913c2a4be0ede329dfd75',
  );
});

const [page, api] = [`runs/${runs.browser}/index.html`, `api/runs/${runs.browser}.json`];
const honest = new Map([page, api].map((file) => [file, readFileSync(join(site, file), 'utf8')]));

/** An audit of every page, with a figure of one page changed, and a warning of the API in other words. */
async function auditWith(words) {
  for (const [file, pattern, replacement] of [
    [page, /<b>\d+%<\/b>/, '<b>77%</b>'],
    [api, /(would be )(\d+%) had they all failed/, words],
  ]) {
    assert.match(honest.get(file), pattern);
    writeFileSync(join(site, file), honest.get(file).replace(pattern, replacement));
  }
  const ledger = new Ledger('pages', '');
  await auditPages(archive, null, published, ledger);
  return ledger.result();
}

let reworded;
const auditReworded = () => (reworded ??= auditWith('$1$2 if all had failed'));

test("the first release's pages are taken on trust, but one that has lost a true figure fails", async () => {
  const { problems, takenOnTrust } = await auditReworded();
  assert.deepEqual(
    problems.map(({ verdict, object }) => [verdict, object]),
    [['failed', page]],
  );
  assert.ok(takenOnTrust > 0);
});

test("a warning in an earlier release's API may be reworded, but not with other numbers", async () => {
  const inApi = ({ problems }) => problems.filter(({ object }) => object === api).length;
  assert.deepEqual([inApi(await auditReworded()), inApi(await auditWith('$1 99% if all had failed'))], [0, 1]);
});
