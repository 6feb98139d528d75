// The tables of plans, and reading them.
import { validate as isUuid } from 'uuid';
import { andIf, fragment, nothing, type Sql } from '../base/database/sql.js';
import { Table } from '../base/database/table.js';
import type { IsoDate, Period } from '../base/dates.js';
import { groupBy, indexBy } from '../base/lists.js';
import { notFound } from '../base/problem.js';
import type { Cause } from '../base/sentences/history.js';
import { inScope, type Scope } from '../people/employees.js';
import { LIVE_STATUSES, type Plan, type PlanCore, type PlanStatus } from './plan.js';

export const plansTable = new Table<Plan>('plans', {
  id: 'uuid',
  kind: 'text',
  employeeId: 'text',
  startDate: 'date',
  endDate: 'date',
  details: 'jsonb',
  targetId: 'uuid',
  reason: 'text',
  status: '"PlanStatus"',
  version: 'int',
  approvalId: 'text',
  approverId: 'text',
  approvedTime: 'timestamptz',
  rejectReason: 'text',
  lastApprovalAt: 'timestamptz',
  cancelAt: 'timestamptz',
  replacedBy: 'uuid',
  draftUrl: 'text',
  createdAt: 'timestamptz',
  statusAt: 'timestamptz',
});

/** Those of a PlanCore. */
export const CORE_COLUMNS = plansTable.columns([
  'id',
  'kind',
  'employeeId',
  'startDate',
  'endDate',
  'status',
  'details',
  'targetId',
]);

export interface HistoryLine {
  planId: string;
  version: number;
  status: PlanStatus;
  amount: number;
  cause: Cause;
  reason: string | null;
  /** The days that were given back or counted again. */
  dates: IsoDate[] | null;
  /** The details that this version replaced, or null if it kept them. */
  detailsBefore: unknown;
  at: string;
}

export const historyTable = new Table<HistoryLine>('plan_history', {
  planId: 'uuid',
  version: 'int',
  status: '"PlanStatus"',
  amount: 'int',
  cause: 'jsonb',
  reason: 'text',
  dates: 'jsonb',
  detailsBefore: 'jsonb',
  at: 'timestamptz',
});

/** Ranges are spelt as PostgreSQL gives them back. */
export interface Booking {
  planId: string;
  employeeId: string;
  /** The plan that it is booked under. Bookings under one plan may overlap. */
  holder: string;
  lanes: string;
  minutes: string;
}

export const bookingsTable = new Table<Booking>('bookings', {
  planId: 'uuid',
  employeeId: 'text',
  holder: 'uuid',
  lanes: 'int4range',
  minutes: 'int4multirange',
});

export async function plansOfDocuments(sql: Sql, documentIds: string[]): Promise<Map<string | null, Plan>> {
  if (documentIds.length === 0) return new Map();
  const plans = await plansTable.select(sql, fragment`WHERE "approvalId" = ANY (${documentIds}::text[])`);
  return indexBy(plans, ({ approvalId }) => approvalId);
}

export async function plansWithIds(sql: Sql, ids: string[], scope: Scope): Promise<Plan[]> {
  if (ids.length === 0) return [];
  return plansTable.select(sql, fragment`WHERE id = ANY (${ids.filter(isUuid)}::uuid[]) AND ${inScope(scope)}`);
}

export async function getPlan(sql: Sql, kind: string, id: string, scope: Scope): Promise<Plan> {
  const [plan] = await plansWithIds(sql, [id], scope);
  if (plan?.kind !== kind) throw notFound({ why: 'plan', kind });
  return plan;
}

export const IS_LIVE = fragment`status = ANY (${LIVE_STATUSES}::"PlanStatus"[])`;

/** Each employee's live plans of any kind that touch their period. Name an employee once. */
export async function livePlansIn(
  sql: Sql,
  periods: (Period & { employeeId: string })[],
): Promise<Map<string, PlanCore[]>> {
  if (periods.length === 0) return new Map();
  // OFFSET 0 keeps one index lookup an employee, even where the planner has no statistics.
  const plans = await sql.rows<PlanCore>`
    SELECT plan.* FROM ${plansTable.given(periods, ['employeeId', 'startDate', 'endDate'])}, LATERAL (
      SELECT ${CORE_COLUMNS} FROM plans
      WHERE "employeeId" = given."employeeId" AND "endDate" >= given."startDate" AND "startDate" <= given."endDate" AND ${IS_LIVE}
      OFFSET 0
    ) plan`;
  return groupBy(plans, ({ employeeId }) => employeeId);
}

/** The same for everyone in each team. */
export function livePlansOfTeams(sql: Sql, periods: (Period & { team: string })[]) {
  return sql.rows<PlanCore & { team: string }>`
    SELECT team, plan.*
    FROM json_to_recordset(${JSON.stringify(periods)}::json) AS given (team text, "startDate" date, "endDate" date)
    JOIN employees USING (team), LATERAL (
      SELECT ${CORE_COLUMNS} FROM plans
      WHERE "employeeId" = employees."employeeId" AND "endDate" >= given."startDate" AND "startDate" <= given."endDate" AND ${IS_LIVE}
      OFFSET 0
    ) plan`;
}

interface PlanFilter {
  scope: Scope;
  employeeId?: string | null;
  approvalId?: string | null;
  /** The changes of this plan, or the requests to cancel it. */
  targetId?: string | null;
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
  const { scope, employeeId, approvalId, targetId, status, team, from, to, after, order } = filter;
  const beyond = order === 'newest' ? fragment`<` : fragment`>`;
  const direction = order === 'newest' ? fragment`DESC` : nothing;
  return plansTable.select(
    sql,
    fragment`WHERE kind = ${kind} AND ${inScope(scope)}
    ${andIf(employeeId, fragment`"employeeId" = ${employeeId}`)}
    ${andIf(approvalId, fragment`"approvalId" = ${approvalId}`)}
    ${andIf(targetId, fragment`"targetId" = ${targetId}::uuid`)}
    ${andIf(status, fragment`status = ${status}::"PlanStatus"`)}
    ${andIf(team, fragment`"employeeId" IN (SELECT "employeeId" FROM employees WHERE team = ${team})`)}
    ${andIf(from, fragment`"endDate" >= ${from}::date`)}
    ${andIf(to, fragment`"startDate" <= ${to}::date`)}
    ${andIf(after, fragment`id ${beyond} ${after}::uuid`)}
    ORDER BY id ${direction} LIMIT ${limit}`,
  );
}

export const historyOf = (sql: Sql, planId: string) =>
  historyTable.select(sql, fragment`WHERE "planId" = ${planId}::uuid ORDER BY version`);
