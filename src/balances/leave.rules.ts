// A leave plan and a leave type as they are stored, which is what balances are worked out from.
import type { IsoDate } from '../base/dates.js';
import { Problem } from '../base/problem.js';
import type { CountedDay, CountingMethod, Halves, Times } from '../calendar/counting.rules.js';
import type { Terms } from '../calendar/schedule.rules.js';
import type { PlanCore } from '../plans/plan.js';

export const LEAVE = 'leave-plan';

export interface LeaveDetails extends Times, Halves {
  leaveType: string;
  skipDates: IsoDate[];
  /** Those of `skipDates` that were cancelled after submission. */
  returnedDates?: IsoDate[];
  days: CountedDay[];
  eventDate?: IsoDate;
  /** What it was counted by, if not by the employee's schedules: it was imported so, or is older than they are. */
  countedBy?: Pick<Terms, 'region' | 'workWeek' | 'rota'>;
}

export type LeavePlan = PlanCore<LeaveDetails>;

export const isLeave = <P extends PlanCore>(plan: P): plan is P & LeavePlan => plan.kind === LEAVE;

export const ATTENDANCES = ['attended', 'excluded', 'absent'] as const;
export type Attendance = (typeof ATTENDANCES)[number];

export const LIMIT_SPANS = ['month', 'year', 'event'] as const;

export interface Limit {
  days: number;
  per: (typeof LIMIT_SPANS)[number];
  /** How many plans may share those days. */
  pieces?: number;
  /** For an event: the days around its date within which the leave must lie. */
  window?: { before: number; after: number };
  /** For an event: two dates that are less far apart count as one event. */
  apartDays?: number;
}

export const LEAVE_UNITS = ['day', 'half-day', 'hour'] as const;

/** What the company allows of a type. A rule that is not set is left out. */
export interface TypeRules {
  unit?: (typeof LEAVE_UNITS)[number];
  /** A negative number allows that much backdating. */
  noticeDays?: number;
  /** Days as MM-DD. It spans the new year if `from` is the later. */
  season?: { from: string; to: string };
  regions?: string[];
  selfService?: boolean;
}

export interface LeaveType {
  name: string;
  needsBalance: boolean;
  counts: CountingMethod;
  labels: string[];
  attendance: Attendance;
  /** Oldest first. Each holds for the grants that fell due up to `through`. */
  pastAttendance: { through: IsoDate; attendance: Attendance }[];
  confidential: boolean;
  advanceDays: number;
  /** The highest that `advanceDays` has been, so that lowering it leaves earlier advances valid. */
  mostAdvanceDays: number;
  limits: Limit[];
  rules: TypeRules;
  /** It takes no new plan. */
  retired: boolean;
}

/** What a confidential type is called to those who may not know it. */
export const CONFIDENTIAL = 'Confidential';

export const newLeaveType = (name: string, needsBalance: boolean): LeaveType => ({
  name,
  needsBalance,
  counts: 'working-days',
  labels: [],
  attendance: 'attended',
  pastAttendance: [],
  confidential: false,
  advanceDays: 0,
  mostAdvanceDays: 0,
  limits: [],
  rules: {},
  retired: false,
});

/** By its name or one of its labels, in any letter case. */
export function findLeaveType(types: LeaveType[], given: string): LeaveType | undefined {
  const isGiven = (word: string) => word.toLowerCase() === given.toLowerCase();
  return (
    types.find(({ name }) => name === given) ?? types.find(({ name, labels }) => isGiven(name) || labels.some(isGiven))
  );
}

export function leaveTypeNamed(types: LeaveType[], given: string): LeaveType {
  const type = findLeaveType(types, given);
  if (type) return type;
  const known = types.map(({ name }) => name);
  throw new Problem('unknown-leave-type', { leaveType: given, known });
}

/** How the type's days count towards a grant that falls due on `dueOn`. */
export const attendanceFor = (type: LeaveType, dueOn: IsoDate): Attendance =>
  type.pastAttendance.find(({ through }) => dueOn <= through)?.attendance ?? type.attendance;

/** The type's history once its attendance is changed `today`: grants that are due keep what they had. */
export function pastAttendanceAfterChange({ pastAttendance, attendance }: LeaveType, today: IsoDate) {
  const isKept = pastAttendance.some(({ through }) => today <= through);
  return isKept ? pastAttendance : [...pastAttendance, { through: today, attendance }];
}
