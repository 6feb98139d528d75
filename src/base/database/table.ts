// One typed column list a table, for the statements on many rows that Prisma's client cannot batch.
import { Prisma } from '../generated/client.js';
import { fragment, nothing, type Fragment, type Sql } from './sql.js';

type Column<Row> = keyof Row & string;

const listOf = <Name extends string>(names: readonly Name[], spell = (name: Name) => `"${name}"`) =>
  Prisma.raw(names.map(spell).join());

/** Without nulls and other fields, since the size of a batch's parameters is much of its cost. */
function valuesIn<Row>(row: Row, names: readonly (keyof Row)[]) {
  const values: Partial<Row> = {};
  for (const name of names) if (row[name] !== null) values[name] = row[name];
  return values;
}

/** A column that `Row` lacks is never read, and gets its default. */
export class Table<Row> {
  private readonly table: Fragment;
  private readonly names: Column<Row>[];
  private readonly allColumns: Fragment;

  /** `types` has each column's SQL type. */
  constructor(
    name: string,
    private readonly types: Record<keyof Row, string>,
  ) {
    this.table = Prisma.raw(name);
    this.names = Object.keys(types) as Column<Row>[];
    this.allColumns = listOf(this.names);
  }

  columns(names?: readonly Column<Row>[]): Fragment {
    return names ? listOf(names) : this.allColumns;
  }

  /** The rows as a FROM item named `given`. */
  given<Name extends Column<Row>>(rows: Pick<Row, Name>[], names: readonly Name[]): Fragment {
    const columns = listOf(names, (name) => `"${name}" ${this.types[name]}`);
    return fragment`json_to_recordset(${JSON.stringify(rows.map((row) => valuesIn(row, names)))}::json) AS given (${columns})`;
  }

  /** `rest` is what follows the table's name, such as a WHERE clause. */
  select(sql: Sql, rest: Fragment = nothing): Promise<Row[]> {
    return sql.rows<Row>`SELECT ${this.columns()} FROM ${this.table} ${rest}`;
  }

  async insert(sql: Sql, rows: Row[], onConflict: Fragment = nothing): Promise<void> {
    if (rows.length === 0) return;
    await sql.write`
      INSERT INTO ${this.table} (${this.columns()}) SELECT ${this.columns()} FROM ${this.given(rows, this.names)} ${onConflict}`;
  }

  upsert(sql: Sql, rows: Row[], key: readonly Column<Row>[]): Promise<void> {
    const others = this.names.filter((name) => !key.includes(name));
    const settings = listOf(others, (name) => `"${name}" = excluded."${name}"`);
    return this.insert(sql, rows, fragment`ON CONFLICT (${listOf(key)}) DO UPDATE SET ${settings}`);
  }

  /** Sets `names` in the rows that have the same `key`. */
  async update<Name extends Column<Row>>(sql: Sql, rows: Pick<Row, Name>[], key: Name, names: readonly Name[]) {
    if (rows.length === 0) return;
    await sql.write`
      UPDATE ${this.table} stored SET ${listOf(names, (name) => `"${name}" = given."${name}"`)}
      FROM ${this.given(rows, [key, ...names])} WHERE stored.${listOf([key])} = given.${listOf([key])}`;
  }
}
