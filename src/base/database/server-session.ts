// The settings that all of Leavebook's SQL runs under, on a direct connection or through a pooler.
import pg from 'pg';
import { databaseAway } from './failures.js';

type SessionSettings = Record<string, string | number>;
type Send = (statement: string | pg.QueryConfig, values?: unknown[]) => Promise<unknown>;
type Callback = (error: unknown, result?: unknown) => void;

export const IS_READ_ONLY = `current_setting('transaction_read_only')::boolean AS "isReadOnly"`;

export const onlyReads = () => databaseAway('The database only reads: it is a standby, or is set to read-only');

/**
 * A pooler in transaction mode lends a server session for one transaction, so each must bring its own settings. They
 * travel with its BEGIN, and a lone statement gets a transaction around it.
 */
function setInEachTransaction(client: pg.ClientBase, settings: SessionSettings): void {
  const send = client.query.bind(client) as Send;
  const sets = Object.entries(settings).map(
    ([name, value]) => `SET LOCAL ${name} = ${pg.escapeLiteral(String(value))}`,
  );
  const begin = async () => ((await send(['BEGIN', ...sets].join('; '))) as unknown[])[0];
  let isInTransaction = false;

  const query: Send = async (statement, values) => {
    const text = typeof statement === 'string' ? statement : statement.text;
    if (isInTransaction || text === 'BEGIN') {
      isInTransaction = text !== 'COMMIT' && text !== 'ROLLBACK';
      return text === 'BEGIN' ? begin() : send(statement, values);
    }
    await begin();
    const result = await send(statement, values).catch(async (error: unknown) => {
      await send('ROLLBACK').catch(() => undefined);
      throw error;
    });
    await send('COMMIT');
    return result;
  };
  // The pool's own `query` passes a callback.
  const eitherWay = (statement: string | pg.QueryConfig, values?: unknown[], callback?: Callback) =>
    callback
      ? void query(statement, values).then((result) => callback(null, result), callback)
      : query(statement, values);
  Object.assign(client, { query: eitherWay });
}

/** A pooler makes up the process id that it tells a client, which is how it is known. */
export async function setUpSession(client: pg.ClientBase, schema: string, settings: SessionSettings): Promise<void> {
  const forSession = {
    ...settings,
    search_path: pg.escapeIdentifier(schema),
    default_transaction_isolation: 'read committed',
    // The pool closes an idle connection sooner, so this only frees those of a machine that vanished.
    idle_session_timeout: 120_000,
  };
  const { rows } = await client.query<{ isDirect: boolean; isReadOnly: boolean; sync: string }>(
    `SELECT "isDirect", sync, ${IS_READ_ONLY}, ARRAY(
       SELECT set_config(key, value, false) FROM jsonb_each_text($2::jsonb || jsonb_build_object('synchronous_commit', sync))
       WHERE "isDirect"
     ) FROM (
       SELECT pg_backend_pid() = $1::bigint AS "isDirect",
         -- A message is acknowledged after its commit, so that commit has to be on disk.
         coalesce(nullif(current_setting('synchronous_commit'), 'off'), 'on') AS sync
     ) session`,
    [(client as unknown as { processID: number }).processID, JSON.stringify(forSession)],
  );
  const { isDirect, isReadOnly, sync } = rows[0] as (typeof rows)[number];
  if (isReadOnly) throw onlyReads();
  if (isDirect) return;
  const forTransaction = { transaction_isolation: 'read committed', search_path: schema, synchronous_commit: sync };
  setInEachTransaction(client, { ...forTransaction, ...settings });
}
