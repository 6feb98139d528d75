// What year-end does with one employee's leave, and what it leaves alone.
import type { EmployeeLeave } from '../balances/balance.rules.js';
import { carryOverOf, changesOfCarry, type CarryOrder, type Target } from '../balances/carry-over.rules.js';
import { measureOn, type Measure } from '../balances/measure.rules.js';
import type { PermitChange } from '../balances/permit-changes.rules.js';
import { isAccrued, sharesOf } from '../balances/permit.rules.js';
import type { IsoDate } from '../base/dates.js';
import { sumOf } from '../base/lists.js';
import { Problem } from '../base/problem.js';
import type { LeaveTime } from '../base/units.js';
import { leaveTimeOf } from '../calendar/counting.rules.js';
import { scheduleOn } from '../calendar/schedule.rules.js';
import type { Lapsing } from './lapsing.js';
import type { Leftover } from './notices/leftovers.js';
import { bothInTime } from './notices/windows.rules.js';

/** Days that leave a permit. Without `to`, they are paid out or written off. */
export interface Move {
  from: Target;
  to: Target | null;
  /** Negative if carried days go back, from `to` to `from`. */
  worth: LeaveTime;
}

/** What is to be done with one part of an employee's leave. */
export interface Proposal {
  employeeId: string;
  moves: Move[];
  /** Those that make the moves. */
  changes: PermitChange[];
  measure: Measure;
  /** Why some days stay where they are. */
  refusal?: Problem;
}

export function proposeCarry(leave: EmployeeLeave, order: CarryOrder): Proposal | [] {
  const carryOver = carryOverOf(leave, order);
  if (!carryOver) return [];
  const { carries, lastValidDay, leavesOn } = carryOver;
  return {
    employeeId: leave.employee.employeeId,
    moves: carries.map(({ source, target, worth }) => ({ from: source, to: target, worth })),
    changes: carries.flatMap((carry) => changesOfCarry(leave, carry)),
    measure: measureOn(leave.employee, lastValidDay),
    refusal: leavesOn ? new Problem('not-due', { why: 'leaves-first', lastWorkingDay: leavesOn }) : undefined,
  };
}

/** What is to be taken from a leftover, and why the rest is not. */
interface Share {
  worth: LeaveTime;
  refusal?: Problem;
}

/** Null where Korean law does not apply. */
export const noticesInTime = (leftover: Leftover) =>
  scheduleOn(leftover.employee, leftover.validTo).region === 'KR' ? bothInTime(leftover, leftover.notices) : null;

/** The company is freed from paying only for dates that it set and on which no leave was taken. */
export function forfeitedOf(leftover: Leftover): LeaveTime {
  const { notices, plans, accounts, worth } = leftover;
  if (!notices.second || !bothInTime(leftover, notices)) return 0;
  const away = plans.flatMap(({ details }) => details.days);
  const { dates, worth: leftAtNotice } = notices.second.figures;
  const untaken = sumOf(dates, (set) =>
    Math.max(0, set.worth - leaveTimeOf(away.filter(({ date }) => date === set.date))),
  );
  const writtenOff = sumOf(accounts, ({ permit }) => -(permit.adjustments.lapse ?? 0));
  const neverSet = leftAtNotice - leaveTimeOf(dates);
  return Math.max(0, Math.min(untaken - writtenOff, worth - neverSet));
}

/** For a refusal, whose sentence writes an amount from both. */
const amountOf = ({ measure }: Leftover, worth: LeaveTime) => ({
  days: measure.days(worth),
  daysHours: measure.hours(worth),
});

function shareToWriteOff(leftover: Leftover, today: IsoDate, notifiedElsewhere?: boolean | null): Share {
  const { validTo } = leftover;
  if (validTo >= today)
    return {
      worth: 0,
      refusal: new Problem('not-due', { why: 'still-valid', validTo, ...amountOf(leftover, leftover.worth) }),
    };
  const inTime = noticesInTime(leftover);
  const worth = notifiedElsewhere || inTime === null ? leftover.worth : forfeitedOf(leftover);
  const rest = amountOf(leftover, leftover.worth - worth);
  if (rest.days === 0) return { worth: leftover.worth };
  return { worth, refusal: new Problem('not-due', { why: inTime ? 'not-set' : 'no-notices', validTo, ...rest }) };
}

function shareToPayOut(leftover: Lapsing, today: IsoDate): Share {
  const { accounts, validTo, worth, payable } = leftover;
  const amount = amountOf(leftover, worth);
  // A settlement sets what is left on one permit against a debt on another, and those days stay on their permit.
  if (worth > payable) return { worth: 0, refusal: new Problem('not-due', { why: 'in-debt', validTo, ...amount }) };
  // Grants are derived a year ahead, so a span of dates can reach grants that have not been earned.
  const date = accounts.findLast(({ permit }) => isAccrued(permit) && permit.validFrom > today)?.permit.validFrom;
  if (!date) return { worth };
  return { worth: 0, refusal: new Problem('not-due', { why: 'not-earned', validTo, ...amount, date }) };
}

export interface RemovalOrder {
  action: 'write-off' | 'payout';
  notifiedElsewhere?: boolean | null;
  reason?: string | null;
  /** The request names its employees, so leavers are meant too. */
  areNamed: boolean;
}

function shareToRemove(leftover: Lapsing, order: RemovalOrder, today: IsoDate): Share {
  const { leftOn, validTo, worth } = leftover;
  const amount = amountOf(leftover, worth);
  if (leftOn && !order.areNamed)
    return { worth: 0, refusal: new Problem('not-due', { why: 'left', lastWorkingDay: leftOn, validTo, ...amount }) };
  if (order.action === 'payout') return shareToPayOut(leftover, today);
  return shareToWriteOff(leftover, today, order.notifiedElsewhere);
}

/** Paying a leftover out, or writing it off. */
export function proposeRemoval(leftover: Lapsing, order: RemovalOrder, today: IsoDate): Proposal {
  const { employeeId } = leftover.employee;
  const share = shareToRemove(leftover, order, today);
  const shares = sharesOf(share.worth, leftover.accounts, ({ available }) => available);
  const moves = shares.map(([{ permit }, worth]) => ({ from: permit, to: null, worth }));
  const kind = order.action === 'payout' ? 'payout' : 'lapse';
  const changes = moves.map(({ from: { name }, worth }): PermitChange => {
    return { employeeId, name, adjustment: { kind, worth: -worth, reason: order.reason } };
  });
  return { employeeId, moves, changes, measure: leftover.measure, refusal: share.refusal };
}
