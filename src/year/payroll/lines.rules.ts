// What payroll is still to be told: the approved days, less those that it has been given.
import { compareText, groupBy, sumOf } from '../../base/lists.js';
import { toHours, type Units } from '../../base/units.js';
import { leaveTimeOf, totalOf } from '../../calendar/counting.rules.js';
import type { LeaveDay } from './absences.js';

export interface Line extends LeaveDay {
  /** `worth` as payroll is told it, to two decimal places. */
  hours: number;
}

const inHundredths = (hours: number) => Math.round(hours * 100) / 100;

/** It takes back days, hours or both. */
export const isNegative = ({ units, hours }: Pick<Line, 'units' | 'hours'>) => units < 0 || hours < 0;

/** One for each employee, date and type, in that order within an employee. */
export function sumsByDate(days: LeaveDay[]): LeaveDay[] {
  const byDate = groupBy(days, ({ employeeId, date, leaveType }) => `${employeeId}\n${date}\n${leaveType}`);
  return [...byDate]
    .sort(([a], [b]) => compareText(a, b))
    .map(([, same]) => ({ ...(same[0] as LeaveDay), units: totalOf(same), worth: leaveTimeOf(same) }));
}

const accountOf = ({ employeeId, leaveType }: LeaveDay) => `${employeeId}\n${leaveType}`;

/**
 * A line for each date that differs. It is the running total of an employee's type that is rounded, and not each line, so
 * that three days of 7 hours 20 minutes add up to 22 hours.
 */
export function linesDue(approved: LeaveDay[], given: LeaveDay[]): Line[] {
  const takenBack = given.map((day) => ({ ...day, units: -day.units, worth: -day.worth }));
  const differences = sumsByDate([...approved, ...takenBack]).filter(({ units, worth }) => units !== 0 || worth !== 0);
  const totals = new Map(Array.from(groupBy(given, accountOf), ([account, days]) => [account, leaveTimeOf(days)]));
  return differences.map((day) => {
    const before = totals.get(accountOf(day)) ?? 0;
    totals.set(accountOf(day), before + day.worth);
    return { ...day, hours: inHundredths(toHours(before + day.worth) - toHours(before)) };
  });
}

/** What a run has of one type. */
export interface Total {
  leaveType: string;
  lines: number;
  negativeLines: number;
  units: Units;
  hours: number;
}

/** In the order of the types. */
export function totalsWith(totals: Total[], lines: Line[]): Total[] {
  const parts = [...totals, ...lines.map((line) => ({ ...line, lines: 1, negativeLines: Number(isNegative(line)) }))];
  return Array.from(
    groupBy(parts, ({ leaveType }) => leaveType),
    ([leaveType, own]) => ({
      leaveType,
      lines: sumOf(own, (part) => part.lines),
      negativeLines: sumOf(own, (part) => part.negativeLines),
      units: totalOf(own),
      hours: inHundredths(sumOf(own, (part) => part.hours)),
    }),
  ).sort((a, b) => compareText(a.leaveType, b.leaveType));
}
