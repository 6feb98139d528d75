// Erasing an employee. One transaction removes them, and holds up only work on their own records. Work that ran beside it
// may still commit their name, so the erasure waits for that work and then looks again. A job sees to that after a crash.
import { setTimeout as sleep } from 'node:timers/promises';
import { v7 as newId } from 'uuid';
import { backoff } from '../../base/backoff.js';
import { callerName } from '../../base/callers.js';
import type { Transaction } from '../../base/database/database.js';
import type { Sql } from '../../base/database/sql.js';
import { addMonths } from '../../base/dates.js';
import { distinct } from '../../base/lists.js';
import { notFound, Problem } from '../../base/problem.js';
import { KEY_CACHE_MS } from '../../base/secrets.js';
import type { Context, Parts } from '../../context.js';
import { enqueue } from '../../jobs/jobs.js';
import type { JobKind } from '../../jobs/worker.js';
import { getEmployee, type Employee } from '../../people/employees.js';
import { addressHolders, claimNames, ERASURE, rememberErased } from '../../people/names.js';
import { lock } from '../../plans/locks.js';
import { documentsOf, removeTraces } from './remove-traces.js';
import { wordsFor, type Traces } from './traces.rules.js';

/** Korean law has an employer keep leave records for three years. */
const NOTICE_KEPT_MONTHS = 36;
/** The request finishes its own erasure, so the job is rarely needed. */
const JOB_DELAY_MS = 10_000;
const POLL_MS = 20;

interface ErasureRequest {
  employeeId: string;
  force?: boolean;
}

/** The job's payload. */
interface Erasure extends Omit<Traces, 'planIds' | 'documentIds'> {
  planIds: string[];
  documentIds: string[];
  /** A key that was named after them keeps working, and goes by that name for as long as it is cached. */
  renamesKey: boolean;
}

export async function eraseEmployee(parts: Parts, request: ErasureRequest): Promise<void> {
  const { database, context } = parts;
  const key = newId();
  async function begin(tx: Transaction): Promise<Erasure> {
    const erasure = await prepareErasure(tx, context, request);
    await sweep(tx, context, erasure);
    const now = context.clock.now();
    const nextAttemptAt = new Date(now.getTime() + JOB_DELAY_MS).toISOString();
    await enqueue(tx, [{ kind: ERASURE, key, payload: erasure, nextAttemptAt }], now.toISOString());
    return erasure;
  }
  await finishErasure(parts, key, await database.transaction(begin, { bulk: true }));
}

export const erasureJob = (parts: Parts): JobKind<Erasure> => ({
  name: ERASURE,
  run: ({ key, payload }, abandon) => finishErasure(parts, key, payload, abandon),
});

async function finishErasure({ database, context }: Parts, key: string, erasure: Erasure, signal?: AbortSignal) {
  const where = { kind: ERASURE, key };
  async function sweepAgain(tx: Transaction): Promise<boolean> {
    await lock(tx, { erasure: true });
    // Once the job is gone, the ids may be someone else's.
    if ((await tx.prisma.job.count({ where })) === 0) return true;
    const { mayBeCopied } = await sweep(tx, context, erasure);
    if (!mayBeCopied) await tx.prisma.job.deleteMany({ where });
    return !mayBeCopied;
  }

  if (erasure.renamesKey) await sleep(KEY_CACHE_MS, undefined, { signal });
  do await waitForWriters(database.sql, signal);
  while (!(await database.transaction(sweepAgain, { bulk: true })));
}

/** Waits for the transactions that have locked or written a row by now. Any other will read what is committed. */
async function waitForWriters(sql: Sql, signal?: AbortSignal): Promise<void> {
  const openWriters = async () => {
    const writers = await sql.rows<{ id: string }>`
      SELECT DISTINCT virtualtransaction AS id FROM pg_locks JOIN pg_class ON pg_class.oid = relation
      WHERE mode IN ('RowShareLock', 'RowExclusiveLock') AND relkind = 'r' AND pg_table_is_visible(relation)
        AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`;
    return writers.map(({ id }) => id);
  };
  let awaited = await openWriters();
  for (let looks = 1; awaited.length > 0; looks++) {
    await sleep(backoff(looks, POLL_MS, 1000), undefined, { signal });
    awaited = (await openWriters()).filter((id) => awaited.includes(id));
  }
}

/** Locks the employee, checks that they may be erased, and finds out and remembers what stands for them. */
async function prepareErasure(tx: Transaction, context: Context, request: ErasureRequest): Promise<Erasure> {
  const { employeeId } = request;
  const idsOf = ({ aliases, email }: Employee) => distinct([employeeId, ...aliases, email]);
  // Documents are locked before their employee, but only that lock keeps new ones from coming, so they are read twice.
  const documents = await documentsOf(tx, idsOf(await getEmployee(tx, employeeId, 'all')));
  const { employees } = await lock(tx, { erasure: true, documents, employees: [employeeId] });
  const employee = employees.get(employeeId);
  if (!employee) throw notFound({ why: 'employee', employeeId });
  const plans = await tx.prisma.plan.findMany({ where: { employeeId }, select: { id: true } });
  const planIds = plans.map(({ id }) => id);
  await lock(tx, { plans: planIds });
  if (plans.length > 0) requireLeft(context, employee);
  if (!request.force) await requireNoRecentNotice(tx, context, employeeId);

  // A name can also be what a colleague's id or alias is.
  const namesakes = await tx.rows`
    SELECT FROM employees
    WHERE "employeeId" <> ${employeeId} AND ${employee.name}::text = ANY (aliases || name || "employeeId"::text) LIMIT 1`;
  const ids = distinct([employeeId, ...employee.aliases, await unsharedEmail(tx, employee)]);
  await rememberErased(tx, idsOf(employee));
  const name = namesakes.length === 0 ? employee.name : null;
  const words = wordsFor({ ids, name });
  const keys = await tx.prisma.apiKey.findMany({
    where: { OR: [{ employeeId: { in: ids } }, { name: { in: words } }] },
  });
  const callers = [
    ...keys.map(({ id, name }) => callerName({ via: 'key', name, subject: id })),
    ...words.map((name) => callerName({ via: 'token', name, subject: name })),
    ...words.map((name) => callerName({ via: 'session', name, subject: name })),
  ];
  const renamesKey = keys.some((key) => !ids.includes(key.employeeId ?? ''));
  return { ids, name, callers, planIds, documentIds: await documentsOf(tx, ids), renamesKey };
}

/** It becomes an alias, so that nobody can take it for their id while the erasure lasts. */
async function unsharedEmail(tx: Transaction, { employeeId, email }: Employee): Promise<string | null> {
  if (!email) return null;
  await claimNames(tx, [{ name: email, employeeId }]);
  const others = await tx.rows`SELECT FROM ${addressHolders([email])} WHERE "employeeId" <> ${employeeId}`;
  return others.length === 0 ? email : null;
}

function requireLeft({ clock }: Context, { lastWorkingDay }: Employee): void {
  if (lastWorkingDay && lastWorkingDay < clock.today()) return;
  throw new Problem('wrong-status', { why: 'still-employed', lastWorkingDay });
}

async function requireNoRecentNotice(sql: Sql, { clock }: Context, employeeId: string): Promise<void> {
  const [notice] = await sql.rows<{ issuedOn: string }>`
    SELECT "issuedOn" FROM leave_notices
    WHERE "employeeId" = ${employeeId} AND "issuedOn" > ${addMonths(clock.today(), -NOTICE_KEPT_MONTHS)}::date
    ORDER BY "issuedOn" DESC LIMIT 1`;
  if (!notice) return;
  throw new Problem('wrong-status', { why: 'recent-notice', ...notice });
}

/** Messages may have brought more documents of theirs since the last time. */
async function sweep(tx: Transaction, { system }: Context, erasure: Erasure) {
  const documentsNow = () => documentsOf(tx, erasure.ids, erasure.documentIds);
  await lock(tx, { documents: await documentsNow() });
  // One may have become a colleague's while its lock was awaited.
  const documentIds = new Set(await documentsNow());
  return removeTraces(tx, system, { ...erasure, planIds: new Set(erasure.planIds), documentIds });
}
