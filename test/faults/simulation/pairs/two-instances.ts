// Two instances of the service on one PostgreSQL database, which can be put back to a saved state. They run in the
// test's process and share nothing else. The first reaches the database through a proxy that can hold back a COMMIT.
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { finishJobs } from '../../../support/jobs.js';
import { freshDatabase } from '../../../support/machine.js';
import { TcpProxy, type Wire } from '../../../support/proxy.js';
import { TestService } from '../../../support/service.js';

/** For work that waits for the held transaction in some other way than for a lock. */
const LONGEST_HOLD_MS = 1000;

export class TwoInstances {
  readonly first = new TestService();
  readonly second = new TestService();
  private database;
  private proxy: TcpProxy;
  private client: pg.Client;
  private tables: { name: string; columns: string }[];

  async open(now: Date) {
    this.database = await freshDatabase();
    const { DATABASE_URL } = this.database.env;
    this.proxy = await new TcpProxy(DATABASE_URL).open();
    this.setClocks(now);
    await this.second.open({ DATABASE_URL });
    await this.first.open({ DATABASE_URL: this.proxy.url });
    this.client = new pg.Client(DATABASE_URL);
    await this.client.connect();
    // Rows are put back without the triggers that keep history from being deleted.
    await this.client.query('SET session_replication_role = replica');
    const { rows } = await this.client.query(`
      SELECT quote_ident(table_name) AS name, string_agg(quote_ident(column_name), ', ') AS columns
      FROM information_schema.columns JOIN information_schema.tables USING (table_schema, table_name)
      WHERE table_schema = 'public' AND table_type = 'BASE TABLE' AND is_generated = 'NEVER' GROUP BY table_name`);
    this.tables = rows;
  }

  setClocks(now: Date) {
    for (const instance of [this.first, this.second]) instance.now = now;
  }

  async save(state: string) {
    await finishJobs(this.second);
    const copies = this.tables.map(({ name }) => `CREATE TABLE "${state}".${name} AS TABLE ${name}`);
    await this.client.query([`CREATE SCHEMA "${state}"`, ...copies].join(';'));
  }

  async restore(state: string) {
    const statements = this.tables.flatMap(({ name, columns }) => [
      `DELETE FROM ${name}`,
      `INSERT INTO ${name} (${columns}) OVERRIDING SYSTEM VALUE SELECT ${columns} FROM "${state}".${name}`,
    ]);
    await this.client.query(statements.join(';'));
  }

  /** Keeps a long run from slowing down. */
  async tidy() {
    for (const instance of [this.first, this.second]) instance.logs.length = 0;
    await this.client.query(`VACUUM (TRUNCATE false) ${this.tables.map(({ name }) => name)}`);
  }

  /** The tables that have one of these words in a row. */
  async tablesWith(words: string[]): Promise<string[]> {
    if (words.length === 0) return [];
    const searches = this.tables.map(({ name }) => `SELECT '${name}' AS name FROM ${name} t WHERE t::text ~ $1`);
    const { rows } = await this.client.query(`${searches.join(' UNION ')} ORDER BY 1`, [words.join('|')]);
    return rows.map(({ name }) => name);
  }

  /** Counts the first instance's commits from now on, and holds back the one with this number. */
  watchCommits(held?: number) {
    let onHold: (wire: Wire) => void;
    const watch = { count: 0, holding: new Promise<Wire>((resolve) => (onHold = resolve)) };
    const onCommit = (wire: Wire, chunk: Buffer) => {
      if (++watch.count === held) {
        wire.hold('up');
        onHold(wire);
      }
      wire.send(chunk);
      void this.proxy.intercept('COMMIT', onCommit);
    };
    void this.proxy.intercept('COMMIT', onCommit);
    return watch;
  }

  /** Resolves once the work has ended, or waits for a lock. */
  async untilDoneOrBlocked(work: Promise<unknown>) {
    const done = Promise.allSettled([work]).then(() => true);
    for (const deadline = Date.now() + LONGEST_HOLD_MS; Date.now() < deadline;) {
      if (await Promise.race([done, sleep(5, false)])) return;
      const { rowCount } = await this.client.query(
        "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'",
      );
      if (rowCount > 0) return;
    }
  }

  async close() {
    await this.client?.end();
    await this.first.close();
    await this.second.close();
    this.proxy?.close();
    await this.database?.remove();
  }
}
