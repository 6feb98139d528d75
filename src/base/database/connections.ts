import type pg from 'pg';
import type { Logger } from '../log.js';

/** What a PostgreSQL server and the embedded database both provide. */
export interface Connections {
  /** For requests and messages. */
  quick: pg.Pool;
  /** For imports, audits, migrations and other long work, which so cannot take all connections. */
  bulk: pg.Pool;
  schema?: string;
  /** Fails if the database is away. It does not queue behind other work, so busy is not taken for down. */
  ping(): Promise<void>;
  /** What this kind of database does not do for itself. */
  upkeep: { everyMs: number; run(log: Logger): Promise<void> };
  close(): Promise<void>;
}
