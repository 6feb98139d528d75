// A leaver's settlement: reading what they are owed, and recording it as paid.
import { z } from 'zod';
import { leaveTypeField, readLeaveType } from '../../balances/balances.js';
import type { LeaveType } from '../../balances/leave.rules.js';
import { measureOn } from '../../balances/measure.rules.js';
import { asOneEdit, changeAllPermits } from '../../balances/permit-changes.js';
import { readLeaveWithEntries } from '../../balances/statements.js';
import type { Clock } from '../../base/clock.js';
import type { Transaction } from '../../base/database/database.js';
import type { Sql } from '../../base/database/sql.js';
import type { IsoDate } from '../../base/dates.js';
import { freeText, isoDate, optional } from '../../base/fields.js';
import { DEFAULT_LEAVE_TYPE } from '../../base/leave-defaults.js';
import { sumOf } from '../../base/lists.js';
import { invalidField, notFound, Problem, sole } from '../../base/problem.js';
import type { Cause } from '../../base/sentences/history.js';
import { scheduleOn } from '../../calendar/schedule.rules.js';
import type { Context } from '../../context.js';
import type { Employee } from '../../people/employees.js';
import { employmentOn } from '../../people/employments.rules.js';
import { lock } from '../../plans/locks.js';
import { deriveGrants, underivedGrants } from '../../policies/derive.js';
import { readStatutoryEntitlement } from '../../policies/korea/entitlement.js';
import {
  entitlementOf,
  finalAccountOf,
  payoutChanges,
  topUpChange,
  topUpOf,
  type FinalAccount,
} from './settlement.rules.js';

export const settlementInput = z.strictObject({
  leaveType: leaveTypeField,
  on: optional(isoDate).describe('A day of the employment to settle, after a rehire. By default, the latest'),
  owed: optional(z.number()).describe('What the entitlement showed. If that has changed, nothing is recorded'),
  reason: optional(freeText).describe('For the ledger entries of the payouts'),
  dryRun: optional(z.boolean()).describe('Gives the same answer, and changes nothing'),
});

async function readAccount(sql: Sql, clock: Clock, employee: Employee, type: LeaveType, on: IsoDate) {
  const leaveType = type.name;
  if (!type.needsBalance) throw invalidField('leaveType', { code: 'no-balance' });
  const whole = sole((await readLeaveWithEntries(sql, clock, [employee.employeeId])).perEmployee);
  const account = finalAccountOf(whole, leaveType, on);
  const { last, leave } = account;
  const isStatutory = leaveType === DEFAULT_LEAVE_TYPE && scheduleOn(employee, last).region === 'KR';
  if (isStatutory && !leave.employee.hiredOn) throw new Problem('not-employed', { why: 'no-hire-date' });
  const dates = { last, today: clock.today() };
  const statutory = isStatutory ? await readStatutoryEntitlement(sql, employee, leave.permits, dates) : null;
  return { account, statutory, allPermits: whole.permits };
}

/** For the employment that `on` is in. Give it a snapshot. */
export async function readEntitlement(
  sql: Sql,
  context: Context,
  employee: Employee,
  leaveType: LeaveType,
  on: IsoDate,
) {
  const { account, statutory } = await readAccount(sql, context.clock, employee, leaveType, on);
  const ahead = await underivedGrants(sql, context, [employee], account.last);
  const byPolicies = ahead.flatMap(({ terms }) => (terms?.origin === 'policy' ? terms : []));
  return { on, ...entitlementOf(account, statutory, byPolicies) };
}

/** Its days count as owed, and would be spent twice if it were approved after their payout. */
function requireNoWaitingLeave({ leave }: FinalAccount): void {
  const waiting = leave.plans.filter(({ status, details }) => status !== 'Approved' && details.days.length > 0);
  const [first] = waiting;
  if (!first) return;
  const planIds = waiting.map(({ id }) => id);
  throw new Problem('permit-in-use', { why: 'waiting-leave', planIds, date: first.startDate });
}

/** Posts the top-up, and then the payouts. Gives the entitlement as it then is, and what was posted. */
export async function recordSettlement(
  tx: Transaction,
  context: Context,
  employeeId: string,
  given: z.output<typeof settlementInput>,
  by: string,
) {
  const employee = (await lock(tx, { employees: [employeeId] })).employees.get(employeeId);
  if (!employee) throw notFound({ why: 'employee', employeeId });
  const leaveType = await readLeaveType(tx, given.leaveType);
  const { lastWorkingDay } = given.on ? employmentOn(employee, given.on) : employee;
  if (!lastWorkingDay) throw new Problem('wrong-status', { why: 'has-not-left' });
  // A grant may still wait to follow an absence, or lie more than a year ahead.
  await deriveGrants(tx, context, [employee], { code: 'accrual-run', by }, { through: lastWorkingDay });

  const read = () => readAccount(tx, context.clock, employee, leaveType, lastWorkingDay);
  const { account, statutory, allPermits } = await read();
  const { owed } = entitlementOf(account, statutory);
  if (owed !== (given.owed ?? owed)) throw new Problem('stale-version', { why: 'preview', owed });
  if (owed > 0) requireNoWaitingLeave(account);

  const cause: Cause = { code: 'settlement', by };
  const topUp = topUpOf(account, statutory);
  const payouts = await asOneEdit(tx, context, cause, async () => {
    if (topUp !== 0)
      await changeAllPermits(tx, context, [topUpChange(account, topUp, allPermits)], cause, { allowOverdraft: true });
    // Leave may now be charged to the top-up, so the payouts are worked out afresh.
    const changes = payoutChanges((await read()).account, given.reason);
    await changeAllPermits(tx, context, changes, cause);
    return changes;
  });

  const { days, hours } = measureOn(employee, lastWorkingDay);
  const paid = -sumOf(payouts, ({ adjustment }) => adjustment?.worth ?? 0);
  return {
    ...(await readEntitlement(tx, context, employee, leaveType, lastWorkingDay)),
    posted: { topUp: days(topUp), paidOut: days(paid), paidOutHours: hours(paid) },
  };
}
