// The defaults for each region's new hires, as they are stored. Whoever changes them takes the calendar's lock exclusively.
// An import then sees one version of them throughout, and a policy that they name is not deleted meanwhile.
import type { Transaction } from '../base/database/database.js';
import { fragment, type Sql } from '../base/database/sql.js';
import { Table } from '../base/database/table.js';
import { logEdits, type Editor, type LoggedRecord } from '../base/edit-log.js';
import { indexBy } from '../base/lists.js';
import { notFound } from '../base/problem.js';
import type { NewHireDefaults } from './new-hires.rules.js';

const defaultsTable = new Table<NewHireDefaults>('new_hire_defaults', {
  region: 'text',
  from: 'date',
  accrual: 'text',
  leaveYearStart: 'text',
  policies: 'text[]',
});

const loggedDefaults: LoggedRecord<NewHireDefaults> = {
  record: 'new-hires',
  keyOf: ({ region }) => region,
  fieldsOf: ({ region, ...fields }) => fields,
};

/** By region, in order. */
export async function readNewHireDefaults(sql: Sql): Promise<Map<string, NewHireDefaults>> {
  return indexBy(await defaultsTable.select(sql, fragment`ORDER BY region`), ({ region }) => region);
}

export async function getNewHireDefaults(sql: Sql, region: string): Promise<NewHireDefaults> {
  const defaults = (await readNewHireDefaults(sql)).get(region);
  if (!defaults) throw notFound({ why: 'new-hires', name: region });
  return defaults;
}

export async function putNewHireDefaults(tx: Transaction, after: NewHireDefaults, editor: Editor) {
  const before = (await readNewHireDefaults(tx)).get(after.region);
  await defaultsTable.upsert(tx, [after], ['region']);
  await logEdits(tx, loggedDefaults, [{ before, after }], editor);
  return { created: !before };
}

export async function deleteNewHireDefaults(tx: Transaction, region: string, editor: Editor): Promise<void> {
  const before = await getNewHireDefaults(tx, region);
  await tx.write`DELETE FROM new_hire_defaults WHERE region = ${region}`;
  await logEdits(tx, loggedDefaults, [{ before }], editor);
}
