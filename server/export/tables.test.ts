import assert from 'node:assert/strict';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { asCsv, asJsonLines } from '../../rig/boards/draw-table/forms.js';
import { drawTableOf, joinTables, runTableOf } from '../../rig/boards/draw-table/table.js';
import { readPublication } from '../../rig/publication/read-publication.js';
import { publishedHoldings } from '../holdings/published.js';
import { tableSourceOf } from '../site/draw-table.js';
import { madeUpRun } from '../testing/made-up-run.js';
import { newStore, publish } from '../testing/site.js';

test('the rows kept of each run join into the very table that is read from the records, a long one too', async () => {
  const store = newStore();
  for (const sketch of [{ models: { a: 'PPC' } }, { models: { b: 'FP' }, measures: ['own'], text: '"=,\n' }]) {
    await publish(store, (await madeUpRun(store, sketch)).run);
  }
  const holdings = await publishedHoldings(store, await readPublication(store));
  const keep = async (run) => {
    const { rows, ...head } = await runTableOf(tableSourceOf(holdings, [run]));
    return { ...head, run: run.id, plan: run.plan, rows: () => rows };
  };
  const kept = await Promise.all(holdings.runs.map(keep));
  const texts = new Set();
  for (const rowsSampled of [5, 4]) {
    const read = await drawTableOf(tableSourceOf(holdings, holdings.runs), rowsSampled);
    for (const write of [asCsv, asJsonLines]) {
      const due = await text(write(read));
      assert.equal(await text(write(joinTables(kept, rowsSampled))), due);
      texts.add(due);
    }
  }
  assert.equal(texts.size, 4);
});
