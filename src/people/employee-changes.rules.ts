// What a change makes of a stored employee.
import { z } from 'zod';
import { addMonths, type IsoDate } from '../base/dates.js';
import { anyCase, emailAddress, externalId, firstOfMonth, isoDate, optional } from '../base/fields.js';
import { distinct } from '../base/lists.js';
import { invalidField, notFound } from '../base/problem.js';
import { LANGUAGES } from '../base/sentences/reader.js';
import type { Employee } from './employees.js';
import { ACCRUAL_BASES, employmentsOf } from './employments.rules.js';
import { withNewHireDefaults, type NewHireDefaults } from './new-hires.rules.js';
import { membershipsField, withMembership, withoutMembership, type Membership } from './memberships.rules.js';
import { restoredSchedules, schedulesField, termFields, withChange } from './schedule-changes.rules.js';
import { requireSingleDatesFit, singleDatesField, withSingleDates } from './shift-changes.rules.js';

const names = (most: number) => optional(z.array(externalId).max(most).overwrite(distinct));

export const earlierEmployment = z.strictObject({
  hiredOn: isoDate.nullable().default(null),
  lastWorkingDay: isoDate.nullable(),
  accrual: anyCase(ACCRUAL_BASES).nullable().default(null),
  accrualFrom: isoDate.nullable().default(null),
  leaveYearStart: optional(firstOfMonth),
});

/** A field left out keeps its value, and null clears it. */
export const employeeChange = z.strictObject({
  employeeId: externalId,
  name: optional(externalId),
  team: optional(externalId),
  email: optional(emailAddress).describe('Where mail goes. They can also sign in with it'),
  language: optional(anyCase(LANGUAGES)).describe('Of their mail. By default ko in the region KR, and en elsewhere'),
  aliases: names(20).describe("Other ids, such as an e-mail address or the approval system's user id"),
  leads: names(200).describe('The teams whose employees, balances and plans they may read'),
  hiredOn: optional(isoDate).describe(
    'If it moves back by less than a year, an accrualFrom or a membership that started on it follows, unless given too',
  ),
  lastWorkingDay: optional(isoDate),
  accrual: optional(anyCase(ACCRUAL_BASES)),
  accrualFrom: optional(isoDate),
  leaveYearStart: optional(firstOfMonth).describe(
    'Such as 03-01. It moves the fiscal basis, yearly limits and the `year` of a permit from 1 January',
  ),
  ...termFields,
  workWeekSince: optional(isoDate).describe(
    'The day from which workWeek, rota, worksHolidays, region, fullTimeHours and reducedHours hold. By default today, or the start for someone who has no plans and no accrued permit',
  ),
  schedules: optional(schedulesField).describe('Replaces them all, before the other fields apply. Null keeps them'),
  shifts: optional(singleDatesField).describe('Single dates to set along with the schedule, as in a PUT of shifts'),
  earlierEmployments: optional(z.array(earlierEmployment).max(100)).describe('Replaces them all'),
  policies: optional(membershipsField).describe('The grant policies that they are in. Replaces them all'),
});
export type EmployeeChange = z.output<typeof employeeChange>;

interface Circumstances {
  /** The installation's. */
  region: string;
  today: IsoDate;
  isNew: boolean;
  /** They have a plan or an accrued permit, which an undated change must not rewrite. */
  hasPast: boolean;
  /** By region. */
  newHires: ReadonlyMap<string, NewHireDefaults>;
}

export function requireConsistent(employee: Employee): Employee {
  const { hiredOn, accrual, accrualFrom } = employee;
  employmentsOf(employee).forEach(({ hiredOn, lastWorkingDay }, index, all) => {
    const before = all[index - 1];
    if (hiredOn && lastWorkingDay && lastWorkingDay < hiredOn)
      throw invalidField('lastWorkingDay', {
        code: 'not-before',
        other: 'hiredOn',
        message: `must not be before hiredOn, ${hiredOn}`,
      });
    if (before && !(hiredOn && before.lastWorkingDay && before.lastWorkingDay < hiredOn))
      throw invalidField('hiredOn', {
        code: 'after',
        other: 'lastWorkingDay',
        message: `must be after the earlier employment's last working day, ${before.lastWorkingDay ?? 'which is missing'}`,
      });
  });
  const withAccrual = { code: 'required-with', other: 'accrual' } as const;
  if (accrual && !hiredOn) throw invalidField('hiredOn', withAccrual);
  if (employee.policies.length > 0 && !hiredOn)
    throw invalidField('hiredOn', { code: 'required-with', other: 'policies' });
  if (accrual && !accrualFrom)
    throw invalidField('accrualFrom', {
      ...withAccrual,
      message: 'is required with accrual: it is the first day whose grants Leavebook makes',
    });
  return employee;
}

function changedSchedules(stored: Employee, change: EmployeeChange, { region, today, isNew, hasPast }: Circumstances) {
  const { workWeekSince, hiredOn } = change;
  let schedules = change.schedules ? restoredSchedules(change.schedules, region) : stored.schedules;
  // A new employee was never in the installation's region, and worked no other week before they were hired.
  const isFirst = isNew && !change.schedules;
  if (isFirst) schedules = withChange(schedules, { region: change.region }, null, region);
  if (workWeekSince)
    return withChange(schedules, change, isFirst && workWeekSince <= (hiredOn ?? '') ? null : workWeekSince, region);
  // A change from the start would not show while a later schedule is in force.
  const hasChangedBefore = schedules.some(({ from }) => from !== null && from <= today);
  // Leave is priced by the schedule before a pregnancy, so that one must not be overwritten.
  const beginsPregnancy = !isNew && change.reducedHours === 'pregnancy';
  return withChange(schedules, change, hasPast || hasChangedBefore || beginsPregnancy ? today : null, region);
}

/**
 * Grants that ran from the hire date follow it to an earlier day, or the first would fall due before they start. A year
 * or more is no slip of the day: those years' leave was granted elsewhere.
 */
function withGrantsFromHireDate(changed: Employee, stored: Employee, change: EmployeeChange): Employee {
  const { hiredOn } = changed;
  const was = stored.hiredOn;
  const isSameEmployment = changed.earlierEmployments.length === stored.earlierEmployments.length;
  if (!hiredOn || !was || !isSameEmployment || hiredOn >= was || addMonths(hiredOn, 12) <= was) return changed;
  return {
    ...changed,
    ...(change.accrualFrom === undefined && stored.accrualFrom === was && { accrualFrom: hiredOn }),
    ...(change.policies === undefined && {
      policies: stored.policies.map((each) => (each.from === was ? { ...each, from: hiredOn } : each)),
    }),
  };
}

export function changedEmployee(stored: Employee, change: EmployeeChange, circumstances: Circumstances): Employee {
  const valueOf = <Name extends keyof Employee & keyof EmployeeChange>(name: Name) =>
    change[name] === undefined ? stored[name] : (change[name] as Employee[Name] | null);
  const changed = {
    ...stored,
    name: valueOf('name'),
    team: valueOf('team'),
    email: valueOf('email'),
    language: valueOf('language'),
    aliases: valueOf('aliases') ?? [],
    leads: valueOf('leads') ?? [],
    hiredOn: valueOf('hiredOn'),
    lastWorkingDay: valueOf('lastWorkingDay'),
    accrual: valueOf('accrual'),
    accrualFrom: valueOf('accrualFrom'),
    leaveYearStart: valueOf('leaveYearStart'),
    earlierEmployments: valueOf('earlierEmployments') ?? [],
    policies: valueOf('policies') ?? [],
    schedules: changedSchedules(stored, change, circumstances),
  };
  const { isNew, newHires } = circumstances;
  const employee = requireConsistent(
    isNew ? withNewHireDefaults(changed, change, newHires) : withGrantsFromHireDate(changed, stored, change),
  );
  return requireSingleDatesFit(stored, change.shifts ? withSingleDates(employee, change.shifts) : employee);
}

export function withoutSchedule(stored: Employee, from: IsoDate): Employee {
  const schedules = stored.schedules.filter((schedule) => schedule.from !== from);
  if (schedules.length === stored.schedules.length)
    throw notFound({ why: 'schedule', employeeId: stored.employeeId, from });
  return requireSingleDatesFit(stored, { ...stored, schedules });
}

export const withPolicy = (stored: Employee, membership: Membership): Employee =>
  requireConsistent({ ...stored, policies: withMembership(stored.policies, membership) });

export const withoutPolicy = (stored: Employee, name: string): Employee => ({
  ...stored,
  policies: withoutMembership(stored.policies, name),
});
