import { Prisma } from '../generated/client.js';

export const { sql: fragment, empty: nothing } = Prisma;
export type Fragment = Prisma.Sql;

/** A way to the database, in a transaction or not. Every `${value}` in a statement is a bound parameter. */
export class Sql {
  constructor(readonly prisma: Prisma.TransactionClient) {}

  /**
   * The rows of one SELECT, or of one write with RETURNING. They cross as a single JSON value, which is several times
   * cheaper than Prisma's decoding of each cell, and leaves dates as text.
   */
  async rows<Row>(strings: TemplateStringsArray, ...values: unknown[]): Promise<Row[]> {
    const [result] = await this.prisma.$queryRaw<[{ json: string | null }]>`
      WITH result AS (${Prisma.sql(strings, ...values)}) SELECT json_agg(result)::text AS json FROM result`;
    return JSON.parse(result.json ?? '[]') as Row[];
  }

  /** Gives the number of rows touched. */
  run(strings: TemplateStringsArray, ...values: unknown[]): Promise<number> {
    return this.prisma.$executeRaw(strings, ...values);
  }
}

/** A list of objects as a FROM item, with the columns of `table`. */
export const recordsOf = (table: string, rows: object[]) =>
  fragment`json_populate_recordset(null::${Prisma.raw(table)}, ${JSON.stringify(rows)}::json)`;

/** `AND condition`, if there is a value to filter by. */
export const andIf = (value: unknown, condition: Fragment) => (value == null ? nothing : fragment`AND ${condition}`);
