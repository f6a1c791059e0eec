import type { ComponentChildren, JSX } from 'preact';
import type { Marked } from '../../../rig/boards/mark.js';
import { About } from './figure.js';

export interface Column<Row> {
  heading: string;
  cell(row: Row): ComponentChildren;
  numeric?: boolean;
  /** Takes a whole line on a phone. */
  wide?: boolean;
}

interface TableProps<Row> {
  /** Read by screen readers only. */
  caption: string;
  /** The first one names the row. */
  columns: Column<Row>[];
  rows: readonly Row[];
  /** The subject of the figures in a row. */
  about?(row: Row, index: number): Marked | undefined;
}

function classOf<Row>({ numeric, wide }: Column<Row>): string | undefined {
  if (numeric) return 'numeric';
  return wide ? 'wide' : undefined;
}

/** On a phone each row folds into a block of labelled values, so that nothing scrolls sideways. */
export function Table<Row>({ caption, columns, rows, about }: TableProps<Row>): JSX.Element {
  const [first, ...rest] = columns;
  return (
    <table class="table">
      <caption class="unseen">{caption}</caption>
      <thead>
        <tr>
          {columns.map((column) => (
            <th scope="col" class={classOf(column)}>
              {column.heading}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row, index) => (
          <About tag="tr" subject={about?.(row, index)}>
            <th scope="row">{first?.cell(row)}</th>
            {rest.map((column) => (
              <td class={classOf(column)} data-label={column.heading}>
                {column.cell(row)}
              </td>
            ))}
          </About>
        ))}
      </tbody>
    </table>
  );
}
