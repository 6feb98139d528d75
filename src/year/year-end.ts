// The leave that lapses unused between two dates: listing it, and paying it out, writing it off or carrying it over.
import { z } from 'zod';
import { carryOverFor, employeesToCarry } from '../balances/carry-over.js';
import { leaveTypeNamed, listLeaveTypes } from '../balances/leave-types.js';
import { changeAllPermits, type PermitChange } from '../balances/permit-changes.js';
import type { Transaction } from '../base/database/database.js';
import type { Sql } from '../base/database/sql.js';
import type { IsoDate } from '../base/dates.js';
import { anyCase, days, externalId, freeText, isoDate, optional, refuserIn } from '../base/fields.js';
import { DEFAULT_LEAVE_TYPE } from '../base/leave-defaults.js';
import { chunksOf, sumOf } from '../base/lists.js';
import type { Problem } from '../base/problem.js';
import { toDays, toUnits } from '../base/units.js';
import type { Context, Parts } from '../context.js';
import { idsOf, type Employee } from '../people/employees.js';
import {
  aboutWhom,
  asList,
  chosenEmployees,
  EMPLOYEES_A_READ,
  refusedFor,
  resultSchema,
  whomFields,
  type List,
} from './bulk.js';
import { runLongWork, type LongWork, type Step, type WorkRequest } from './long-work.js';
import { leftoversOf, type Leftover } from './notices/leftovers.js';
import { shareToPayOut, shareToWriteOff, spreadOver } from './year-end.rules.js';

export const endingFields = {
  endedFrom: isoDate,
  endedTo: isoDate,
  leaveType: optional(externalId).describe('By default, Annual'),
};
type GivenEnding = z.output<z.ZodObject<typeof endingFields>>;
type Ending = GivenEnding & { leaveType: string };

export function checkEnding({ endedFrom, endedTo }: GivenEnding, context: z.RefinementCtx): void {
  if (endedTo < endedFrom) refuserIn(context)('endedTo', { code: 'not-before', other: 'endedFrom' });
}

const withType = async <T extends GivenEnding>(sql: Sql, given: T) => ({
  ...given,
  leaveType: leaveTypeNamed(await listLeaveTypes(sql), given.leaveType ?? DEFAULT_LEAVE_TYPE).name,
});

/** In the order of employee ids, starting with `from`. */
export async function* listLapsing(
  sql: Sql,
  given: GivenEnding,
  today: IsoDate,
  from?: string,
): AsyncGenerator<Leftover> {
  const ending = await withType(sql, given);
  for (const employeeIds of chunksOf(await employeesWithPermitsEnding(sql, ending, from), EMPLOYEES_A_READ))
    yield* await leftoversOf(sql, employeeIds, { leaveType: ending.leaveType, on: today, ending });
}

async function employeesWithPermitsEnding(sql: Sql, { leaveType, endedFrom, endedTo }: Ending, from = '') {
  const rows = await sql.rows<{ employeeId: string }>`
    SELECT DISTINCT "employeeId" FROM permits WHERE "leaveType" = ${leaveType} AND "employeeId" >= ${from}
      AND "validTo" BETWEEN ${endedFrom}::date AND ${endedTo}::date ORDER BY 1`;
  return idsOf(rows);
}

const monthsValid = z.int().min(1).max(120);

export const yearEndInput = z
  .strictObject({
    ...endingFields,
    action: anyCase(['carry', 'write-off', 'payout']),
    maxDays: optional(days).describe('Required to carry: the cap for each employee'),
    months: optional(monthsValid).describe('Required to carry: how long the days stay valid'),
    notifiedElsewhere: optional(z.boolean()).describe('Also writes off the leave that no notice here covers'),
    reason: optional(freeText).describe('For the ledger entry of a payout or write-off'),
    ...whomFields,
  })
  .superRefine((input, context) => {
    checkEnding(input, context);
    const refuse = refuserIn(context);
    for (const field of ['maxDays', 'months'] as const) {
      if (input.action === 'carry' && input[field] == null)
        refuse(field, { code: 'required', message: 'is required to carry' });
      if (input.action !== 'carry' && input[field] != null)
        refuse(field, {
          code: 'not-with',
          other: 'action',
          message: 'is for carrying only. Other actions take all that is left',
        });
    }
  });
type Given = z.output<typeof yearEndInput>;
type Input = Omit<Given, 'team' | 'employeeIds'> & Ending;

export const carryOverInput = z
  .strictObject({
    ...endingFields,
    leaveType: externalId,
    maxDays: days,
    months: monthsValid,
    dryRun: optional(z.boolean()),
  })
  .superRefine(checkEnding);

export const settledSchema = resultSchema.extend({
  days: z.number().describe('What this call moved'),
  hours: z.number(),
});
type Settled = z.input<typeof settledSchema>;

interface Moved {
  employeeId: string;
  days: number;
  hours: number;
}

/** Part of someone's leave may be refused, which gives them more than one result. */
function resultsOf(employee: Employee, moved: Moved[], refusals: Problem[]): Settled[] {
  const whom = { ...aboutWhom(employee), days: 0, hours: 0 };
  const refused = refusals.map((problem) => ({ ...whom, ...refusedFor(problem) }));
  const own = moved.filter(({ employeeId }) => employeeId === employee.employeeId);
  if (own.length === 0) return refused.length > 0 ? refused : [{ ...whom, outcome: 'unchanged' }];
  const total = (unit: 'days' | 'hours') => toDays(sumOf(own, (each) => toUnits(each[unit])));
  return [{ ...whom, outcome: 'done', days: total('days'), hours: total('hours') }, ...refused];
}

async function settle(tx: Transaction, context: Context, { input, employees, cause }: Step<Input>) {
  const employeeIds = idsOf(employees);
  const { action, leaveType, maxDays, months, reason } = input;
  if (maxDays != null && months != null) {
    const moved = await carryOverFor(tx, context, { ...input, maxDays, months }, employeeIds, cause);
    return employees.flatMap((employee) => resultsOf(employee, moved, []));
  }
  const today = context.clock.today();
  const shares = (await leftoversOf(tx, employeeIds, { leaveType, on: today, ending: input })).map((leftover) => ({
    leftover,
    employeeId: leftover.employee.employeeId,
    ...(action === 'payout'
      ? shareToPayOut(leftover, today)
      : shareToWriteOff(leftover, today, input.notifiedElsewhere)),
  }));
  const kind = action === 'payout' ? 'payout' : 'lapse';
  const changes = shares
    .flatMap(({ leftover, worth }) => spreadOver(leftover, worth))
    .map(({ taken, ...permit }): PermitChange => ({ ...permit, adjustment: { kind, worth: -taken, reason } }));
  await changeAllPermits(tx, context, changes, cause);

  const moved = shares.flatMap(({ employeeId, leftover: { measure }, worth }) =>
    worth > 0 ? { employeeId, days: measure.days(worth), hours: measure.hours(worth) } : [],
  );
  const refusalsOf = (employee: Employee) =>
    shares.flatMap(({ employeeId, refusal }) => (employeeId === employee.employeeId && refusal) || []);
  return employees.flatMap((employee) => resultsOf(employee, moved, refusalsOf(employee)));
}

export const yearEnd: LongWork<Input, Settled, List<Settled>> = { jobKind: 'year-end', step: settle, answer: asList };

/** Year-end's carry, whose answer has only those for whom something moved. */
export const carryOver: LongWork<Input, Settled, List<Moved>> = {
  jobKind: 'carry-over',
  step: settle,
  answer(results) {
    const done = results.filter(({ outcome }) => outcome === 'done');
    return asList(done.map(({ employeeId, days, hours }) => ({ employeeId, days, hours })));
  },
};

export const closeYear = (parts: Parts, request: WorkRequest, { team, employeeIds, ...given }: Given) =>
  runLongWork(parts, yearEnd, request, async (tx) => {
    const input = await withType(tx, given);
    const items = await chosenEmployees(tx, { team, employeeIds }, await employeesWithPermitsEnding(tx, input));
    return { name: 'year-end', cause: { code: 'year-end', by: request.by }, input, items };
  });

export const runCarryOver = (parts: Parts, request: WorkRequest, given: z.output<typeof carryOverInput>) =>
  runLongWork(parts, carryOver, request, async (tx) => {
    const input = await withType(tx, { ...given, action: 'carry' as const });
    const items = (await employeesToCarry(tx, input)).map((employeeId) => ({ employeeId }));
    return { name: 'carry-over', cause: { code: 'carry-over', by: request.by }, input, items };
  });
