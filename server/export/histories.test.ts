import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { readPublication } from '../../rig/publication/read-publication.js';
import { publishedHoldings } from '../holdings/published.js';
import { everyPath, renderFile } from '../site/site-files.js';
import { madeUpRun } from '../testing/made-up-run.js';
import { correct, newStore, publish, retire } from '../testing/site.js';
import { Inputs } from './inputs.js';
import { History } from './testing/history.js';

const EVENTS = Object.keys(new History(newStore(), 0).events);
const EVENTS_AN_EXPORT = 3;

test('whatever happens between two exports, the second gives the bytes of a fresh one', async () => {
  const everyEventOnce = fc.shuffledSubarray(EVENTS, { minLength: EVENTS.length });
  const property = fc.asyncProperty(everyEventOnce, fc.nat(), async (events, seed) => {
    const history = new History(newStore(), seed);
    await history.begin();
    for (const [at, event] of events.entries()) {
      await history.events[event]();
      if ((events.length - 1 - at) % EVENTS_AN_EXPORT === 0) await history.check(events.slice(0, at + 1).join('; '));
    }
    await history.checkAsAuditor();
  });
  await fc.assert(property, { seed: 1, numRuns: 1, endOnFailure: true });
});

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
