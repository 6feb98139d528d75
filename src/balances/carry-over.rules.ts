// What a carry-over moves for one employee.
import { addDays, addMonths, type IsoDate } from '../base/dates.js';
import { sumOf } from '../base/lists.js';
import { Problem } from '../base/problem.js';
import { timeOfUnits, toUnits, type LeaveTime } from '../base/units.js';
import { employmentOn } from '../people/employments.rules.js';
import { balanceOf, type EmployeeLeave } from './balance.rules.js';
import { allowanceOf, worsening } from './charging.rules.js';
import { measureOn } from './measure.rules.js';
import type { PermitChange, PermitTerms } from './permit-changes.rules.js';
import type { Permit, Validity } from './permit.rules.js';

export interface CarryOrder {
  leaveType: string;
  endedFrom: IsoDate;
  endedTo: IsoDate;
  maxDays: number;
  months: number;
}

/** A negative one takes days back. */
export interface Move {
  source: Permit;
  worth: LeaveTime;
}

/** What a permit is called that is made for the days of this one. */
export const carriedName = ({ leaveType, validTo }: Validity) => `carried-${leaveType}-${validTo}`;

const carriedFrom = ({ adjustments }: Permit): LeaveTime => Math.max(0, -(adjustments.carry ?? 0));

export function targetTaken(target: Pick<Permit, 'employeeId' | 'name' | 'leaveType'>, leaveType: string): Problem {
  return new Problem('permit-in-use', {
    why: 'other-type',
    employeeId: target.employeeId,
    permit: target.name,
    leaveType,
  });
}

function leavesBeforeTarget({ employee }: EmployeeLeave, { endedOn, validTo }: Permit): boolean {
  const { lastWorkingDay } = employmentOn(employee, endedOn ?? validTo);
  return lastWorkingDay !== null && lastWorkingDay <= validTo;
}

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

const lessOn = (leave: EmployeeLeave, target: Permit, worth: LeaveTime): EmployeeLeave => ({
  ...leave,
  permits: leave.permits.map((each) => (each === target ? { ...each, worth: each.worth - worth } : each)),
});

/**
 * Brings what is carried from the permits that end in the span to the cap, or as near as it can: used days stay
 * carried. Nothing is due from a leaver's permit, and no more from any permit than it grants.
 */
export function movesOf(leave: EmployeeLeave, { leaveType, endedFrom, endedTo, maxDays }: CarryOrder): Move[] {
  const { accounts } = balanceOf(leave, leaveType);
  const sources = accounts.filter(
    ({ permit }) => permit.validTo >= endedFrom && permit.validTo <= endedTo && permit.origin !== 'carry-over',
  );
  const lastDay = sources.at(-1)?.permit.validTo;
  if (!lastDay) return [];
  const cap = timeOfUnits(toUnits(maxDays), measureOn(leave.employee, lastDay).dayLength);
  let room = cap - sumOf(sources, ({ permit }) => carriedFrom(permit));

  const moves: Move[] = [];
  let remaining = leave;
  function takeBack(source: Permit, wanted: LeaveTime) {
    const taken = -sumOf(moves, (move) => (move.source === source ? move.worth : 0));
    const target = remaining.permits.find((each) => each.name === source.carriedTo && each.leaveType === leaveType);
    const due = Math.min(wanted, carriedFrom(source) - taken);
    const worth = target && due > 0 ? spareOn(remaining, target, due) : 0;
    if (!target || worth <= 0) return;
    remaining = lessOn(remaining, target, worth);
    room += worth;
    moves.push({ source, worth: -worth });
  }
  for (const { permit, available } of sources)
    takeBack(permit, leavesBeforeTarget(leave, permit) ? Infinity : -available);
  for (const { permit } of sources.toReversed()) takeBack(permit, -room);
  for (const { permit, available } of sources) {
    const worth = leavesBeforeTarget(leave, permit) ? 0 : Math.min(room, available);
    if (worth <= 0) continue;
    room -= worth;
    moves.push({ source: permit, worth });
  }
  return moves;
}

export function changesFor(
  { employee, permits }: EmployeeLeave,
  { source, worth }: Move,
  months: number,
): PermitChange[] {
  const { employeeId, name, leaveType } = source;
  const target = source.carriedTo ?? carriedName(source);
  const validFrom = addDays(source.validTo, 1);
  const stored = permits.find((permit) => permit.name === target);
  if (stored && stored.leaveType !== leaveType) throw targetTaken(stored, leaveType);
  const validTo = addDays(addMonths(validFrom, months), -1);
  // Carried days stay with the employment that they come from.
  const employment = employmentOn(employee, source.endedOn ?? source.validTo);
  const endedOn = employee.earlierEmployments.includes(employment) ? employment.lastWorkingDay : null;
  const terms: PermitTerms = stored
    ? { leaveType, validFrom: stored.validFrom, validTo: stored.validTo, worth: stored.worth }
    : { leaveType, validFrom, validTo, units: 0, origin: 'carry-over' };
  if (worth > 0) terms.endedOn = endedOn;
  const out = worth > 0 ? 'carried-to' : 'carry-taken-back';
  const into = worth > 0 ? 'carried-from' : 'carry-taken-back';
  return [
    {
      employeeId,
      name,
      adjustment: { kind: 'carry', worth: -worth, carriedTo: target, note: { code: out, permit: target } },
    },
    { employeeId, name: target, terms, adjustment: { kind: 'carry', worth, note: { code: into, permit: name } } },
  ];
}
