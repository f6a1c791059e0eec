import assert from 'node:assert/strict';
import { test } from 'node:test';
import { FIGURES } from '../../rig/boards/figures.js';
import { LOG_PATHS } from '../../rig/publication/log/log.js';
import { seededRandom } from '../../rig/stats/random.js';
import { madeUpRun } from '../testing/made-up-run.js';
import { newStore } from '../testing/site.js';
import { boardHistory } from './boards.js';
import { momentsOf } from './history.js';
import { openHoldings } from './open.js';

const store = newStore();
const random = seededRandom('history');
for (let run = 0; run < 14; run++) {
  const fates = random.pick(['PF', 'PF', 'FF', 'P-', 'CC']);
  const models = Object.fromEntries([1, 2].map(() => [random.pick(['a', 'b']), fates]));
  await madeUpRun(store, { models, measures: random.pick([['code'], ['code'], ['live']]) });
}
const real = await openHoldings(store, 'private').current();

/** A log of the first release, which has the runs in any order. Some are announced, and some corrected to another's figures. */
async function anyLog() {
  const [ids, corrections, earlier] = [[], [], 'e'.repeat(64)];
  const runs = real.runs.map((run) => {
    const { report, rubrics, scorers } = random.pick(
      real.runs.filter(({ plan }) => plan.models.length === run.plan.models.length),
    );
    return { ...run, snapshot: run.id, versions: [{ snapshot: earlier, report, rubrics, scorers }] };
  });
  const stories = runs.map(({ id: run }) => {
    corrections.push({ id: run, record: { runs: [run], replaces: { after: run } } });
    const shown = (snapshot) => ({ action: 'run', run, snapshot });
    const corrected = [shown(earlier), { action: 'correction', correction: run }];
    return random.pick([[shown(run)], [shown(run)], [{ action: 'plan', run }, shown(run)], corrected]);
  });
  while (stories.flat().length > 0) {
    const action = random.pick(stories.filter(({ length }) => length > 0)).shift();
    const link = { index: ids.length, previous: ids.at(-1) ?? null, at: '2025-01-01T00:00:00.000Z', key: 'key' };
    ids.push(await store.putBlob(JSON.stringify({ type: 'entry', format: 1, ...link, undrawn: 0, ...action })));
  }
  const publication = { corrections, logFiles: new Map([[LOG_PATHS.entries, ids.join('\n')]]) };
  return { ...real, runs, publication, run: (id) => runs.find((run) => run.id === id), remember: (_, make) => make() };
}

test('the history of boards is what ranking every run at every moment gives', async () => {
  const { boardsOf } = await FIGURES.load('figures/1');
  const brief = ({ run, entries }) => [run.id, ...entries.map((entry) => entry.run.id + entry.total.model)];
  for (let turn = 0; turn < 12; turn++) {
    const holdings = await anyLog();
    const due = new Map();
    for await (const { runs } of momentsOf(holdings)) {
      for (const board of boardsOf(runs)) {
        due.set(board.id, [brief(board), Math.max(due.get(board.id)?.[1] ?? 0, board.entries.length)]);
      }
    }
    const { boards } = await boardHistory(holdings);
    assert.ok(due.size > 1);
    assert.deepEqual(
      [...boards].map(([id, { board, mostRows }]) => [id, [brief(board), mostRows]]),
      [...due],
    );
  }
});
