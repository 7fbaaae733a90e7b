import type { ComponentChildren } from 'preact';

export interface Column<Row> {
  heading: string;
  cell: (row: Row) => ComponentChildren;
  /** `wide` columns share the room that the others leave. */
  kind?: 'number' | 'wide' | 'glyph';
  /** Left out on a narrow screen. */
  minor?: boolean;
}

interface TableProps<Row> {
  /** A false entry is a column that does not apply. */
  columns: (Column<Row> | false)[];
  rows: Row[];
  /** Keeps a row's focus and selection when a refresh moves it. */
  identify: (row: Row) => string | number;
}

export function Table<Row>({ columns, rows, identify }: TableProps<Row>) {
  const shown = columns.filter((column) => column !== false);
  const classOf = ({ kind, minor }: Column<Row>) =>
    [kind && `${kind}-column`, minor && 'minor'].filter(Boolean).join(' ');
  return (
    <div class="scroller">
      <table class="table">
        <thead>
          <tr>
            {shown.map((column) => (
              <th key={column.heading} scope="col" class={classOf(column)}>
                <span class={column.kind === 'glyph' ? 'unseen' : undefined}>{column.heading}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={identify(row)}>
              {shown.map((column) => (
                <td key={column.heading} class={classOf(column)}>
                  {column.cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
