// One date of leave for a team or for everyone, as under an agreement to substitute annual leave (연차 대체).
import { z } from 'zod';
import { leaveTypeNamed, listLeaveTypes } from '../balances/leave-types.js';
import { ANNUAL, isLeave } from '../balances/leave.rules.js';
import { requireEventDate } from '../balances/limits.rules.js';
import type { Cause } from '../base/causes.js';
import type { Transaction } from '../base/database/database.js';
import { anyCase, externalId, freeText, isoDate, optional } from '../base/fields.js';
import { distinct, indexBy } from '../base/lists.js';
import { Problem } from '../base/problem.js';
import type { Context, Parts } from '../context.js';
import { inSteps } from '../jobs/long-work.js';
import { leaveKind } from '../kinds/leave/leave-kind.js';
import type { Employee } from '../people/employees.js';
import { isEmployed } from '../people/employments.rules.js';
import { plansWithIds } from '../plans/plan-queries.js';
import type { Plan } from '../plans/plan.js';
import { submitPlans } from '../plans/submit.js';
import { aboutWhom, chosenEmployees, refusedFor, whomFields } from './bulk.js';

export const companyDayInput = z.strictObject({
  date: isoDate,
  leaveType: optional(externalId).describe('By default, Annual'),
  part: optional(anyCase(['am', 'pm'])),
  reason: optional(freeText),
  ...whomFields,
});
type CompanyDay = z.output<typeof companyDayInput> & { leaveType: string };

/** Whether the plan gives its employee this very day off. */
function isSameDay(plan: Plan, { date, leaveType, part }: CompanyDay): boolean {
  if (!isLeave(plan) || plan.status !== 'Approved' || plan.details.leaveType !== leaveType) return false;
  const { startTime, endTime, days } = plan.details;
  const isPartial = (date === plan.startDate && startTime !== null) || (date === plan.endDate && endTime !== null);
  return days.some((day) => day.date === date) && (!isPartial || (part != null && part === plan.details.part));
}

async function book(tx: Transaction, context: Context, day: CompanyDay, employees: Employee[], cause: Cause) {
  const { date, leaveType, part, reason } = day;
  const submissions = employees.map(({ employeeId }) => ({
    input: { employeeId, leaveType, startDate: date, endDate: date, part, reason },
    initial: { status: 'Approved' as const },
    cause,
  }));
  const results = await submitPlans(tx, context, leaveKind, submissions);
  const obstacleIds = results.map((result) =>
    result instanceof Problem && result.code === 'overlap' ? String(result.extras.planId) : undefined,
  );
  const obstacles = indexBy(await plansWithIds(tx, distinct(obstacleIds), 'all'), ({ id }) => id);

  return results.map((result, index) => {
    const whom = aboutWhom(employees[index] as Employee);
    if (!(result instanceof Problem))
      return { ...whom, outcome: 'done' as const, planId: day.dryRun ? null : result.plan.id };
    const obstacle = obstacles.get(obstacleIds[index] ?? '');
    if (obstacle && isSameDay(obstacle, day)) return { ...whom, outcome: 'unchanged' as const, planId: obstacle.id };
    return { ...whom, ...refusedFor(result), planId: null };
  });
}

/** Each booking is an Approved plan without a document. Whoever cannot take the day does not hold up the others. */
export async function bookCompanyDay(
  { database, context }: Parts,
  input: z.output<typeof companyDayInput>,
  by: string,
) {
  const type = leaveTypeNamed(await listLeaveTypes(database.sql), input.leaveType ?? ANNUAL);
  requireEventDate(type, null);
  const day = { ...input, leaveType: type.name };
  const period = { startDate: input.date, endDate: input.date };
  const chosen = await chosenEmployees(database.sql, input);
  return inSteps(database, {
    work: 'company-day',
    items: input.employeeIds ? chosen : chosen.filter((employee) => isEmployed(employee, period)),
    dryRun: input.dryRun ?? false,
    step: (tx, employees) => book(tx, context, day, employees, { code: 'company-day', by }),
  });
}
