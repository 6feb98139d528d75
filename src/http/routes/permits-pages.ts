// Pages of a list that is worked out employee by employee.
import { z } from 'zod';
import type { Database } from '../../base/database/database.js';
import type { Sql } from '../../base/database/sql.js';
import { storable } from '../../base/fields.js';
import { chunksOf } from '../../base/lists.js';
import { pageFields, readPage } from '../pages.js';

export const companyPageFields = pageFields(z.string().check(storable));

interface CompanyList<Item> {
  /** The employees who may have items, in order from that id on. */
  candidates(sql: Sql, from: string): Promise<string[]>;
  /** In the order of the employees, and then of `nameOf`. */
  read(sql: Sql, employeeIds: string[]): Promise<Item[]>;
  nameOf(item: Item): string;
}

export function readCompanyPage<Item extends { employeeId: string }>(
  database: Database,
  { cursor, limit }: { cursor?: string | null; limit: number },
  list: CompanyList<Item>,
) {
  const [lastId = '', lastName = ''] = cursor?.split('\n') ?? [];
  async function readUpTo(count: number) {
    const items: Item[] = [];
    for (const ids of chunksOf(await list.candidates(database.sql, lastId), 200)) {
      if (items.length >= count) break;
      const found = await database.snapshot((sql) => list.read(sql, ids));
      items.push(...found.filter((item) => item.employeeId !== lastId || list.nameOf(item) > lastName));
    }
    return items;
  }
  return readPage(
    limit,
    readUpTo,
    (item) => `${item.employeeId}\n${list.nameOf(item)}`,
    (item) => item,
  );
}
