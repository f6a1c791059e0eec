import { stringify } from 'csv-stringify/sync';
import { inert } from '../../report/csv.js';
import type { DrawTableColumn, Value } from './columns.js';
import type { DrawTable, DrawTableRow } from './table.js';

/** What a terminal would obey, and what some readers take for the end of a line. JSON escapes the rest itself. */
const UNSAFE_IN_JSON = /[\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g;
const LONE_SURROGATE = /\p{Cs}/gu;

/** With a point even when it is whole, so that a reader that guesses types from the first rows guesses right. */
function numberText(value: number, { type }: DrawTableColumn): string {
  const text = String(value);
  return type === 'number' && /^-?\d+$/.test(text) ? `${text}.0` : text;
}

function jsonValue(value: Value, column: DrawTableColumn): string {
  if (typeof value === 'number') return numberText(value, column);
  if (typeof value !== 'string') return String(value);
  return JSON.stringify(value.replace(LONE_SURROGATE, '\uFFFD')).replace(
    UNSAFE_IN_JSON,
    (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

function csvValue(value: Value, column: DrawTableColumn): string {
  if (typeof value === 'number') return numberText(value, column);
  return typeof value === 'string' ? inert(value) : String(value ?? '');
}

export async function* asCsv({ columns, rows }: DrawTable): AsyncGenerator<string> {
  // Quoted, or a reader that meets no quote in its first rows decides that the file uses none.
  yield stringify([columns.map(({ name }) => inert(name))], { quoted: true });
  for await (const row of rows) yield stringify([columns.map((column) => csvValue(row[column.name] ?? null, column))]);
}

function jsonWriter(columns: DrawTableColumn[]): (row: DrawTableRow) => string {
  const keys = columns.map((column) => jsonValue(column.name, column));
  return (row) =>
    `{${columns.map((column, at) => `${keys[at]}:${jsonValue(row[column.name] ?? null, column)}`).join(',')}}`;
}

/** Every line has every column, since readers take the first lines for the shape of all. */
export async function* asJsonLines({ columns, rows }: DrawTable): AsyncGenerator<string> {
  const write = jsonWriter(columns);
  for await (const row of rows) yield `${write(row)}\n`;
}

export async function* asJson({ columns, rows }: DrawTable): AsyncGenerator<string> {
  const write = jsonWriter(columns);
  const described = columns.map((column) => `{"name":${jsonValue(column.name, column)},"type":"${column.type}"}`);
  yield `{"columns":[${described.join(',')}],\n"draws":[`;
  let gap = '\n';
  for await (const row of rows) {
    yield gap + write(row);
    gap = ',\n';
  }
  yield '\n]}\n';
}

/** The table's files under a site's root. Like bundles they are streamed, and never rendered whole. */
export const TABLE_FILES = [
  { path: '/draws.csv', type: 'text/csv; charset=utf-8', write: asCsv },
  { path: '/draws.jsonl', type: 'application/jsonl; charset=utf-8', write: asJsonLines },
] as const;
