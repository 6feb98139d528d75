import type { IsoDate } from '../base/dates.js';
import { timeOfUnits, toHours, UNITS_A_DAY } from '../base/units.js';
import { leaveDayOn, type Scheduled } from '../calendar/schedule.rules.js';

/** The hours that a day of leave has in a balance on that date. */
export const dayHoursOn = (worker: Scheduled, date: IsoDate) =>
  toHours(timeOfUnits(UNITS_A_DAY, leaveDayOn(worker, date)));
