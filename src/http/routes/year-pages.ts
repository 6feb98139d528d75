// Paging through leave that is left, which is worked out rather than stored.
import { z } from 'zod';
import type { Database } from '../../base/database/database.js';
import type { Sql } from '../../base/database/sql.js';
import { placeOf, type Leftover } from '../../year/notices/leftovers.js';
import { pageFields, readPage } from '../pages.js';
import { reply } from '../route.js';

/** For a cursor of two parts. They are joined by a line break, which no id or name holds. */
export const pairPageFields = pageFields(z.string().regex(/^\P{Cc}+\n\P{Cc}+$/u));

/** `list` starts at an employee, and gives each one's leftovers by `validTo` and `covers`. */
export async function readLeftoverPage<Row extends Leftover, Item>(
  database: Database,
  { cursor, limit }: { cursor?: string | null; limit: number },
  list: (sql: Sql, fromEmployeeId?: string) => AsyncGenerator<Row>,
  show: (row: Row) => Item,
) {
  const [lastEmployeeId, lastPlace = ''] = cursor?.split('\n') ?? [];
  const read = (count: number) =>
    database.snapshot(async (sql) => {
      const rows: Row[] = [];
      for await (const row of list(sql, lastEmployeeId)) {
        if (row.employee.employeeId !== lastEmployeeId || placeOf(row) > lastPlace) rows.push(row);
        if (rows.length === count) break;
      }
      return rows;
    });
  return reply(await readPage(limit, read, (row) => `${row.employee.employeeId}\n${placeOf(row)}`, show));
}
