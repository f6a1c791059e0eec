import { loadKind, traitsOf } from '../kinds/kinds.js';
import { type Hash, shortId } from '../records/hash.js';
import { type DrawRow, drawRowsOf, measureText } from '../report/draw-rows.js';
import type { RunSummary } from '../report/results.js';
import { plannedRows } from '../report/rows.js';
import { summariseRun } from '../report/summary.js';
import { markdownTable, type Table, textTable } from '../report/table.js';
import { summaryMarkdown, summaryText } from '../report/text.js';
import { NO_VALUE } from '../report/wording.js';
import { type FilledSlot, readSlots } from '../store/slots.js';
import type { Store } from '../store/store.js';
import { jsonText, print, writeOut } from './output.js';

export interface ReportFlags {
  json?: boolean;
  csv?: boolean;
  markdown?: boolean;
  perDraw?: boolean;
}

type Slots = () => AsyncIterable<FilledSlot>;

async function* drawRows(slots: Slots, summary: RunSummary): AsyncGenerator<DrawRow> {
  const rowOf = drawRowsOf(summary, (await loadKind(summary.plan.kind)).measures);
  for await (const slot of slots()) yield rowOf(slot);
}

/** Written a draw at a time, as the evidence of a large run does not fit in one string. */
async function printJsonReport(slots: Slots, summary: RunSummary): Promise<void> {
  const { run, plan, ...numbers } = summary;
  const head = {
    run,
    suite: plan.suite.name,
    kind: plan.kind,
    origin: plan.origin,
    createdAt: plan.createdAt,
    ...numbers,
    results: plannedRows(summary),
  };
  await writeOut(`${jsonText(head, 2).slice(0, -2)},\n  "draws": [`);
  let separator = '';
  for await (const { measures, ...row } of drawRows(slots, summary)) {
    await writeOut(`${separator}\n    ${jsonText({ ...row, ...measures })}`);
    separator = ',';
  }
  await writeOut('\n  ]\n}\n');
}

async function printCsv(slots: Slots, summary: RunSummary, perDraw: boolean): Promise<void> {
  const { csvLines, drawCsvRow, resultCsvRow } = await import('../report/csv.js');
  if (!perDraw)
    return writeOut(
      csvLines(
        plannedRows(summary).map((row) => resultCsvRow(summary, row)),
        true,
      ),
    );
  let first = true;
  for await (const row of drawRows(slots, summary)) {
    await writeOut(csvLines([drawCsvRow(summary, row)], first));
    first = false;
  }
}

async function drawsTable(slots: Slots, summary: RunSummary): Promise<Table> {
  const table = [
    ['draw', summary.plan.origin === 'imported' ? 'file' : 'model', 'task', 'status', 'passed', ...summary.basis],
  ];
  for await (const row of drawRows(slots, summary)) {
    table.push([
      shortId(row.id),
      row.source ?? row.model,
      row.task,
      row.reason ? `${row.status}: ${row.reason}` : row.status,
      row.passed === null ? NO_VALUE : row.passed ? 'yes' : 'no',
      ...summary.basis.map((name) => measureText(row.measures[name])),
    ]);
  }
  return table;
}

/** A baseline or a check is read by its finding, not item by item. */
async function verdictText(store: Store, { run, plan }: RunSummary): Promise<string | null> {
  return traitsOf(plan).endsInFinding ? (await import('../check/text.js')).findingText(store, run) : null;
}

export async function printSummary(store: Store, summary: RunSummary, slots: Slots, flags: ReportFlags): Promise<void> {
  if (flags.json) await printJsonReport(slots, summary);
  else if (flags.csv) await printCsv(slots, summary, flags.perDraw ?? false);
  else {
    print(flags.markdown ? summaryMarkdown(summary) : ((await verdictText(store, summary)) ?? summaryText(summary)));
    if (flags.perDraw) print(`\n${(flags.markdown ? markdownTable : textTable)(await drawsTable(slots, summary))}`);
  }
}

/** From the records, for a command that has just changed them. */
export async function printRun(store: Store, run: Hash, flags: ReportFlags): Promise<RunSummary> {
  const summary = await summariseRun(store, run);
  await printSummary(store, summary, () => readSlots(store, run), flags);
  return summary;
}
