// Reading and locking plans. The lock order is: idempotency key, calendar, documents, employees, plans.
import { validate as isUuid } from 'uuid';
import type { Transaction } from '../base/database/database.js';
import { andIf, fragment, nothing, recordsOf, type Sql } from '../base/database/sql.js';
import type { IsoDate, Period } from '../base/dates.js';
import { groupBy, indexBy } from '../base/lists.js';
import { LIVE_STATUSES, type Plan, type PlanCore, type PlanStatus } from './plan.js';

const lockIf = (lock: boolean | undefined) => (lock ? fragment`FOR NO KEY UPDATE` : nothing);

/**
 * Makes parking a message and giving a plan its approvalId take turns: otherwise each would miss the other's uncommitted
 * row. A document that has its plan needs no row, because the plan's own lock does the job from then on.
 */
export async function lockDocuments(tx: Transaction, documentIds: string[]): Promise<void> {
  if (documentIds.length === 0) return;
  // As rows: a plain write would run after the locks that are sent with it, out of order.
  await tx.rows`
    INSERT INTO documents SELECT given.id FROM unnest(${documentIds}::text[]) given (id)
    WHERE NOT EXISTS (SELECT FROM plans WHERE "approvalId" = given.id OFFSET 0) ORDER BY given.id COLLATE "C"
    ON CONFLICT ("documentId") DO UPDATE SET "documentId" = excluded."documentId" WHERE false RETURNING 1`;
}

export async function plansOfDocuments(
  sql: Sql,
  documentIds: string[],
  options?: { lock: boolean },
): Promise<Map<string | null, Plan>> {
  if (documentIds.length === 0) return new Map();
  const plans = await sql.rows<Plan>`
    SELECT * FROM plans WHERE "approvalId" = ANY (${documentIds}::text[]) ORDER BY id ${lockIf(options?.lock)}`;
  return indexBy(plans, ({ approvalId }) => approvalId);
}

export function plansWithIds(sql: Sql, ids: string[], options?: { lock: boolean }): Promise<Plan[]> {
  return sql.rows<Plan>`SELECT * FROM plans WHERE id = ANY (${ids.filter(isUuid)}::uuid[]) ORDER BY id ${lockIf(options?.lock)}`;
}

export const IS_LIVE = fragment`status = ANY (${LIVE_STATUSES}::"PlanStatus"[])`;

/** Each employee's live plans of any kind that touch their period. Name an employee once. */
export async function livePlansIn(
  sql: Sql,
  periods: (Period & { employeeId: string })[],
): Promise<Map<string, PlanCore[]>> {
  if (periods.length === 0) return new Map();
  const plans = await sql.rows<PlanCore>`
    SELECT plan.* FROM ${recordsOf('plans', periods)} wanted, LATERAL (
      SELECT id, kind, "employeeId", "startDate", "endDate", status, details FROM plans
      WHERE "employeeId" = wanted."employeeId" AND "endDate" >= wanted."startDate" AND "startDate" <= wanted."endDate" AND ${IS_LIVE}
      OFFSET 0
    ) plan`;
  return groupBy(plans, ({ employeeId }) => employeeId);
}

export interface PlanFilter {
  employeeId?: string | null;
  approvalId?: string | null;
  status?: PlanStatus | null;
  team?: string | null;
  /** Plans that touch these dates. */
  from?: IsoDate | null;
  to?: IsoDate | null;
  after?: string | null;
  order?: 'oldest' | 'newest' | null;
}

/** Ids rise with time, so they give the order. */
export function listPlans(sql: Sql, kind: string, filter: PlanFilter, limit: number): Promise<Plan[]> {
  const { employeeId, approvalId, status, team, from, to, after, order } = filter;
  const [beyond, direction] = order === 'newest' ? [fragment`<`, fragment`DESC`] : [fragment`>`, nothing];
  return sql.rows<Plan>`
    SELECT * FROM plans WHERE kind = ${kind}
    ${andIf(employeeId, fragment`"employeeId" = ${employeeId}`)}
    ${andIf(approvalId, fragment`"approvalId" = ${approvalId}`)}
    ${andIf(status, fragment`status = ${status}::"PlanStatus"`)}
    ${andIf(team, fragment`"employeeId" IN (SELECT "employeeId" FROM employees WHERE team = ${team})`)}
    ${andIf(from, fragment`"endDate" >= ${from}::date`)}
    ${andIf(to, fragment`"startDate" <= ${to}::date`)}
    ${andIf(after, fragment`id ${beyond} ${after}::uuid`)}
    ORDER BY id ${direction} LIMIT ${limit}`;
}

export interface HistoryLine {
  planId: string;
  version: number;
  status: PlanStatus;
  amount: number;
  cause: string;
  reason: string | null;
  at: string;
}

export const historyOf = (sql: Sql, planId: string) =>
  sql.rows<HistoryLine>`SELECT * FROM plan_history WHERE "planId" = ${planId}::uuid ORDER BY version`;
