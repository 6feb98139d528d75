// The ways in which an import could count a day twice.
import { LEAVE, type LeaveDetails, type LeavePlan } from '../../balances/leave.rules.js';
import { permitEntriesOf } from '../../balances/permit-queries.js';
import { isValidOn, permitKey, type Permit, type Validity } from '../../balances/permit.rules.js';
import type { Clock } from '../../base/clock.js';
import type { Transaction } from '../../base/database/database.js';
import type { IsoDate } from '../../base/dates.js';
import { toUnits } from '../../base/units.js';
import { groupByEmployee, ofEmployees } from '../../people/employees.js';
import { CORE_COLUMNS, IS_LIVE } from '../../plans/plan-queries.js';
import type { Member, YearsGranted } from '../../policies/policy.js';
import { grantRepeating, hasSamePeriod, isUnnamedImport } from '../../policies/same-period.rules.js';
import { BadRow } from '../refusals.rules.js';
import { usedOf, type Order, type PermitRow, type RowGrant } from './permit-rows.rules.js';

const overlap = (a: Validity, b: Validity) =>
  a.leaveType === b.leaveType && a.validFrom <= b.validTo && b.validFrom <= a.validTo;

/** A permit without a name is known by its dates, so a row whose dates were corrected would add a second one. */
export function requireNoneForgotten(grant: Validity, unlisted: Permit[]): void {
  const forgotten = unlisted.find(
    (permit) => permit.imported && permit.origin !== 'carry-over' && overlap(permit, grant),
  );
  if (!forgotten) return;
  const { name, validFrom, validTo } = forgotten;
  throw new BadRow('permit', { code: 'overlapping-permit', permit: name, validFrom, validTo });
}

/** A row without a name is a year's days, and a policy may grant those too. A pair that is stored already stays. */
export function requireNotGranted(
  { value, grant, stored }: Order,
  yearsGranted: YearsGranted,
  holder: Omit<Member, 'state'>,
) {
  const isUnnamed = stored ? isUnnamedImport(stored) : !value.permit;
  const isStored = stored && stored.worth > 0 && hasSamePeriod(stored, grant);
  const repeating = isUnnamed && !isStored && grant.days > 0 && grantRepeating(grant, yearsGranted, holder);
  if (!repeating) return;
  throw new BadRow('days', { code: 'granted-by-accrual', validFrom: repeating.validFrom, validTo: repeating.validTo });
}

/** Why a new permit may hold days that one of the employee's `permits` holds too. */
export function doubtAbout({ value, grant, stored }: Order, permits: Permit[]): Order['doubt'] {
  if (stored) return undefined;
  const others = permits.filter(({ units, leaveType }) => units > 0 && leaveType === grant.leaveType);
  if (others.some((each) => hasSamePeriod(each, grant))) return 'same-period';
  const isWithinGrant = others.some(
    (each) => (each.origin === 'yearly' || each.origin === 'policy') && isValidOn(each, grant.validFrom),
  );
  return isWithinGrant && !value.permit ? 'within-grant' : undefined;
}

/** Whether a permit's imported total stands for that leave. */
const countsAsUsed = (permit: Validity & { usedThrough?: IsoDate | null }, leaveType: string, date: IsoDate) =>
  permit.leaveType === leaveType && isValidOn(permit, date) && date <= (permit.usedThrough ?? '');

/** The live leave that came from a file, by employee. */
export async function importedLeaveOf(tx: Transaction, employeeIds: string[]): Promise<Map<string, LeavePlan[]>> {
  if (employeeIds.length === 0) return new Map();
  // OFFSET 0 keeps one index lookup a plan, in place of a join of all history.
  const plans = await tx.rows<LeavePlan>`
    SELECT ${CORE_COLUMNS} FROM plans
    ${ofEmployees(employeeIds)} AND kind = ${LEAVE} AND ${IS_LIVE} AND EXISTS (
      SELECT FROM plan_history WHERE "planId" = plans.id AND version = 1 AND cause ->> 'imported' = 'true' OFFSET 0
    )`;
  return groupByEmployee(plans);
}

/** An import that kept no `used` stored the days less it. The same row again tells what that import left out. */
export const revealsUsed = ({ days, used }: PermitRow, stored: Permit | undefined) =>
  stored?.imported === true &&
  !stored.usedThrough &&
  used !== undefined &&
  used > 0 &&
  stored.units === toUnits(days) - toUnits(used);

/** By key, the date on which each of these employees' permits was last sized. */
export async function grantDatesOf(tx: Transaction, clock: Clock, employeeIds: string[]) {
  const entries = employeeIds.length > 0 ? await permitEntriesOf(tx, employeeIds) : [];
  const grants = entries.filter(({ kind }) => kind === 'grant');
  return new Map(
    grants.map(({ employeeId, permit, at }) => [permitKey({ employeeId, name: permit }), clock.dayOf(at)]),
  );
}

/** Only leave that the total newly stands for is checked, so that the same file again is never refused. */
export function requireNotPlanned(grant: RowGrant, stored: Permit | undefined, plans: LeavePlan[]): void {
  if ((grant.used ?? usedOf(stored)) === 0) return;
  for (const { details } of plans) {
    const isNewlyCounted = (date: string) =>
      countsAsUsed(grant, details.leaveType, date) &&
      !(stored && usedOf(stored) > 0 && countsAsUsed(stored, details.leaveType, date));
    const day = details.days.find(({ date }) => isNewlyCounted(date));
    if (day)
      throw new BadRow('used', { code: 'used-and-planned', startDate: day.date, usedThrough: grant.usedThrough ?? '' });
  }
}

/** A permit whose `used` stands for a day of that leave. */
export const totalOver = ({ leaveType, days }: LeaveDetails, permits: Permit[]) =>
  permits.find((permit) => usedOf(permit) > 0 && days.some(({ date }) => countsAsUsed(permit, leaveType, date)));

export function requireNotUsed(details: LeaveDetails, permits: Permit[]): void {
  const total = totalOver(details, permits);
  if (total)
    throw new BadRow('startDate', {
      code: 'planned-and-used',
      permit: total.name,
      usedThrough: total.usedThrough ?? '',
    });
}
