import stringWidth from 'string-width';
import { oneLine } from './printable.js';

/** The first row is the header. */
export type Table = string[][];

export function textTable(table: Table): string {
  const rows = table.map((row) => row.map(oneLine).map((text) => ({ text, width: widthOf(text) })));
  const widths = (rows[0] ?? []).map((_, column) =>
    rows.reduce((most, row) => Math.max(most, row[column]?.width ?? 0), 0),
  );
  const padded = rows.map((row) =>
    row.map(({ text, width }, column) => text + ' '.repeat((widths[column] ?? width) - width)),
  );
  return padded.map((row) => row.join('  ').trimEnd()).join('\n');
}

function widthOf(text: string): number {
  return /^[ -~–]*$/.test(text) ? text.length : stringWidth(text);
}

/** Text that no Markdown renderer turns into markup, a link or a mention. */
export function markdownText(text: string): string {
  return oneLine(text)
    .replace(/[\\`*_[\]<>|&~$#!]/g, '\\$&')
    .replace(/@|:(?=\/\/)|(?<=www)\./gi, '$&\u200b');
}

export function markdownTable([header = [], ...rows]: Table): string {
  const line = (cells: string[]): string => `| ${cells.join(' | ')} |`;
  const escaped = (cells: string[]): string => line(cells.map(markdownText));
  return [escaped(header), line(header.map(() => '---')), ...rows.map(escaped)].join('\n');
}
