// A leave plan as it is stored, which is what balances are worked out from.
import type { IsoDate } from '../base/dates.js';
import { DEFAULT_LEAVE_TYPE } from '../base/leave-defaults.js';
import type { CountedDay, Halves, Times } from '../calendar/counting.rules.js';
import type { Terms } from '../calendar/schedule.rules.js';
import type { PlanCore } from '../plans/plan.js';

export const LEAVE = 'leave-plan';
export const ANNUAL = DEFAULT_LEAVE_TYPE;

export interface LeaveDetails extends Times, Halves {
  leaveType: string;
  skipDates: IsoDate[];
  /** Those of `skipDates` that were cancelled after submission. */
  returnedDates?: IsoDate[];
  days: CountedDay[];
  eventDate?: IsoDate;
  /** What it was counted by, if not by the employee's schedules: it was imported so, or is older than they are. */
  countedBy?: Pick<Terms, 'region' | 'workWeek'>;
}

export type LeavePlan = PlanCore<LeaveDetails>;

export const isLeave = <P extends PlanCore>(plan: P): plan is P & LeavePlan => plan.kind === LEAVE;
