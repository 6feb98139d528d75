// What the catalog says of an installation's tables, so that a copy needs no list of them.
import type pg from 'pg';

export interface TableShape {
  /** Quoted, as are the columns' names. */
  name: string;
  columns: { name: string; type: string }[];
  /** The other tables that its foreign keys point to. */
  parents: string[];
}

const TABLES = `
  SELECT quote_ident(relname) AS name,
    (SELECT json_agg(json_build_object('name', quote_ident(attname), 'type', format_type(atttypid, atttypmod)) ORDER BY attname)
     FROM pg_attribute WHERE attrelid = own.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = '') AS columns,
    ARRAY(SELECT quote_ident(parent.relname) FROM pg_constraint JOIN pg_class parent ON parent.oid = confrelid
          WHERE conrelid = own.oid AND confrelid <> own.oid) AS parents
  FROM pg_class own
  WHERE relnamespace = quote_ident(current_schema())::regnamespace AND relkind = 'r' AND relname <> '_prisma_migrations'
  ORDER BY relname`;

/** Each after those that it points to. */
export async function tablesOf(client: pg.ClientBase): Promise<TableShape[]> {
  const { rows } = await client.query<TableShape>(TABLES);
  const ordered = new Set<TableShape>();
  const add = (table: TableShape) => {
    for (const parent of rows) if (table.parents.includes(parent.name)) add(parent);
    ordered.add(table);
  };
  rows.forEach(add);
  return [...ordered];
}

export interface Contents {
  rows: number;
  /** Of all values, whatever the order of the rows. */
  digest: string | null;
  widestRowBytes: number;
}

export async function contentsOf(client: pg.ClientBase, { name, columns }: TableShape): Promise<Contents> {
  const { rows } = await client.query<Contents>(`
    SELECT count(*)::int AS rows, sum(('x' || left(md5(line), 15))::bit(60)::bigint)::text AS digest,
      coalesce(max(octet_length(line)), 1) AS "widestRowBytes"
    FROM (SELECT ROW(${columns.map((column) => column.name).join()})::text AS line FROM ${name}) lines`);
  return rows[0] as Contents;
}

/** Values cross as text, which keeps every type exact. */
export async function* copyRows(source: pg.ClientBase, target: pg.ClientBase, table: TableShape, rowsAStep: number) {
  const list = (spell: (column: TableShape['columns'][number], index: number) => string) =>
    table.columns.map(spell).join();
  const names = list(({ name }) => name);
  const insert = `
    INSERT INTO ${table.name} (${names}) OVERRIDING SYSTEM VALUE SELECT ${list(({ name, type }) => `${name}::${type}`)}
    FROM unnest(${list((_, index) => `$${index + 1}::text[]`)}) given (${names})`;
  await source.query(`DECLARE moving CURSOR FOR SELECT ${list(({ name }) => `${name}::text`)} FROM ${table.name}`);
  for (;;) {
    const { rows } = await source.query<(string | null)[]>({
      text: `FETCH ${rowsAStep} FROM moving`,
      rowMode: 'array',
    });
    if (rows.length === 0) break;
    await target.query(
      insert,
      table.columns.map((_, index) => rows.map((row) => row[index])),
    );
    yield rows.length;
  }
  await source.query('CLOSE moving');
}

export async function copySequences(source: pg.ClientBase, target: pg.ClientBase): Promise<void> {
  const { rows } = await source.query<{ name: string }>(
    'SELECT quote_ident(sequencename) AS name FROM pg_sequences WHERE schemaname = current_schema()',
  );
  for (const { name } of rows) {
    const state = await source.query<string[]>({ text: `SELECT last_value, is_called FROM ${name}`, rowMode: 'array' });
    await target.query('SELECT setval($1, $2, $3)', [name, ...state.rows.flat()]);
  }
}
