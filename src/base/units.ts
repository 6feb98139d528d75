// Three ways to count leave, which are all whole numbers. Each is its own type, so that one cannot be given for another.

/** A literal or a sum has no unit, and may stand for any. */
type Amount<Unit> = number & { readonly unit?: Unit };

/** A day amount in ten-thousandths of a day. Whole numbers add up exactly, where 0.83 does not. */
export type Units = Amount<'ten-thousandths of a day'>;

export const UNITS_A_DAY: Units = 10_000;

export const toUnits = (days: number): Units => Math.round(days * UNITS_A_DAY);

export const toDays = (units: Units) => units / UNITS_A_DAY;

/** A length of time in 420ths of a minute, so that a week's average day is whole. A rota's is rounded, in `cycleOf`. */
export type Ticks = Amount<'420ths of a minute'>;

export const TICKS_A_MINUTE = 420;
export const TICKS_AN_HOUR = 60 * TICKS_A_MINUTE;

/** Leave as time: its units, times the ticks of the day that they are priced at. It needs a bigint column. */
export type LeaveTime = Amount<'units times ticks'>;

export const LEAVE_TIME_AN_HOUR = UNITS_A_DAY * TICKS_AN_HOUR;

export const fromHours = (hours: number): LeaveTime => Math.round(hours * LEAVE_TIME_AN_HOUR);

/** To two decimal places, which hides that a third of a six-hour day is held as 0.3333 days. */
export const toHours = (time: LeaveTime) => Math.round(time / (LEAVE_TIME_AN_HOUR / 100)) / 100;

/** The same time in days of that length. */
export const unitsOf = (time: LeaveTime, day: Ticks): Units => Math.round(time / day);

export const timeOfUnits = (units: Units, day: Ticks): LeaveTime => units * day;
