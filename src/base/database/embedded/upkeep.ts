// PGlite has neither a checkpointer nor autovacuum, so without this its WAL and tables would only grow.
import type pg from 'pg';

/** The thresholds are autovacuum's. VACUUM takes a table's TOAST along. */
const TABLES_DUE = `
  SELECT relid::regclass::text AS name FROM pg_stat_all_tables JOIN pg_class ON oid = relid
  WHERE relkind = 'r' AND greatest(n_dead_tup / 2, n_mod_since_analyze) > 50 + 0.1 * reltuples`;

const CHECKPOINT_DUE = `
  SELECT FROM pg_control_checkpoint() WHERE pg_current_wal_insert_lsn() - redo_lsn > 32 * 2 ^ 20`;

export async function checkpointAndVacuum(pool: pg.Pool): Promise<void> {
  // First, because on a full disk it may free WAL, while a vacuum may fail.
  if ((await pool.query(CHECKPOINT_DUE)).rowCount) await pool.query('CHECKPOINT');
  const { rows } = await pool.query<{ name: string }>(TABLES_DUE);
  for (const { name } of rows) await pool.query(`VACUUM (ANALYZE) ${name}`);
}
