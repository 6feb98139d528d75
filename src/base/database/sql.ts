import { Prisma } from '../generated/client.js';
import { withTickets } from './large-parameters.js';

export const { sql: fragment, empty: nothing, join: commaList } = Prisma;
export type Fragment = Prisma.Sql;

export interface Statement {
  sql: Fragment;
  givesRows: boolean;
}

/** A way to the database, in a transaction or not. Every `${value}` in a statement is a bound parameter. */
export class Sql {
  constructor(readonly prisma: Prisma.TransactionClient) {}

  /** The rows of one SELECT, or of one write with RETURNING. Dates and instants come as text. */
  rows<Row>(strings: TemplateStringsArray, ...values: unknown[]): Promise<Row[]> {
    return this.send({ sql: fragment(strings, ...values), givesRows: true }) as Promise<Row[]>;
  }

  /** One INSERT, UPDATE or DELETE. */
  async write(strings: TemplateStringsArray, ...values: unknown[]): Promise<void> {
    await this.send({ sql: fragment(strings, ...values), givesRows: false });
  }

  /** Any statement, always sent on its own. Gives the number of rows touched. */
  run(strings: TemplateStringsArray, ...values: unknown[]): Promise<number> {
    return this.prisma.$executeRaw(strings, ...values);
  }

  protected async send(statement: Statement): Promise<unknown[]> {
    return (await this.sendAsOne([statement]))[0] ?? [];
  }

  /** Each one's rows cross as a single JSON value, which is several times cheaper than Prisma's decoding of each cell. */
  protected async sendAsOne(statements: Statement[]): Promise<unknown[][]> {
    const parts = statements.map(({ sql }, index) => fragment`${Prisma.raw(`s${index}`)} AS (${sql})`);
    const columns = statements.flatMap(({ givesRows }, index) =>
      givesRows ? `(SELECT json_agg(s${index})::text FROM s${index}) AS s${index}` : [],
    );
    const { strings, values } = fragment`WITH ${commaList(parts)} SELECT ${Prisma.raw(columns.join() || '1')}`;
    const [row] = await withTickets(values, (tickets) =>
      this.prisma.$queryRaw<[Record<string, string | null>]>(fragment(strings, ...tickets)),
    );
    return statements.map((_, index) => JSON.parse(row[`s${index}`] ?? '[]') as unknown[]);
  }
}

/** A list of objects as a FROM item, with the columns of `table`. */
export const recordsOf = (table: string, rows: object[]) =>
  fragment`json_populate_recordset(null::${Prisma.raw(table)}, ${JSON.stringify(rows)}::json)`;

/** `AND condition`, if there is a value to filter by. */
export const andIf = (value: unknown, condition: Fragment) => (value == null ? nothing : fragment`AND ${condition}`);
