// What must be known of a server before it is used, and the settings that no waiting can mend.
import pg from 'pg';
import { StartError } from '../problem.js';
import { describeFailure, sqlState } from './failures.js';
import { offersNoTls, tlsAdvice } from './tls.js';
import type { Address } from './url.js';

const LIMIT_MS = 5000;

/** PgBouncer gives one SQLSTATE for these and for an outage. */
const POOLER_REFUSALS = /authentication failed|no such (user|database)|unsupported startup|not allowed/;

/** The schema on the search path that has this role's installation, else the one in which it would create a table. */
const SURVEY = `
  SELECT current_setting('server_encoding') AS encoding, coalesce((
    SELECT nspname FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
    WHERE pg_class.oid = to_regclass('approval_messages') AND has_table_privilege(pg_class.oid, 'INSERT')
  ), current_schema(), 'public') AS schema`;

async function ask({ connectionString, ssl }: Address) {
  const client = new pg.Client({ connectionString, ssl, connectionTimeoutMillis: LIMIT_MS, query_timeout: LIMIT_MS });
  client.on('error', () => undefined);
  try {
    await client.connect();
    const { rows } = await client.query<{ encoding: string; schema: string }>(SURVEY);
    return rows[0] as { encoding: string; schema: string };
  } finally {
    void client.end();
  }
}

/** The error, as one that stops the start if a setting is at fault. */
function explained(error: unknown): unknown {
  const advice = tlsAdvice(error);
  const cause = describeFailure(error);
  const isRefusal = /^(28|3D)/.test(sqlState(error) ?? '') || POOLER_REFUSALS.test(cause);
  if (!advice && !isRefusal) return error;
  return new StartError(`The database of DATABASE_URL cannot be used: ${cause}${advice ? `. ${advice}` : ''}`);
}

/** Gives the address with its schema and its use of TLS settled. */
export async function survey(address: Address): Promise<Address & { schema: string }> {
  let found;
  try {
    found = await ask(address);
  } catch (error) {
    if (address.isOptional && offersNoTls(error)) return survey({ ...address, ssl: false });
    throw explained(error);
  }
  // SQL_ASCII keeps whatever bytes it is given.
  if (!['UTF8', 'SQL_ASCII'].includes(found.encoding)) {
    throw new StartError(
      `The database of DATABASE_URL has the encoding ${found.encoding}, which cannot hold every name. Make one with ENCODING 'UTF8' TEMPLATE template0, and move any data there with pg_dump`,
    );
  }
  return { ...address, schema: address.schema ?? found.schema };
}
