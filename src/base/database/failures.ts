// What a database error means for the work that met it.
import { isObject } from '../json.js';
import { Problem } from '../problem.js';

const field = (value: unknown, name: string) => (isObject(value) ? value[name] : undefined);
const text = (value: unknown) => (typeof value === 'string' ? value : undefined);

const driverCause = (error: unknown) => field(field(field(error, 'meta'), 'driverAdapterError') ?? error, 'cause');

export function sqlState(error: unknown): string | undefined {
  return text(
    field(driverCause(error), 'originalCode') ?? (field(error, 'severity') ? field(error, 'code') : undefined),
  );
}

/** One line, without the row or parameters that PostgreSQL and Prisma append. */
export function describeFailure(error: unknown): string {
  const cause = driverCause(error);
  const message = text(field(cause, 'originalMessage')) ?? text(field(error, 'message'))?.trim().split('\n').at(-1);
  return message || (text(field(error, 'code')) ?? String(error));
}

/** It lost a race for a lock, and can simply run again. */
export const isContention = (error: unknown) => /^(55P03|40P01|40001)$/.test(sqlState(error) ?? '');

/** The values were at fault, so the same work would fail again. */
export const isDataFault = (error: unknown) => /^(22|23|54)/.test(sqlState(error) ?? '');

const isDiskFull = (error: unknown) => sqlState(error) === '53100' || /No space left/.test(describeFailure(error));

/** With the SQLSTATE of a failed connection, by which it is still known after Prisma has wrapped it. */
export const databaseAway = (message: string, cause?: unknown) =>
  Object.assign(new Error(message, { cause }), { severity: 'FATAL', code: '08006' });

const OUTAGE_STATES = /^(08|25|28|3D|40|53|55|57|58)/;
const PRISMA_OUTAGES = /^(P10\d\d|P2024|P2028|P2037)$/;
const ADAPTER_OUTAGES = /^(DatabaseNotReachable|ConnectionClosed|SocketTimeout|TlsConnectionError)$/;
const NETWORK_CODES = /^(ECONN[A-Z]+|E(HOST|NET)[A-Z]+|ETIMEDOUT|EPIPE|EPROTO|ENOTFOUND|EAI_[A-Z]+|EADDRNOTAVAIL)$/;
/** pg gives these neither state nor code. */
const LOST_CONNECTIONS = new Set([
  'Connection terminated',
  'Connection terminated unexpectedly',
  'Connection terminated due to connection timeout',
  'timeout expired',
  'timeout exceeded when trying to connect',
  'Query read timeout',
  'Client has encountered a connection error and is not queryable',
  'Client was closed and is not queryable',
  'Cannot use a pool after calling end on the pool',
]);

/** The database is away or overloaded. */
export function isOutage(error: unknown): boolean {
  if (error instanceof Problem) return error.code === 'unavailable';
  const state = sqlState(error);
  if (state) return OUTAGE_STATES.test(state);
  const code = text(field(error, 'code')) ?? '';
  return (
    isDiskFull(error) ||
    PRISMA_OUTAGES.test(code) ||
    NETWORK_CODES.test(code) ||
    // The socket file of a stopped server is simply missing.
    field(error, 'syscall') === 'connect' ||
    ADAPTER_OUTAGES.test(text(field(driverCause(error), 'kind')) ?? '') ||
    LOST_CONNECTIONS.has(describeFailure(error))
  );
}

export const unavailable = (error?: unknown) =>
  new Problem('unavailable', isDiskFull(error) ? { why: 'disk-full' } : {});
