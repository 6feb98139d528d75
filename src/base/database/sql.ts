import type pg from 'pg';
import { Prisma } from '../generated/client.js';

export const { sql: fragment, empty: nothing, join: commaList } = Prisma;
export type Fragment = Prisma.Sql;

type Settled<Results> = { -readonly [Index in keyof Results]: Awaited<Results[Index]> };

/** Sends one statement on a pool, or on a transaction's connection. */
export type Query = (text: string, values: unknown[]) => Promise<pg.QueryResult>;

interface Statement {
  sql: Fragment;
  givesRows: boolean;
}

/** The statements of a batch, each with the way to answer its caller. */
interface Gathering {
  isSent: boolean;
  waiting: { statement: Statement; answer: (rows: Promise<unknown[]>) => void }[];
}

/** A way to the database, in a transaction or not. Every `${value}` in a statement is a bound parameter. */
export class Sql {
  private readonly gathering?: Gathering;

  constructor(
    readonly prisma: Prisma.TransactionClient,
    private readonly query: Query,
  ) {}

  /** The rows of one SELECT, or of one write with RETURNING. Dates and instants come as text. */
  rows<Row>(strings: TemplateStringsArray, ...values: unknown[]): Promise<Row[]> {
    return this.send({ sql: fragment(strings, ...values), givesRows: true }) as Promise<Row[]>;
  }

  /** One INSERT, UPDATE or DELETE. */
  async write(strings: TemplateStringsArray, ...values: unknown[]): Promise<void> {
    await this.send({ sql: fragment(strings, ...values), givesRows: false });
  }

  /** Any statement, outside a batch. Gives the number of rows touched. */
  async run(strings: TemplateStringsArray, ...values: unknown[]): Promise<number> {
    return (await this.sendAlone(fragment(strings, ...values))).rowCount ?? 0;
  }

  /** The rows of any statement, outside a batch and as pg decodes them. Long texts are so spared JSON's escaping. */
  async rawRows<Row>(strings: TemplateStringsArray, ...values: unknown[]): Promise<Row[]> {
    return (await this.sendAlone(fragment(strings, ...values))).rows as Row[];
  }

  private sendAlone({ text, values }: Fragment): Promise<pg.QueryResult> {
    if (this.gathering) throw new Error('A batch takes only `rows` and `write`');
    return this.query(text, values);
  }

  /**
   * Sends what `gather` asks of `batch` as one statement, because a round trip costs more than most statements.
   * They see one snapshot and none of each other's writes, so never read what a lock in the same batch guards, and never
   * write one row twice. Those that give rows run first, in order.
   */
  async batch<Results extends readonly unknown[] | []>(gather: (batch: this) => Results): Promise<Settled<Results>> {
    if (this.gathering) return Promise.all(gather(this));
    const gathering: Gathering = { isSent: false, waiting: [] };
    const results = gather(Object.assign(Object.create(this) as this, { gathering }));
    gathering.isSent = true;
    if (gathering.waiting.length > 0) {
      const sent = this.sendAsOne(gathering.waiting.map(({ statement }) => statement));
      gathering.waiting.forEach(({ answer }, index) => answer(sent.then((rows) => rows[index] ?? [])));
    }
    return Promise.all(results);
  }

  private async send(statement: Statement): Promise<unknown[]> {
    const { gathering } = this;
    if (!gathering) return (await this.sendAsOne([statement]))[0] ?? [];
    if (gathering.isSent) throw new Error('This statement follows an await, so its batch has been sent');
    return new Promise((answer) => gathering.waiting.push({ statement, answer }));
  }

  /** The rows cross as a single JSON value, which is several times cheaper than decoding each cell. */
  private async sendAsOne(statements: Statement[]): Promise<unknown[][]> {
    const parts = statements.map(({ sql }, index) => fragment`${Prisma.raw(`s${index}`)} AS (${sql})`);
    const results = statements.map(({ givesRows }, index) =>
      givesRows ? `(SELECT coalesce(json_agg(s${index}), '[]') FROM s${index})` : `'[]'::json`,
    );
    const select = Prisma.raw(`SELECT json_build_array(${results.join()}) AS results`);
    const { text, values } = fragment`WITH ${commaList(parts)} ${select}`;
    const [row] = (await this.query(text, values)).rows as [{ results: unknown[][] }];
    return row.results;
  }
}

/** `AND condition`, if there is a value to filter by. */
export const andIf = (value: unknown, condition: Fragment) => (value == null ? nothing : fragment`AND ${condition}`);
