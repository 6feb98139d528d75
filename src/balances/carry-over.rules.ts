// Carrying days over from permits that end, and taking them back. The permits that give are sources, and one target receives.
import { addDays, addMonths, FOR_EVER, type IsoDate } from '../base/dates.js';
import { compareText, sumOf } from '../base/lists.js';
import { Problem } from '../base/problem.js';
import { timeOfUnits, toUnits, type LeaveTime } from '../base/units.js';
import { balanceOf, type EmployeeLeave } from './balance.rules.js';
import { allowanceOf, worsening } from './charging.rules.js';
import { dayLengthOn } from './measure.rules.js';
import type { PermitChange, PermitTerms } from './permit-changes.rules.js';
import {
  carriedName,
  employmentOf,
  endsIn,
  isAccrued,
  isAdjusted,
  lastDayBefore,
  type Ending,
  type Permit,
  type PermitRef,
} from './permit.rules.js';

export interface CarryOrder extends Ending {
  leaveType: string;
  maxDays: number;
  months: number;
}

/** It may not be stored yet. */
export type Target = Pick<Permit, 'name' | 'origin' | 'validFrom' | 'validTo'>;

export interface Carry {
  source: Permit;
  target: Target;
  /** A negative one takes days back. */
  worth: LeaveTime;
}

export interface CarryOver {
  carries: Carry[];
  /** Of the source that ends last. The cap is in days of that date's length. */
  lastValidDay: IsoDate;
  /** The last working day, if days stay behind because the employee leaves before the target starts. */
  leavesOn: IsoDate | null;
}

export const targetTaken = ({ employeeId, name }: PermitRef, leaveType: string) =>
  new Problem('permit-in-use', { why: 'other-type', employeeId, permit: name, leaveType });

const carriedFrom = ({ adjustments }: Permit): LeaveTime => Math.max(0, -(adjustments.carry ?? 0));

/** A grant that turned out not to be due stays as an empty permit, whose dates mean nothing. */
const isVoid = (permit: Permit) => isAccrued(permit) && !permit.basis && permit.worth === 0 && !isAdjusted(permit);

const isSource = (permit: Permit) =>
  permit.origin !== 'carry-over' && permit.origin !== 'settlement' && !isVoid(permit) && permit.validTo !== FOR_EVER;

/** The stored permit that holds what the source has given. */
const linkedTo = ({ permits }: EmployeeLeave, { carriedTo, leaveType }: Permit) =>
  permits.find((permit) => permit.name === carriedTo && permit.leaveType === leaveType);

/** It follows the source that ends last. A link comes before a name, because dates may have changed since. */
function targetOf(leave: EmployeeLeave, sources: Permit[], last: Permit, months: number): Target {
  const endingLast = sources.filter(({ validTo }) => validTo === last.validTo);
  const [linked] = endingLast.flatMap((source) => linkedTo(leave, source) ?? []);
  const name = carriedName(last);
  const stored = linked ?? leave.permits.find((permit) => permit.name === name);
  if (stored && stored.leaveType !== last.leaveType) throw targetTaken(stored, last.leaveType);
  const validFrom = addDays(last.validTo, 1);
  return stored ?? { name, origin: 'carry-over', validFrom, validTo: addDays(addMonths(validFrom, months), -1) };
}

/** All that the target holds, wherever it came from, and what earlier runs took from these sources to other permits. */
function countedByCap(leave: EmployeeLeave, sources: Permit[], { name }: Target): LeaveTime {
  const held = leave.permits.find((permit) => permit.name === name)?.adjustments.carry ?? 0;
  const toOthers = sources.filter((source) => (linkedTo(leave, source)?.name ?? name) !== name);
  return Math.max(held + sumOf(toOthers, carriedFrom), sumOf(sources, carriedFrom));
}

const lessOn = (leave: EmployeeLeave, target: Permit, worth: LeaveTime): EmployeeLeave => ({
  ...leave,
  permits: leave.permits.map((each) => (each === target ? { ...each, worth: each.worth - worth } : each)),
});

/** The most of `wanted` that the target can give up: nothing used, and reserved days only where other permits can pay. */
function spareOn(leave: EmployeeLeave, target: Permit, wanted: LeaveTime): LeaveTime {
  const { accounts, loans } = balanceOf(leave, target.leaveType);
  const { available = 0, reserved = 0 } = accounts.find(({ permit }) => permit === target) ?? {};
  const noAdvance = allowanceOf(leave.employee, 0);
  const leavesAllPaid = (worth: LeaveTime) =>
    balanceOf(lessOn(leave, target, worth), target.leaveType).loans.every(
      (after, scenario) => worsening(loans[scenario] ?? [], after, noAdvance) <= 0,
    );
  let least = Math.min(wanted, available);
  let most = Math.min(wanted, available + reserved);
  while (least < most) {
    const middle = Math.ceil((least + most) / 2);
    if (leavesAllPaid(middle)) least = middle;
    else most = middle - 1;
  }
  return least;
}

/**
 * Brings what is carried to the cap, or as near as it can: used days stay carried. A source gives no more than it has
 * left, and nothing if its holder leaves before the target starts. Gives nothing if no permit ends in the span.
 */
export function carryOverOf(leave: EmployeeLeave, order: CarryOrder): CarryOver | undefined {
  const { employee } = leave;
  const accounts = balanceOf(leave, order.leaveType).accounts.toSorted((a, b) =>
    compareText(b.permit.validTo, a.permit.validTo),
  );
  const inSpan = accounts.filter(({ permit }) => endsIn(permit, order) && isSource(permit));
  const sources = inSpan.map(({ permit }) => permit);
  const [last] = sources;
  if (!last) return undefined;
  const target = targetOf(leave, sources, last, order.months);
  const cap = timeOfUnits(toUnits(order.maxDays), dayLengthOn(employee, last.validTo));
  let room = cap - countedByCap(leave, sources, target);

  const carries: Carry[] = [];
  let remaining = leave;
  function takeBack(source: Permit, wanted: LeaveTime) {
    const taken = -sumOf(carries, (carry) => (carry.source === source ? carry.worth : 0));
    const holder = linkedTo(remaining, source);
    const due = Math.min(wanted, carriedFrom(source) - taken);
    const worth = holder && due > 0 ? spareOn(remaining, holder, due) : 0;
    if (!holder || worth <= 0) return;
    remaining = lessOn(remaining, holder, worth);
    room += worth;
    carries.push({ source, target: holder, worth: -worth });
  }
  const counted = accounts.filter(({ permit }) => sources.includes(permit) || permit.carriedTo === target.name);
  for (const { permit, available } of counted) {
    const { validFrom } = linkedTo(leave, permit) ?? target;
    takeBack(permit, lastDayBefore(employee, permit, validFrom) ? Infinity : -available);
  }
  for (const { permit } of counted.toReversed()) takeBack(permit, -room);

  let leavesOn: IsoDate | null = null;
  for (const { permit, available } of inSpan.filter((account) => account.available > 0)) {
    const lastDay = lastDayBefore(employee, permit, target.validFrom);
    leavesOn ??= lastDay;
    const worth = lastDay ? 0 : Math.min(room, available);
    if (worth <= 0) continue;
    room -= worth;
    carries.push({ source: permit, target, worth });
  }
  return { carries, lastValidDay: last.validTo, leavesOn };
}

/** The two sides of one carry. */
export function changesOfCarry({ employee, permits }: EmployeeLeave, { source, target, worth }: Carry): PermitChange[] {
  const { employeeId, leaveType } = source;
  const { name, validFrom, validTo, origin } = target;
  const ownWorth = permits.find((permit) => permit.name === name)?.worth ?? 0;
  const terms: PermitTerms = { leaveType, validFrom, validTo, origin, worth: ownWorth };
  if (worth > 0) {
    // Carried days stay with the employment that they come from.
    const employment = employmentOf(employee, source);
    terms.endedOn = employee.earlierEmployments.includes(employment) ? employment.lastWorkingDay : null;
  }
  const out = { code: worth > 0 ? 'carried-to' : 'carry-taken-back', permit: name } as const;
  const into = { code: worth > 0 ? 'carried-from' : 'carry-taken-back', permit: source.name } as const;
  return [
    { employeeId, name: source.name, adjustment: { kind: 'carry', worth: -worth, carriedTo: name, note: out } },
    { employeeId, name, terms, adjustment: { kind: 'carry', worth, note: into } },
  ];
}
