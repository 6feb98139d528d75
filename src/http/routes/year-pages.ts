// Paging through leave that is left, which is worked out rather than stored.
import type { Database } from '../../base/database/database.js';
import type { Sql } from '../../base/database/sql.js';
import { placeOf, type Leftover } from '../../year/notices/leftovers.js';
import { joinPair, pagerFor, pairFields, splitPair, type Source } from '../pages.js';
import { reply } from '../route.js';

type List<Row> = (sql: Sql, fromEmployeeId?: string) => AsyncGenerator<Row>;

/** `list` starts at an employee, and gives each one's leftovers by `validTo` and `covers`. */
export const byLeftover = <Row extends Leftover>(
  database: Database,
  list: List<Row>,
): Omit<Source<Row, string, Row>, 'show'> => ({
  smallRows: true,
  keyOf: (row) => joinPair(row.employee.employeeId, placeOf(row)),
  read: (after, count) =>
    database.snapshot(async (sql) => {
      const [lastEmployeeId, lastPlace] = splitPair(after);
      const rows: Row[] = [];
      for await (const row of list(sql, lastEmployeeId || undefined)) {
        if (row.employee.employeeId !== lastEmployeeId || placeOf(row) > lastPlace) rows.push(row);
        if (rows.length === count) break;
      }
      return rows;
    }),
});

// Routes that do not yet use `Call.page`.
export const pairPageFields = pairFields;

export const readLeftoverPage = async <Row extends Leftover, Item>(
  database: Database,
  query: { cursor?: string | null; limit: number },
  list: List<Row>,
  show: (row: Row) => Item,
) => reply(await pagerFor(query, (item) => item)({ ...byLeftover(database, list), show }));
