// Multiplies the rows that the service wrote. Only this file knows how they are laid out.
import type { Site } from '../rig/site.js';

/** In the order of their foreign keys; the tables of one step are filled side by side. */
const STEPS = [
  ['employees'],
  ['plans', 'permits', 'employee_names', 'accrual_states'],
  ['bookings', 'plan_history', 'approval_messages', 'documents', 'permit_entries'],
];

export const nameInCopy = (name: string, copy: number) => `${name}.${copy}`;

// A copy's id sorts next to its original's, so one employee's plans lie far apart, as they do after years of use.
const uuid = (column: string) => `overlay(${column}::text placing lpad(to_hex(copy), 8, '0') from 29)::uuid`;
const name = (column: string) => `${column} || '.' || copy`;

const REWRITES: Record<string, (column: string) => string> = {
  id: uuid,
  planId: uuid,
  holder: uuid,
  employeeId: name,
  approvalId: name,
  documentId: name,
  'employee_names.name': name,
  arrival: () => `nextval('approval_messages_arrival_seq')`,
  entry: () => `nextval('plan_history_entry_seq')`,
};

async function cloneTable(site: Site, table: string, copies: number) {
  const columns = await site.sql<{ name: string }>(
    `SELECT attname AS name FROM pg_attribute
     WHERE attrelid = $1::regclass AND attnum > 0 AND NOT attisdropped ORDER BY attnum`,
    [table],
  );
  const values = columns.map(
    ({ name }) => (REWRITES[`${table}.${name}`] ?? REWRITES[name])?.(`"${name}"`) ?? `"${name}"`,
  );
  await site.sql(
    `INSERT INTO ${table} SELECT ${values.join(', ')}
     FROM (SELECT *, generate_series(1, ${copies}) AS copy FROM ${table} ORDER BY 1) original`,
  );
}

/** Adds that many copies of every employee, with their permits, plans, history and messages. Events are not copied. */
export async function cloneEverything(site: Site, copies: number) {
  for (const tables of STEPS) await Promise.all(tables.map((table) => cloneTable(site, table, copies)));
}

export async function countRows(site: Site, table: 'employees' | 'permits' | 'plans') {
  const [row] = await site.sql<{ count: number }>(`SELECT count(*)::integer FROM ${table}`);
  return row?.count ?? 0;
}
