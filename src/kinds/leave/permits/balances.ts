import type { Sql } from '../../../base/database/sql.js';
import type { IsoDate } from '../../../base/dates.js';
import { distinct, sumOf } from '../../../base/lists.js';
import { toDays } from '../../../base/units.js';
import type { LeavePlan } from '../plans/leave-plan.rules.js';
import { chargeDays, grantedOf, isValidOn, reachOf, type Account, type Permit } from './balance.rules.js';
import { liveLeaveOf, permitsOf } from './permit-queries.js';

const figuresOf = (accounts: Account[]) => ({
  granted: toDays(sumOf(accounts, ({ permit }) => grantedOf(permit))),
  reserved: toDays(sumOf(accounts, ({ reserved }) => reserved)),
  used: toDays(sumOf(accounts, ({ used }) => used)),
  available: toDays(sumOf(accounts, ({ available }) => available)),
});

function showAccount(account: Account) {
  const { name, validFrom, validTo } = account.permit;
  const charges = Array.from(account.charges, ([planId, units]) => ({ planId, days: toDays(units) }));
  return { name, validFrom, validTo, ...figuresOf([account]), charges };
}

/** One employee's balance for each leave type that has a permit valid on that date. */
export function balancesOn(date: IsoDate, permits: Permit[], livePlans: LeavePlan[]) {
  const leaveTypes = distinct(permits.filter((permit) => isValidOn(permit, date)).map(({ leaveType }) => leaveType));
  return leaveTypes.sort().map((leaveType) => {
    const accounts = chargeDays(leaveType, permits, livePlans).accounts.filter(({ permit }) => isValidOn(permit, date));
    return { leaveType, ...figuresOf(accounts), permits: accounts.map(showAccount) };
  });
}

/** Give it a snapshot, so that permits and plans agree. */
export async function readBalances(sql: Sql, employeeId: string, date: IsoDate) {
  const permits = (await permitsOf(sql, [employeeId])).get(employeeId) ?? [];
  const plans = await liveLeaveOf(sql, [employeeId], reachOf({ startDate: date, endDate: date }, permits));
  return balancesOn(date, permits, plans.get(employeeId) ?? []);
}
