// A year's days come either from a file or from a policy. With both, the employee would get them twice.
import type { Permit, Validity } from '../balances/permit.rules.js';
import { addMonths, latestOf, type IsoDate } from '../base/dates.js';
import { leaveYearAround, partsOfDefaultName, type LeaveYearStart } from '../base/leave-defaults.js';
import { Problem } from '../base/problem.js';
import type { Employee } from '../people/employees.js';
import type { GrantedYear, Member, YearsGranted } from './policy.js';

export const hasSamePeriod = (a: Validity, b: Validity) =>
  a.leaveType === b.leaveType && a.validFrom === b.validFrom && a.validTo === b.validTo;

/** It keeps its default name when its dates are corrected. */
export const isUnnamedImport = ({ imported, name, leaveType }: Pick<Permit, 'imported' | 'name' | 'leaveType'>) =>
  imported && partsOfDefaultName(name)?.leaveType === leaveType;

/**
 * Whether an imported permit without a name holds the days of that grant. What is left of the year before does not: it
 * starts in that year, or else starts with the grant and lapses early.
 */
export function holdsDaysOf(
  grant: GrantedYear,
  imported: Validity,
  today: IsoDate,
  yearStart: LeaveYearStart,
): boolean {
  if (imported.leaveType !== grant.leaveType) return false;
  if (hasSamePeriod(grant, imported)) return true;
  const { yearEndsOn = grant.validTo } = grant;
  // Such as summer leave, which comes on top of the year's days.
  if (grant.validTo < yearEndsOn) return false;
  // Such as a balance that is valid from the go-live date.
  if (imported.validFrom > grant.validFrom) return imported.validFrom <= yearEndsOn;
  const coversMost = imported.validTo >= addMonths(grant.validFrom, 6);
  // A company with a leave year of its own may still have kept its sheet by calendar year.
  const years = [yearStart, null].map((start) => leaveYearAround(grant.validFrom, start));
  return years.some(({ startDate, endDate }) => {
    if (imported.validFrom < startDate || imported.validTo < endDate) return false;
    // A sheet for the year counts whatever has fallen due in it so far.
    return coversMost || (imported.validTo === endDate && grant.validFrom <= today);
  });
}

/** The grant that gives the same days. One counts even if it is not made yet, because making it is never refused. */
export function grantRepeating(
  imported: Validity,
  yearsGranted: YearsGranted,
  { employee, permits, today }: Omit<Member, 'state'>,
): Validity | undefined {
  const made = permits.filter(
    ({ origin, worth, endedOn }) => origin === 'yearly' && worth > 0 && (!endedOn || endedOn >= imported.validFrom),
  );
  const { leaveYearStart } = employee;
  const through = latestOf(
    ...[leaveYearStart, null].map((start) => leaveYearAround(imported.validFrom, start).endDate),
  );
  const foreseen = yearsGranted(employee, through);
  return [...made, ...foreseen].find((grant) => holdsDaysOf(grant, imported, today, leaveYearStart));
}

/** Only a pair that the change makes is refused, so one that is stored already holds up nothing. */
export function refusalForImported(
  yearsGranted: YearsGranted,
  { before, after }: { before: Employee; after: Employee },
  permits: Permit[],
  today: IsoDate,
): Problem | undefined {
  for (const permit of permits.filter((each) => isUnnamedImport(each) && each.worth > 0 && !each.endedOn)) {
    const grant = grantRepeating(permit, yearsGranted, { employee: after, permits: [], today });
    if (!grant || grantRepeating(permit, yearsGranted, { employee: before, permits, today })) continue;
    const { validFrom, validTo } = grant;
    return new Problem('permit-in-use', { why: 'same-period', permit: permit.name, validFrom, validTo });
  }
  return undefined;
}
