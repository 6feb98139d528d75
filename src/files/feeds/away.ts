// Who is away and when, and never why.
import { andIf, fragment, type Sql } from '../../base/database/sql.js';
import type { IsoDate } from '../../base/dates.js';
import type { Scheduled } from '../../calendar/schedule.rules.js';
import type { Context } from '../../context.js';
import { kindOf } from '../../plans/kind.js';
import type { Plan, PlanCore } from '../../plans/plan.js';
import { datesAndTimesOf, stretchesOf } from './absences.rules.js';

/** Overtime is time at work, so it is not among them. */
const AWAY_KINDS = ['leave-plan', 'trip-plan'];

export type Whose = { employeeId: string } | { team: string };
export type AwayPlan = PlanCore & Pick<Plan, 'version' | 'statusAt'> & Scheduled & { name: string | null };

export const awayPlans = (sql: Sql, whose: Whose, from: IsoDate, to?: IsoDate) => sql.rows<AwayPlan>`
  SELECT id, kind, "employeeId", "startDate", "endDate", status, details, version, "statusAt", name, schedules
  FROM employees JOIN plans USING ("employeeId")
  WHERE ${'team' in whose ? fragment`team = ${whose.team}` : fragment`"employeeId" = ${whose.employeeId}`}
    AND status = 'Approved' AND kind = ANY (${AWAY_KINDS}::text[])
    AND "endDate" >= ${from}::date ${andIf(to, fragment`"startDate" <= ${to}::date`)}
  ORDER BY "startDate", id`;

/** Those that touch the dates. */
export async function absencesOf(sql: Sql, context: Context, whose: Whose, from: IsoDate, to: IsoDate) {
  const absencesIn = (plan: AwayPlan) =>
    stretchesOf(kindOf(context, plan), plan).map((stretch) => ({
      employeeId: plan.employeeId,
      name: plan.name,
      ...datesAndTimesOf(stretch),
    }));
  const plans = await awayPlans(sql, whose, from, to);
  return plans.flatMap(absencesIn).filter(({ startDate, endDate }) => startDate <= to && endDate >= from);
}
