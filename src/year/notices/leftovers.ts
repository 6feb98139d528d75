// Leave that is left on permits, grouped by when it lapses. Each group shares its notices.
import { z } from 'zod';
import { balanceOf, type EmployeeLeave } from '../../balances/balance.rules.js';
import { readEmployeeLeave } from '../../balances/balances.js';
import type { PermitBalance } from '../../balances/charging.rules.js';
import type { LeavePlan } from '../../balances/leave.rules.js';
import { measureOn, type Measure } from '../../balances/measure.rules.js';
import { grantedOf, isValidOn, lastDayBefore, type Permit } from '../../balances/permit.rules.js';
import type { Sql } from '../../base/database/sql.js';
import { addDays, addMonths, earliestOf, type IsoDate } from '../../base/dates.js';
import { DEFAULT_LEAVE_TYPE } from '../../base/leave-defaults.js';
import { compareText, groupBy, sumOf } from '../../base/lists.js';
import type { LeaveTime } from '../../base/units.js';
import { aboutWhom, whomSchema } from '../../bulk/selection.js';
import { groupByEmployee, type Employee } from '../../people/employees.js';
import { noticesOf, type Notice } from './notices.js';
import { COVERS, type Expiry, type NoticeStep } from './windows.rules.js';

export interface Leftover extends Expiry {
  employee: Employee;
  /** The earliest to start first. */
  accounts: PermitBalance<Permit>[];
  /** Their live leave of all types. */
  plans: LeavePlan[];
  measure: Measure;
  validFrom: IsoDate;
  /** The last working day, if that is before the leave's last valid day. */
  leftOn: IsoDate | null;
  /** What is available: neither taken nor asked for. */
  worth: LeaveTime;
  days: number;
  hours: number;
  granted: number;
  used: number;
  reserved: number;
  inHours: Record<'granted' | 'used' | 'reserved', number>;
  notices: Partial<Record<NoticeStep, Notice>>;
}

/** A company that moves in brings a recruit's monthly days as a permit that ends with their first year. */
function expiryOf({ validTo, origin, imported }: Permit, { hiredOn }: EmployeeLeave['employee']): Expiry {
  if (origin === 'last-monthly') return { validTo, covers: 'last-monthly' };
  const endsFirstYear = imported && hiredOn !== null && addDays(validTo, 1) === addMonths(hiredOn, 12);
  return { validTo, covers: origin === 'monthly' || endsFirstYear ? 'first-monthly' : 'ordinary' };
}

const expiryKeyOf = ({ validTo, covers }: Expiry) => `${validTo} ${covers}`;

/** It gives the order of one employee's leftovers. After a rehire, two employments may have leave with one expiry. */
export const leftoverKeyOf = (leftover: Expiry & Pick<Leftover, 'leftOn'>) =>
  [expiryKeyOf(leftover), leftover.leftOn ?? []].flat().join(' ');

const identityOf = (permit: Permit, employee: EmployeeLeave['employee']) => ({
  ...expiryOf(permit, employee),
  leftOn: lastDayBefore(employee, permit, permit.validTo),
});

function leftoverOf(leave: EmployeeLeave, balances: PermitBalance<Permit>[], notices: Notice[], on: IsoDate): Leftover {
  const employee = leave.employee as Employee;
  const accounts = balances.toSorted((a, b) => compareText(a.permit.validFrom, b.permit.validFrom));
  const permits = accounts.map(({ permit }) => permit);
  const earliest = permits[0] as Permit;
  const expiry = identityOf(earliest, employee);
  const measure = measureOn(employee, earliestOf(on, expiry.validTo));
  const { days, hours } = measure;
  const worth = sumOf(accounts, ({ available }) => available);
  const own = notices.filter((notice) => expiryKeyOf(notice) === expiryKeyOf(expiry));
  // What was taken before an import is off the permit already, but the employee knows it as granted and used.
  const usedBefore = sumOf(permits, ({ adjustments }) => -(adjustments.use ?? 0));
  const granted = sumOf(permits, grantedOf) + usedBefore;
  const used = sumOf(accounts, (account) => account.used) + usedBefore;
  const reserved = sumOf(accounts, (account) => account.reserved);
  return {
    ...expiry,
    employee,
    accounts,
    plans: leave.plans,
    measure,
    validFrom: earliest.validFrom,
    worth,
    days: days(worth),
    hours: hours(worth),
    granted: days(granted),
    used: days(used),
    reserved: days(reserved),
    inHours: { granted: hours(granted), used: hours(used), reserved: hours(reserved) },
    notices: Object.fromEntries(own.map((notice) => [notice.step, notice])),
  };
}

/** Only the default type has notices. */
export const noticesByEmployee = async (sql: Sql, employeeIds: string[], leaveType: string) =>
  groupByEmployee(leaveType === DEFAULT_LEAVE_TYPE ? await noticesOf(sql, employeeIds) : []);

/** What is left on these of an employee's permits. Days are of the length that they have `on` that date. */
export function leftoversIn(
  leave: EmployeeLeave,
  accounts: PermitBalance<Permit>[],
  notices: Map<string, Notice[]>,
  on: IsoDate,
): Leftover[] {
  const { employee } = leave;
  return [...groupBy(accounts, ({ permit }) => leftoverKeyOf(identityOf(permit, employee)))]
    .sort(([a], [b]) => compareText(a, b))
    .map(([, group]) => leftoverOf(leave, group, notices.get(employee.employeeId) ?? [], on))
    .filter(({ days }) => days > 0);
}

/** Of the annual leave that is valid on that date, in the order of `employeeIds`. Give it a snapshot, or hold their locks. */
export async function leftoversOn(sql: Sql, employeeIds: string[], on: IsoDate): Promise<Leftover[]> {
  const { perEmployee } = await readEmployeeLeave(sql, employeeIds, on);
  const notices = await noticesByEmployee(sql, employeeIds, DEFAULT_LEAVE_TYPE);
  return perEmployee.flatMap((leave) => {
    const { accounts } = balanceOf(leave, DEFAULT_LEAVE_TYPE);
    const valid = accounts.filter(({ permit }) => isValidOn(permit, on) && (permit.endedOn ?? on) >= on);
    return leftoversIn(leave, valid, notices, on);
  });
}

export const leftoverSchema = whomSchema.extend({
  validTo: z.iso.date(),
  covers: z.enum(COVERS).describe("The first year's monthly days are in two groups: the first nine, and the last two"),
  days: z.number().describe('Neither taken nor asked for'),
  hours: z.number(),
  reserved: z.number().describe('The days that wait for approval'),
  reservedHours: z.number(),
});

export const showLeftover = ({ employee, validTo, covers, days, hours, reserved, inHours }: Leftover) => ({
  ...aboutWhom(employee),
  validTo,
  covers,
  days,
  hours,
  reserved,
  reservedHours: inHours.reserved,
});
