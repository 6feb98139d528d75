import type { ComponentChildren } from 'preact';
import { leaveTypeName, word } from '../text/words.js';
import { Listed, type ListProps } from './states.js';

interface Column<T> {
  title: string;
  cell: (row: T) => ComponentChildren;
  class?: 'number' | 'row-actions';
}

interface TableProps<T> {
  rows: T[];
  columns: (Column<T> | false)[];
  /** On a narrow screen, a row becomes a stack of labelled cells. Terse cells explain themselves, and run on instead. */
  terse?: boolean;
}

export const Table = <T,>({ rows, columns, terse }: TableProps<T>) => {
  const shown = columns.filter((column) => column !== false);
  return (
    <table class={terse ? 'terse' : undefined}>
      <thead>
        <tr>
          {shown.map((column) => (
            <th scope="col" class={column.class}>
              {column.title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr>
            {shown.map((column) => (
              <td class={column.class} data-label={column.title}>
                <div>{column.cell(row)}</div>
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
};

export const ListTable = <T,>({ from, empty, ...table }: ListProps<T> & Omit<TableProps<T>, 'rows'>) => (
  <Listed from={from} empty={empty}>
    {(rows) => <Table rows={rows} {...table} />}
  </Listed>
);

export const leaveTypeColumn = (): Column<{ leaveType: string }> => ({
  title: word('leaveType'),
  cell: ({ leaveType }) => leaveTypeName(leaveType),
});
