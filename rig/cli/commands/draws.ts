import { type Command, Option } from 'commander';
import { asCsv, asJson, asJsonLines } from '../../boards/draw-table/forms.js';
import { type DrawTableFilter, OUTCOMES, readDrawTable } from '../../boards/draw-table/stored.js';
import type { DrawTable, DrawTableRow } from '../../boards/draw-table/table.js';
import { shortId } from '../../records/hash.js';
import { textTable } from '../../report/table.js';
import { counted, NO_VALUE, points } from '../../report/wording.js';
import type { Store } from '../../store/store.js';
import { type CommonFlags, commonOptions, withStore } from '../options.js';
import { print, say, writeOut } from '../output.js';
import { UnreadableRuns } from '../unreadable-runs.js';

interface Flags extends CommonFlags, DrawTableFilter {
  csv?: boolean;
  jsonl?: boolean;
}

/** Columns are aligned within so many rows, so that the table is never held whole. */
const ROWS_ALIGNED = 1000;

function shown(value: DrawTableRow[string] | undefined, write: (value: number) => string = String): string {
  return typeof value === 'number' ? write(value) : NO_VALUE;
}

function scoresText(row: DrawTableRow): string {
  if (typeof row.index === 'number') return `index ${row.index.toFixed(1)}`;
  const measures = Object.keys(row).flatMap((name) => /^(\w+)_state$/.exec(name)?.[1] ?? []);
  const texts = measures.flatMap((name) => {
    if (row[`${name}_state`] === 'check_failed') return `${name} check failed`;
    const [earned, max] = [row[`${name}_points`], row[`${name}_max`]];
    return earned === null ? [] : `${name} ${shown(earned, points)}/${shown(max, points)}`;
  });
  return texts.join(', ') || NO_VALUE;
}

const SHOWN: Record<string, (row: DrawTableRow) => string> = {
  draw: ({ draw }) => shortId(String(draw)),
  run: ({ run, retired }) => shortId(String(run)) + (retired ? ' (retired)' : ''),
  date: ({ date }) => String(date).slice(0, 10),
  model: ({ label, model, reasoning_effort: effort }) => String(label ?? (effort ? `${model} (${effort})` : model)),
  task: ({ task }) => String(task),
  outcome: ({ outcome }) => String(outcome),
  scores: scoresText,
  rating: ({ rating }) => shown(rating, points),
  tokens: ({ output_tokens: tokens }) => shown(tokens),
  cost: ({ cost }) => shown(cost, (dollars) => `$${Number(dollars.toPrecision(3))}`),
};

async function printText({ rows }: DrawTable): Promise<void> {
  let count = 0;
  const lines: string[][] = [];
  const flush = (): Promise<void> => writeOut(`${textTable([Object.keys(SHOWN), ...lines.splice(0)])}\n`);
  for await (const row of rows) {
    lines.push(Object.values(SHOWN).map((cell) => cell(row)));
    if (++count % ROWS_ALIGNED === 0) await flush();
  }
  if (lines.length > 0) await flush();
  if (count === 0) print('No draw fits.');
  else
    say(
      `${counted(count, 'draw')}. --csv and --jsonl give every column; \`keepbench show DRAW answer\` gives an answer.`,
    );
}

async function draws(store: Store, flags: Flags): Promise<void> {
  const table = await readDrawTable(store, flags, new UnreadableRuns().add);
  const write = flags.csv ? asCsv : flags.jsonl ? asJsonLines : flags.json ? asJson : null;
  if (!write) return printText(table);
  for await (const text of write(table)) await writeOut(text);
}

export function define(command: Command): void {
  command
    .addOption(new Option('--csv', 'print CSV').conflicts(['json', 'jsonl']))
    .addOption(new Option('--jsonl', 'print one JSON object a line').conflicts('json'))
    .option('--run <id...>', 'only these runs')
    .option('--model <name...>', 'only these models, by name, label or entrant id')
    .option('--task <id...>', 'only these tasks')
    .addOption(new Option('--outcome <name...>', 'only these outcomes').choices(OUTCOMES))
    .option('--grep <text>', 'only draws whose answer or reasoning holds this phrase, in any case');
  commonOptions(
    command,
    'keepbench draws --csv > draws.csv',
    'keepbench draws --outcome failed --grep "Runge-Kutta"',
  ).action((flags: Flags) => withStore(flags, (store) => draws(store, flags)));
}
