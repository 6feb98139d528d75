// The single dates on which someone works other shifts than their schedule gives.
import { monthOf, type IsoDate } from '../base/dates.js';
import { compareText } from '../base/lists.js';

/** A date's shifts, or none if it is free. Null gives it back to the schedule. */
export type SingleDates = Record<IsoDate, string[] | null>;

/**
 * By month, and then by shifts, the days that have them as the bits of a number: `{ "2027-03": { "22:00-06:00": 6 } }` is
 * nights on 2 and 3 March. Every submission reads it with the employee's row, and this way a year takes about a kilobyte.
 */
export type Roster = Record<string, Record<string, number>>;

const bitOf = (date: IsoDate) => 1 << (Number(date.slice(8)) - 1);

export function rosteredOn(roster: Roster | null | undefined, date: IsoDate): string[] | null {
  const month = roster?.[monthOf(date)];
  const found = month && Object.entries(month).find(([, days]) => days & bitOf(date));
  return found ? found[0].split(' ').filter(Boolean) : null;
}

const DAYS = Array.from({ length: 31 }, (_, index) => String(index + 1).padStart(2, '0'));

/** In order. */
export function datesOfRoster(roster: Roster | null | undefined): IsoDate[] {
  return Object.entries(roster ?? {})
    .sort(([a], [b]) => compareText(a, b))
    .flatMap(([month, byShifts]) => {
      const days = Object.values(byShifts).reduce((all, some) => all | some, 0);
      return DAYS.map((day) => `${month}-${day}`).filter((date) => days & bitOf(date));
    });
}

/** Null if no date is left. */
export function rosterWith(roster: Roster | null | undefined, dates: SingleDates): Roster | null {
  const months = new Map(Object.entries(roster ?? {}));
  for (const [date, shifts] of Object.entries(dates)) {
    const others = Object.entries(months.get(monthOf(date)) ?? {})
      .map(([key, days]) => [key, days & ~bitOf(date)] as const)
      .filter(([, days]) => days !== 0);
    const month = Object.fromEntries(others);
    if (shifts) month[shifts.join(' ')] = (month[shifts.join(' ')] ?? 0) | bitOf(date);
    if (shifts || others.length > 0) months.set(monthOf(date), month);
    else months.delete(monthOf(date));
  }
  return months.size > 0 ? Object.fromEntries(months) : null;
}

/** In order. */
export function datesThatDiffer(a: Roster | null | undefined, b: Roster | null | undefined): IsoDate[] {
  if (a === b) return [];
  // A month that `rosterWith` has not touched is still the same object.
  const months = Object.keys({ ...a, ...b }).filter((month) => a?.[month] !== b?.[month]);
  return months
    .sort()
    .flatMap((month) => DAYS.map((day) => `${month}-${day}`))
    .filter((date) => rosteredOn(a, date)?.join() !== rosteredOn(b, date)?.join());
}
