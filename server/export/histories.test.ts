import assert from 'node:assert/strict';
import { test } from 'node:test';
import { readPublication } from '../../rig/publication/read-publication.js';
import { publishedHoldings } from '../holdings/published.js';
import { everyPath, renderFile } from '../site/site-files.js';
import { madeUpRun } from '../testing/made-up-run.js';
import { correct, newStore, publish, retire } from '../testing/site.js';
import { Inputs } from './inputs.js';
import { checkHistories, EVENTS } from './testing/history.js';

test('whatever befalls the folder between two exports, the second gives the bytes of a fresh one', () =>
  checkHistories({ events: EVENTS.slice(EVENTS.indexOf('another address') + 1), eventsAnExport: 1, newStore }));

const config = { tool: '', mode: 'static', title: '', siteUrl: 'https://a.example', artifactUrl: 'https://b.example' };
const holdingsOf = async (store) => publishedHoldings(store, await readPublication(store));

test("no page of a draw, a run or a comparison depends on another run's coming, correction or retirement", async () => {
  const store = newStore();
  const addRun = async () => {
    const { run } = await madeUpRun(store, { models: { a: 'P', b: 'F' } });
    await publish(store, run);
    return run;
  };
  await addRun();
  const before = await holdingsOf(store);
  const other = await addRun();
  await correct(store, other, { reason: 'A note.' });
  await retire(store, other);
  const [then, now] = [new Inputs(before, new Map()), new Inputs(await holdingsOf(store), new Map())];

  const kinds = new Set();
  for await (const { path } of everyPath(before)) {
    if (!/[0-9a-f]{64}/.test(path)) continue;
    const { trace } = await then.traced((holdings) => renderFile(holdings, config, { path }));
    assert.ok(await now.stillHolds(trace), path);
    kinds.add(path.split('/')[1]);
  }
  assert.deepEqual([...kinds].sort(), ['api', 'compare', 'draws', 'embed', 'runs']);
});

test('work that reads anything which is not watched is never kept', async () => {
  const inputs = new Inputs(await holdingsOf(newStore()), new Map());
  for (const read of [
    (holdings) => holdings.runs,
    (holdings) => holdings.aLaterMember,
    (holdings) => holdings.publication.size,
    (holdings) => holdings.draws.count({}),
    (holdings) => holdings.draws.count({ run: 'a', board: 'b' }),
    (holdings) => holdings.draws.inSlotOf('none yet'),
    (holdings) => holdings.remember('key', () => holdings.exhibits.everyPicture()),
  ]) {
    assert.equal((await inputs.traced(async (holdings) => read(holdings))).trace, null, String(read));
  }
});
