import assert from 'node:assert/strict';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { VIEWERS } from '../../../kinds/simulation/view/versions.js';
import { appendToLog } from '../../../publication/append.js';
import { publishRun } from '../../../publication/publish.js';
import { filesUnder } from '../../../testing/folders.js';
import { auditText } from '../../audit-text.js';
import { copyOfFolder, exported } from '../../testing/exported.js';
import { snapshotOf } from '../../testing/forger.js';
import { copyOf, firstAudit, problemsOf, sampleOfEach, signing } from '../../testing/owner.js';

const EARLIER = '0.1.5';
const { store, run, good, bad, cutOff, failed } = await sampleOfEach();
const [signedNow, withUnknown] = [copyOf(store), copyOf(store)];
const snapshot = await snapshotOf(
  store,
  run,
  [good, bad, cutOff, failed].map(({ entry }) => entry),
);
await appendToLog(store, signing, () => [{ action: 'run', run, snapshot, undrawn: 0, tool: `keepbench/${EARLIER}` }]);

function edit(folder, file, change) {
  const path = join(folder, 'site', file);
  const before = readFileSync(path, 'utf8');
  assert.notEqual(change(before), before, file);
  writeFileSync(path, change(before));
}
const editJson = (folder, file, change) =>
  edit(folder, file, (text) => {
    const value = JSON.parse(text);
    change(value);
    return JSON.stringify(value);
  });
const claim = (folder, members) => editJson(folder, 'site.json', (config) => Object.assign(config, members));

/** What an earlier release with other pages would have exported. */
const earlier = await exported(store);
claim(earlier, { tool: EARLIER });
for (const { path, bytes } of filesUnder(earlier).filter(({ path }) => /\.(html|css)$/.test(path))) {
  writeFileSync(
    path,
    `${String(bytes).replace('Every prompt, answer and score is kept', 'All is kept').replaceAll('class="table"', 'class="grid"')}\n`,
  );
}

const [RUN_PAGE, RUN_API] = [`runs/${run}/index.html`, `api/runs/${run}.json`];
const [BOARD] = JSON.parse(readFileSync(join(earlier, 'site/api/leaderboards.json'), 'utf8')).leaderboards;
const drawApi = ({ entry }) => `api/draws/${entry.draw}.json`;
const drawPage = ({ entry }) => `draws/${entry.draw}/index.html`;
const objectsOf = (audit, verdict) =>
  [...new Set(audit.checks[5].problems.filter((each) => each.verdict === verdict).map(({ object }) => object))].sort();

test('an honest export of an earlier release with other pages passes, with a note and the leaderboard', async () => {
  const folder = copyOfFolder(earlier);
  editJson(folder, RUN_API, (json) => {
    json.warnings[0].message = json.warnings[0].message.replace('This run is', 'In other words, it is');
    delete json.versions;
  });
  const audit = await firstAudit(folder);
  assert.deepEqual([problemsOf(audit), audit.verdict], [[], 'passed']);
  assert.match(audit.checks[5].notes.join('\n'), /not their other words/);
  assert.match(audit.checks[5].notes.join('\n'), /Warnings in other words/);
  assert.deepEqual([audit.leaderboards[0].id, audit.leaderboards[0].standings[0].passed], [BOARD.id, 1]);
  assert.match(auditText(audit), /1 +openai\/sample +50% .*1 of 2 passed/);
  audit.leaderboards[0].standings[0].model = 'a\nPASSED: \u001b[2J';
  assert.equal(auditText(audit).match(/^PASSED/gm).length, 1);
  assert.ok(!auditText(audit).includes('\u001b'));
});

const PAGE_FORGERIES = {
  'index.html': (page) => page.replace('"rate">50%', '"rate">90%'),
  'leaderboard/index.html': (page) => page.replace('<span data-figure="rate">50%', '<span>90%'),
  [`leaderboard/${BOARD.id}/index.html`]: (page) => page.replace('"model">openai/sample', '"model">other/model'),
  [RUN_PAGE]: (page) => page.replace(/ data-(figure|subject)="[^"]*"/g, ''),
  'runs/index.html': (page) => page.replace('<span data-figure="counts"', '1<span data-figure="counts"'),
  'gallery/index.html': (page) => page.replace('<span data-figure="outcome"', '<span hidden data-figure="outcome"'),
  [drawPage(bad)]: (page) => page.replace('misses the rule', 'meets the rule'),
  [drawPage(good)]: (page) => page.replace(/data-subject="check[^"]*"/, ''),
  'method/index.html': (page) => page.replace('</main>', '<b data-figure="rate">90%</b></main>'),
  [`embed/${good.entry.draw}/index.html`]: (page) => page.replace('</main>', '<p data-subject="run/none"></p></main>'),
};
const API_FORGERIES = {
  [RUN_API]: (json) => Object.assign(json.models[0], { passed: 2 }),
  'api/runs.json': (json) => delete json.runs[0].counts.invalid,
  [`api/runs/${run}/draws.json`]: (json) => json.draws.pop(),
  [`api/leaderboards/${BOARD.id}.json`]: (json) =>
    Object.assign(json.standings[0].measures, { live: { n: 1, share: 1 } }),
  [drawApi(cutOff)]: (json) => Object.assign(json, { extra: { state: 'scored', points: 5 } }),
};

for (const [name, members] of Object.entries({
  'an earlier release': {},
  'a later release': { tool: '99.0.0' },
  'a private server': { mode: 'private' },
  'nothing that can be read': { mode: 7 },
})) {
  test(`each forged figure, row, mark and bundle fails when site.json claims ${name}`, async () => {
    const folder = copyOfFolder(earlier);
    if (Object.keys(members).length > 0) claim(folder, members);
    for (const [file, change] of Object.entries(PAGE_FORGERIES)) edit(folder, file, change);
    for (const [file, change] of Object.entries(API_FORGERIES)) editJson(folder, file, change);
    writeFileSync(join(folder, `site/runs/${run}/bundle.tar`), 'junk');
    rmSync(join(folder, 'site', drawPage(failed)));
    const forged = [
      ...Object.keys({ ...PAGE_FORGERIES, ...API_FORGERIES }),
      `runs/${run}/bundle.tar`,
      drawPage(failed),
    ];
    assert.deepEqual(
      objectsOf(await firstAudit(folder), 'failed'),
      [...forged, ...(members.mode === 7 ? ['site.json'] : [])].sort(),
    );
  });
}

test('an unknown member or mark fails, unless a later release may have added it', async () => {
  const folder = copyOfFolder(earlier);
  editJson(folder, RUN_API, (json) => Object.assign(json, { best: true }));
  edit(folder, 'index.html', (page) => page.replace('</main>', '<p data-subject="novel/one"></p></main>'));
  assert.deepEqual(objectsOf(await firstAudit(folder), 'failed'), [RUN_API, 'index.html']);
  claim(folder, { tool: '99.0.0' });
  const audit = await firstAudit(folder);
  assert.deepEqual(
    [audit.verdict, objectsOf(audit, 'inconclusive')],
    ['inconclusive', [RUN_API, 'index.html', 'site.json']],
  );
  for (const problem of problemsOf(audit)) assert.match(problem, /upgrade/);
});

test('site.json may not claim a release older than the one that signed the log', async () => {
  await publishRun(signedNow, run, signing);
  const folder = await exported(signedNow);
  claim(folder, { tool: '0.1.0' });
  assert.deepEqual(objectsOf(await firstAudit(folder), 'failed'), ['site.json']);
});

test('while the log has unknown entries every page says so, and a difference asks for an upgrade', async (t) => {
  await publishRun(withUnknown, run, signing);
  await appendToLog(withUnknown, signing, () => [{ action: 'retire', run }]);
  const warn = t.mock.method(console, 'warn', () => {});
  const folder = await exported(withUnknown);
  assert.match(warn.mock.calls[0].arguments[0], /does not understand/);
  for (const { path, bytes } of filesUnder(folder))
    if (path.endsWith('.html')) assert.match(String(bytes), /does not understand/, path);
  editJson(folder, RUN_API, API_FORGERIES[RUN_API]);
  const audit = await firstAudit(folder);
  assert.equal(audit.verdict, 'inconclusive');
  assert.match(audit.checks[5].problems[0].message, /upgrade/);
});

test('a view of any version is accepted, and no other', async (t) => {
  const first = await VIEWERS.load('view/1');
  const loadView = async (...given) => ({ ...(await first.loadView(...given)), html: Buffer.from('another view') });
  const remove = VIEWERS.add('view/99', () => ({ ...first, loadView }));
  t.after(remove);
  const folder = copyOfFolder(earlier);
  writeFileSync(join(folder, 'artifacts/a', good.score.artifact), 'another view');
  assert.deepEqual(objectsOf(await firstAudit(folder), 'failed'), []);
  remove();
  assert.deepEqual(objectsOf(await firstAudit(folder), 'failed'), [`a/${good.score.artifact}`]);
});
