// Connections to a PostgreSQL server, none of which can wait for ever.
import type { Socket } from 'node:net';
import pg from 'pg';
import type { Logger } from '../log.js';
import type { Connections } from './connections.js';
import { databaseAway, isContention } from './failures.js';
import { IS_READ_ONLY, onlyReads, setUpSession } from './server-session.js';
import { survey } from './server-survey.js';
import { addressOf, type Address } from './url.js';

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
const QUICK: Limits = { name: 'leavebook 3', connections: 8, lockMs: 250, statementMs: 6000, idleMs: 6000 };
const BULK: Limits = { name: 'leavebook 3 bulk', connections: 3, lockMs: 8000, statementMs: 120_000, idleMs: 30_000 };
const PROBE: Limits = { ...QUICK, name: 'leavebook 3 probe', connections: 1 };

const LOOK_FOR_STALLED_MS = 25_000;

const socketOf = (client: pg.ClientBase) => (client as pg.Client).connection.stream as Socket;

function openPool(
  { connectionString, ssl }: Address,
  schema: () => Promise<string>,
  limits: Limits,
  onContention: () => void,
): pg.Pool {
  const silenceMs = limits.statementMs + 1000;
  const session = {
    application_name: limits.name,
    // Prisma's adapter reads and writes every timestamptz as if the session were in UTC.
    TimeZone: 'UTC',
    DateStyle: 'ISO',
    jit: 'off',
    // A batch looks up a thousand keys at once. At the default cost, the planner reads whole tables instead.
    random_page_cost: 1.1,
    lock_timeout: limits.lockMs,
    statement_timeout: limits.statementMs,
    idle_in_transaction_session_timeout: limits.idleMs,
    tcp_user_timeout: limits.idleMs,
  };

  async function onConnect(client: pg.ClientBase) {
    // Whoever uses the client gets the error too; without a listener it would end the process.
    client.on('error', () => undefined);
    (client as pg.Client).connection.on('errorMessage', (error) => isContention(error) && onContention());
    // pg's own query timeout would hand a connection with an open transaction back to the pool.
    const socket = socketOf(client);
    socket
      .setTimeout(silenceMs)
      .on('timeout', () => socket.destroy(databaseAway('The database connection went silent')));
    await setUpSession(client, await schema(), session);
  }

  const pool = new pg.Pool({
    connectionString,
    ssl,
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

/** A connection that fails this is dropped, so that the next one may reach a new primary. */
async function ping(probe: pg.Pool): Promise<void> {
  const client = await probe.connect();
  try {
    const { rows } = await client.query<{ isReadOnly: boolean }>(`SELECT ${IS_READ_ONLY}`);
    if (rows[0]?.isReadOnly) throw onlyReads();
    client.release();
  } catch (error) {
    client.release(true);
    throw error;
  }
}

export function connectToServer(url: string): Connections {
  const address = addressOf(url);
  let surveyed: Promise<string> | undefined;
  const schema = () =>
    (surveyed ??= survey(address).then(
      (found) => {
        for (const pool of [quick, bulk, probe]) pool.options.ssl = found.ssl;
        return found.schema;
      },
      (error: unknown) => {
        surveyed = undefined;
        throw error;
      },
    ));
  // A stalled session shows by the locks that it keeps, so an idle process seldom looks for one.
  let lookForStalledAt = 0;
  async function upkeep(log: Logger): Promise<void> {
    if (Date.now() < lookForStalledAt) return;
    lookForStalledAt = Date.now() + LOOK_FOR_STALLED_MS;
    await endStalledSessions(probe, log);
  }
  const open = (limits: Limits): pg.Pool => openPool(address, schema, limits, () => (lookForStalledAt = 0));
  const quick = open(QUICK);
  const bulk = open(BULK);
  const probe = open(PROBE);
  return {
    quick,
    bulk,
    schema,
    async takeUntimed() {
      await schema();
      const client = await bulk.connect();
      // TCP still notices a server that has vanished.
      socketOf(client).setTimeout(0).setKeepAlive(true, 10_000);
      return client;
    },
    ping: () => schema().then(() => ping(probe)),
    upkeep: { everyMs: 2000, run: upkeep },
    async close() {
      await Promise.all([quick.end(), bulk.end(), probe.end()]);
    },
  };
}
