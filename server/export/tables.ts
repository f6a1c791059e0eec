import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { TABLE_FILES } from '../../rig/boards/draw-table/forms.js';
import { joinTables, type RunTable, runTableOf } from '../../rig/boards/draw-table/table.js';
import { SITE_FOLDER } from '../../rig/publication/archive/addresses.js';
import type { HeldRun, Holdings } from '../holdings/holdings.js';
import { tableSourceOf } from '../site/draw-table.js';
import { lasting } from '../site/questions.js';
import type { Put } from './parts.js';

/** The rows are packed, since those of every run are held at once. */
const packedTable = lasting('table of run', async (holdings, run: string) => {
  const { rows, ...head } = await runTableOf(tableSourceOf(holdings, [holdings.run(run) as HeldRun]));
  return { ...head, rows: deflateRawSync(JSON.stringify(rows), { level: 1 }) };
});

/** The same bytes as the live server's table, from the rows that are kept of each run. */
export async function writeTables(holdings: Holdings, put: Put): Promise<void> {
  const runs = [];
  for (const { id, plan } of holdings.runs) {
    const { rows, ...head } = await packedTable(holdings, id);
    runs.push({ ...head, run: id, plan, rows: (): RunTable['rows'] => JSON.parse(String(inflateRawSync(rows))) });
  }
  const table = joinTables(runs);
  for (const { path, write } of TABLE_FILES) await put(SITE_FOLDER + path, write(table));
}
