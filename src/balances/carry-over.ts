// Carrying days over from permits that have ended, and taking them back.
import type { Transaction } from '../base/database/database.js';
import type { Sql } from '../base/database/sql.js';
import { addDays, addMonths, type IsoDate } from '../base/dates.js';
import { sumOf } from '../base/lists.js';
import { Problem } from '../base/problem.js';
import type { Cause } from '../base/sentences/history.js';
import { timeOfUnits, toUnits, type LeaveTime } from '../base/units.js';
import type { Context } from '../context.js';
import { idsOf } from '../people/employees.js';
import { employmentOn } from '../people/employments.rules.js';
import { lock } from '../plans/locks.js';
import { balanceOf, type EmployeeLeave } from './balance.rules.js';
import { readEmployeeLeave } from './balances.js';
import { allowanceOf, worsening } from './charging.rules.js';
import { measureOn } from './measure.rules.js';
import { changeAllPermits } from './permit-changes.js';
import type { PermitChange, PermitTerms } from './permit-changes.rules.js';
import { carriedName, type Permit, type PermitRef } from './permit.rules.js';

export interface CarryOrder {
  leaveType: string;
  endedFrom: IsoDate;
  endedTo: IsoDate;
  maxDays: number;
  months: number;
}

/** A negative one takes days back. */
interface Move {
  source: Permit;
  worth: LeaveTime;
}

const carriedFrom = ({ adjustments }: Permit): LeaveTime => Math.max(0, -(adjustments.carry ?? 0));

const targetTaken = ({ employeeId, name }: PermitRef, leaveType: string) =>
  new Problem('permit-in-use', { why: 'other-type', employeeId, permit: name, leaveType });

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
function movesOf(leave: EmployeeLeave, { leaveType, endedFrom, endedTo, maxDays }: CarryOrder): Move[] {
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

function changesFor({ employee, permits }: EmployeeLeave, { source, worth }: Move, months: number): PermitChange[] {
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
  const out = { code: worth > 0 ? 'carried-to' : 'carry-taken-back', permit: target } as const;
  const into = { code: worth > 0 ? 'carried-from' : 'carry-taken-back', permit: name } as const;
  return [
    { employeeId, name, adjustment: { kind: 'carry', worth: -worth, carriedTo: target, note: out } },
    { employeeId, name: target, terms, adjustment: { kind: 'carry', worth, note: into } },
  ];
}

/** Gives what it has moved for each of these employees: a negative amount was taken back. The order has the type's own name. */
export async function carryOverFor(
  tx: Transaction,
  context: Context,
  order: CarryOrder,
  employeeIds: string[],
  cause: Cause,
) {
  await lock(tx, { employees: employeeIds });
  const { perEmployee } = await readEmployeeLeave(tx, employeeIds);
  const moving = perEmployee
    .map((leave) => ({ leave, moves: movesOf(leave, order) }))
    .filter(({ moves }) => moves.length > 0);
  const changes = moving.flatMap(({ leave, moves }) => moves.flatMap((move) => changesFor(leave, move, order.months)));
  await changeAllPermits(tx, context, changes, cause);
  return moving.map(({ leave: { employee }, moves }) => {
    const { days, hours } = measureOn(employee, moves.at(-1)?.source.validTo ?? order.endedTo);
    const moved = sumOf(moves, ({ worth }) => worth);
    return { employeeId: employee.employeeId, days: days(moved), hours: hours(moved) };
  });
}

/** Those with a permit that ends in the span. It refuses beforehand what a step would refuse, so that no run stops half way. */
export async function employeesToCarry(sql: Sql, { leaveType, endedFrom, endedTo }: CarryOrder): Promise<string[]> {
  const rows = await sql.rows<{ employeeId: string; name: string; leaveType: string | null }>`
    SELECT DISTINCT source."employeeId", target.name, target."leaveType" FROM permits source
    LEFT JOIN permits target ON target."employeeId" = source."employeeId" AND target."leaveType" <> source."leaveType"
      AND target.name = coalesce(source."carriedTo", concat('carried-', source."leaveType", '-', to_char(source."validTo", 'YYYY-MM-DD')))
    WHERE source."leaveType" = ${leaveType} AND source."validTo" BETWEEN ${endedFrom}::date AND ${endedTo}::date ORDER BY 1`;
  for (const row of rows) if (row.leaveType) throw targetTaken(row, leaveType);
  return idsOf(rows);
}
