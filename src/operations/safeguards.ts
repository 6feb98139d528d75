// The constraints, unique indexes and triggers that the migrations make. Without one, the database takes what it must refuse.
import type { Sql } from '../base/database/sql.js';
import { SAFEGUARDS } from './safeguard-list.js';

/** Those that are in force: not disabled, invalid or left unvalidated. */
export const safeguardsInForce = (sql: Sql) => sql.rows<{ table: string; name: string }>`
  SELECT DISTINCT relname AS table, guard.name FROM pg_class, LATERAL (
    SELECT conname FROM pg_constraint WHERE conrelid = pg_class.oid AND contype IN ('c', 'f', 'x') AND convalidated
    UNION ALL SELECT index.relname FROM pg_index JOIN pg_class index ON index.oid = indexrelid
      WHERE indrelid = pg_class.oid AND indisunique AND indisvalid
    UNION ALL SELECT tgname FROM pg_trigger WHERE tgrelid = pg_class.oid AND NOT tgisinternal AND tgenabled IN ('O', 'A')
  ) guard (name)
  WHERE relnamespace = quote_ident(current_schema())::regnamespace AND relname <> '_prisma_migrations' ORDER BY 1, 2`;

export async function missingSafeguards(sql: Sql): Promise<string[]> {
  const inForce = await safeguardsInForce(sql);
  return Object.entries(SAFEGUARDS).flatMap(([table, names]) =>
    names
      .filter((name) => !inForce.some((guard) => guard.table === table && guard.name === name))
      .map(
        (name) =>
          `The table ${table} has lost its constraint or trigger ${name}. Make it again as in prisma/migrations`,
      ),
  );
}
