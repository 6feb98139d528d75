// The part of the audit that holds for the plans of every kind.
import type { Sql } from '../base/database/sql.js';
import { indexBy } from '../base/lists.js';
import type { Context } from '../context.js';
import { bookingOf } from '../plans/booking.rules.js';
import { decide } from '../plans/decide.rules.js';
import { kindOf } from '../plans/kind.js';
import { plansTable, type HistoryLine } from '../plans/plan-queries.js';
import { isLive, type Plan } from '../plans/plan.js';

interface AuditedPlan extends Plan {
  everEnded: boolean;
  lines: number;
  lastLine: Pick<HistoryLine, 'version' | 'status' | 'amount'> | null;
  booking: ReturnType<typeof bookingOf> | null;
}

export const auditedPlans = (sql: Sql, employeeIds: string[]) => sql.rows<AuditedPlan>`
  SELECT ${plansTable.columns()},
    (SELECT bool_or(line.status IN ('Cancelled', 'Rejected')) FROM plan_history line WHERE "planId" = id) AS "everEnded",
    (SELECT count(*) FROM plan_history WHERE "planId" = id) AS lines,
    (SELECT json_build_object('version', line.version, 'status', line.status, 'amount', amount)
     FROM plan_history line WHERE "planId" = id ORDER BY line.version DESC LIMIT 1) AS "lastLine",
    (SELECT to_json(bookings) FROM bookings WHERE "planId" = id) AS booking
  FROM plans WHERE "employeeId" = ANY (${employeeIds}::text[])`;

function problemsOfPlan(context: Context, plan: AuditedPlan): string[] {
  const kind = kindOf(context, plan);
  const { id, status, version, lines, lastLine, booking } = plan;
  const equalsHistory =
    lines === version &&
    lastLine?.version === version &&
    lastLine.status === status &&
    lastLine.amount === kind.amount(plan);
  const expected = isLive(plan) ? bookingOf(kind, plan) : undefined;
  const bookedRightly = (['employeeId', 'holder', 'lanes', 'minutes'] as const).every(
    (field) => booking?.[field] === expected?.[field],
  );
  return [
    ...(equalsHistory
      ? []
      : [`Plan ${id} (${status}, version ${version}) does not equal the last line of its history`]),
    ...(bookedRightly ? [] : [`Plan ${id} (${status}) is not booked for exactly the time that it takes`]),
  ];
}

/** A target that has ever ended may have been brought back since, which is an operator's right. */
function effectsOwed(context: Context, plans: AuditedPlan[]): string[] {
  const byId = indexBy(plans, ({ id }) => id);
  return plans.flatMap((plan) => {
    const target = byId.get(plan.targetId ?? '');
    const { targeting } = kindOf(context, plan);
    if (plan.status !== 'Approved' || !targeting || !target || target.everEnded) return [];
    const owed = decide(kindOf(context, target), target, targeting.effectOf(plan));
    return Array.isArray(owed) && owed.length === 0
      ? []
      : `Plan ${target.id} still stands, though ${plan.id} is approved`;
  });
}

export const problemsOfPlans = (context: Context, plans: AuditedPlan[]) =>
  plans.flatMap((plan) => problemsOfPlan(context, plan)).concat(effectsOwed(context, plans));

/** The exclusion constraint rules this out, unless someone has dropped it. */
export async function doubleBookings(sql: Sql, employeeIds: string[], limit: number): Promise<string[]> {
  // Pairs are formed within one employee. OFFSET 0 keeps the lookups by index, whatever the planner guesses of their number.
  const pairs = await sql.rows<{ first: string; second: string }>`
    SELECT first, second FROM unnest(${employeeIds}::text[]) employee (id), LATERAL (
      WITH booked AS MATERIALIZED (
        SELECT "planId", minutes, lanes, holder FROM (SELECT id FROM plans WHERE "employeeId" = employee.id OFFSET 0) plan,
          LATERAL (SELECT "planId", minutes, lanes, holder FROM bookings WHERE "planId" = plan.id OFFSET 0) booking
      )
      SELECT a."planId" AS first, b."planId" AS second FROM booked a JOIN booked b
      ON a."planId" < b."planId" AND a.minutes && b.minutes AND a.lanes && b.lanes AND a.holder <> b.holder
    ) pairs LIMIT ${limit}`;
  return pairs.map(({ first, second }) => `Plans ${first} and ${second} book the same time`);
}
