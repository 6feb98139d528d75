// One date of leave for a team or for everyone, as under an agreement to substitute annual leave (연차 대체).
import { z } from 'zod';
import { leaveTypeField, readLeaveType } from '../balances/balances.js';
import { isLeave } from '../balances/leave.rules.js';
import { requireEventDate } from '../balances/limits.js';
import type { Transaction } from '../base/database/database.js';
import type { IsoDate } from '../base/dates.js';
import { anyCase, freeText, isoDate, optional } from '../base/fields.js';
import { distinct, indexBy } from '../base/lists.js';
import { Problem } from '../base/problem.js';
import { runLongWork, type LongWork, type Step, type WorkRequest } from '../bulk/long-work.js';
import {
  aboutWhom,
  asList,
  chosenEmployees,
  refusedFor,
  resultSchema,
  whomFields,
  whomSchema,
  type List,
} from '../bulk/selection.js';
import type { Context, Parts } from '../context.js';
import { leaveKind } from '../kinds/leave/leave-kind.js';
import type { Employee } from '../people/employees.js';
import { employmentOn, isEmployed, leftOn } from '../people/employments.rules.js';
import { plansWithIds } from '../plans/plan-queries.js';
import type { Plan } from '../plans/plan.js';
import { submitPlans } from '../plans/submit.js';

export const companyDayInput = z.strictObject({
  date: isoDate,
  leaveType: leaveTypeField,
  part: optional(anyCase(['am', 'pm'])),
  reason: optional(freeText),
  ...whomFields,
});
type Given = z.output<typeof companyDayInput>;
type Input = Omit<Given, 'team' | 'employeeIds'> & { leaveType: string; areNamed: boolean };

export const bookingSchema = resultSchema.extend({ planId: z.uuid().nullable() });
type Booked = z.input<typeof bookingSchema>;

export const passedOverSchema = whomSchema.extend({
  lastWorkingDay: z.iso.date().nullable().describe('If they leave before the date'),
  hiredOn: z.iso.date().nullable().describe('If they join after it'),
});
type PassedOver = z.input<typeof passedOverSchema>;

type Result = Booked | PassedOver;

function passOver(employee: Employee, date: IsoDate): PassedOver {
  const lastWorkingDay = leftOn(employee, date) ?? null;
  const hiredOn = lastWorkingDay ? null : employmentOn(employee, date).hiredOn;
  return { ...aboutWhom(employee), lastWorkingDay, hiredOn };
}

/** Whether the plan gives its employee this very day off. */
function isSameDay(plan: Plan, { date, leaveType, part }: Input): boolean {
  if (!isLeave(plan) || plan.status !== 'Approved' || plan.details.leaveType !== leaveType) return false;
  const { startTime, endTime, days } = plan.details;
  const isPartial = (date === plan.startDate && startTime !== null) || (date === plan.endDate && endTime !== null);
  return days.some((day) => day.date === date) && (!isPartial || (part != null && part === plan.details.part));
}

async function book(tx: Transaction, context: Context, { input, cause, employees }: Step<Input>): Promise<Booked[]> {
  const { date, leaveType, part, reason } = input;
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
      return { ...whom, outcome: 'done' as const, planId: input.dryRun ? null : result.plan.id };
    const obstacle = obstacles.get(obstacleIds[index] ?? '');
    if (obstacle && isSameDay(obstacle, input)) return { ...whom, outcome: 'unchanged' as const, planId: obstacle.id };
    return { ...whom, ...refusedFor(result), planId: null };
  });
}

async function bookOrPassOver(tx: Transaction, context: Context, step: Step<Input>): Promise<Result[]> {
  const { date, areNamed } = step.input;
  const isMeant = (employee: Employee) => areNamed || isEmployed(employee, { startDate: date, endDate: date });
  const booked = await book(tx, context, { ...step, employees: step.employees.filter(isMeant) });
  return [...booked, ...step.employees.flatMap((employee) => (isMeant(employee) ? [] : passOver(employee, date)))];
}

const isBooked = (result: Result) => 'outcome' in result;
const isPassedOver = (result: Result) => 'hiredOn' in result;

/** Each booking is an Approved plan without a document. Whoever cannot take the day does not hold up the others. */
export const companyDay: LongWork<Input, Result, List<Booked> & { passedOver: PassedOver[] }> = {
  jobKind: 'company-day',
  step: bookOrPassOver,
  answer: (results) => ({ ...asList(results.filter(isBooked)), passedOver: results.filter(isPassedOver) }),
};

export const bookCompanyDay = (parts: Parts, request: WorkRequest, { team, employeeIds, ...day }: Given) =>
  runLongWork(parts, companyDay, request, async (tx) => {
    const type = await readLeaveType(tx, day.leaveType);
    requireEventDate(type, null);
    return {
      name: 'company-day',
      cause: { code: 'company-day', by: request.by },
      input: { ...day, leaveType: type.name, areNamed: Boolean(employeeIds) },
      items: await chosenEmployees(tx, { team, employeeIds }),
    };
  });
