// Connections to a PostgreSQL server, none of which can wait for ever.
import type { Socket } from 'node:net';
import pg from 'pg';
import type { Logger } from '../log.js';
import type { Connections } from './connections.js';

interface Limits {
  /** The application_name of its sessions. It has the storage format, by which a later migration can fence this release off. */
  name: string;
  connections: number;
  lockMs: number;
  statementMs: number;
  /** After this the server ends the transaction of a paused process, and frees its locks. */
  idleMs: number;
}

// A short lock wait, retried by `Database`, keeps waiters from filling the pool.
const QUICK: Limits = { name: 'leavebook 2', connections: 8, lockMs: 250, statementMs: 6000, idleMs: 6000 };
const BULK: Limits = { name: 'leavebook 2 bulk', connections: 3, lockMs: 8000, statementMs: 120_000, idleMs: 30_000 };
const PROBE: Limits = { ...QUICK, name: 'leavebook 2 probe', connections: 1 };

const socketOf = (client: pg.ClientBase) => (client as pg.Client).connection.stream as Socket;

function openPool(url: string, schema: string | undefined, limits: Limits): pg.Pool {
  const silenceMs = limits.statementMs + 1000;
  const session = {
    application_name: limits.name,
    // Prisma's adapter reads and writes every timestamptz as if the session were in UTC.
    TimeZone: 'UTC',
    DateStyle: 'ISO',
    default_transaction_isolation: 'read committed',
    jit: 'off',
    // A batch looks up a thousand keys at once. At the default cost, the planner reads whole tables instead.
    random_page_cost: 1.1,
    lock_timeout: limits.lockMs,
    statement_timeout: limits.statementMs,
    idle_in_transaction_session_timeout: limits.idleMs,
    // The pool closes an idle connection sooner, so this only frees those of a machine that vanished.
    idle_session_timeout: 120_000,
    tcp_user_timeout: limits.idleMs,
    ...(schema && { search_path: pg.escapeIdentifier(schema) }),
  };

  async function onConnect(client: pg.ClientBase) {
    // Whoever uses the client gets the error too; without a listener it would end the process.
    client.on('error', () => undefined);
    // pg's own query timeout would hand a connection with an open transaction back to the pool.
    const socket = socketOf(client);
    socket.setTimeout(silenceMs).on('timeout', () => socket.destroy(new Error('The database connection went silent')));
    // A message is acknowledged after its commit, so that commit has to be on disk.
    await client.query(
      `SELECT set_config(key, value, false) FROM json_each_text($1)
       UNION ALL SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'`,
      [JSON.stringify(session)],
    );
  }

  const pool = new pg.Pool({
    connectionString: url,
    max: limits.connections,
    connectionTimeoutMillis: 5000,
    idleTimeoutMillis: 30_000,
    // After a failover, a connection may have reached the old primary, which now only reads.
    maxLifetimeSeconds: 300,
    // eslint-disable-next-line @typescript-eslint/no-misused-promises -- pg awaits it, though its types do not say so
    onConnect,
  });
  pool.on('acquire', (client) => socketOf(client).setTimeout(silenceMs));
  pool.on('release', (_error, client) => socketOf(client).setTimeout(0));
  return pool.on('error', () => undefined);
}

/**
 * A process that is paused or cut off halfway through a statement keeps its locks for ever: the session is not idle, and
 * PostgreSQL applies no statement timeout while it waits for a client. So the other processes end it.
 */
async function endStalledSessions(probe: pg.Pool, log: Logger): Promise<void> {
  const limits = Object.fromEntries([QUICK, BULK].map(({ name, statementMs }) => [name, statementMs]));
  const { rowCount } = await probe.query(
    `SELECT pg_terminate_backend(pid) FROM pg_stat_activity
     WHERE datname = current_database() AND usename = session_user AND state = 'active' AND wait_event_type = 'Client'
       AND query_start < now() - ($1::json ->> application_name)::int * interval '1 millisecond'`,
    [JSON.stringify(limits)],
  );
  if (rowCount) log.warn({ sessions: rowCount }, 'ended the database sessions of a process that had stalled');
}

export function connectToServer(url: string): Connections {
  // Prisma's own tools read `?schema=`, so both must end up in the same place.
  const schema = new URL(url).searchParams.get('schema') ?? undefined;
  const open = (limits: Limits) => openPool(url, schema, limits);
  const [quick, bulk, probe] = [open(QUICK), open(BULK), open(PROBE)];
  return {
    quick,
    bulk,
    schema,
    async ping() {
      await probe.query('SELECT 1');
    },
    upkeep: { everyMs: 2000, run: (log) => endStalledSessions(probe, log) },
    async close() {
      await Promise.all([quick.end(), bulk.end(), probe.end()]);
    },
  };
}
