// The seam between deriving and one way of granting leave, such as a country's law. app.ts lists the policies.
import { isDeepStrictEqual } from 'node:util';
import type { PermitChange } from '../balances/permit-changes.rules.js';
import type { Permit, Validity } from '../balances/permit.rules.js';
import type { Sql } from '../base/database/sql.js';
import { addMonths, latestOf, type IsoDate } from '../base/dates.js';
import type { Employee } from '../people/employees.js';

export interface Policy {
  /**
   * Those of these employees who have, or may get, a grant of it. Nearly every write leads to this question, so it is
   * one cheap query, and fits into a batch. Whatever can change its answer must call `markDue`.
   */
  membersAmong(sql: Sql, employeeIds: string[]): Promise<{ employeeId: string }[]>;
  /** Reads what else it needs, and writes nothing. */
  derive(sql: Sql, members: Member[]): Promise<Derivation[]>;
  /** Whether it may give a permit that name, so that a person may not. */
  reservesName?(name: string): boolean;
  /** Reads what it takes to tell the years whose days it grants, so that a file may not. */
  readYearsGranted?(sql: Sql): Promise<YearsGranted>;
}

/** A grant of a year's days. */
export interface GrantedYear extends Validity {
  /** If it lapses earlier or later than that. */
  yearEndsOn?: IsoDate;
}

/** Gives those that an employee is granted, now or later. They include all that start by `through`. */
export type YearsGranted = (employee: Employee, through: IsoDate) => GrantedYear[];

/** An employee, as every policy is given them. */
export interface Member {
  employee: Employee;
  /** All of theirs. */
  permits: Permit[];
  state: AccrualState;
  today: IsoDate;
}

/** What one policy makes of one member. */
export interface Derivation {
  employeeId: string;
  /** What must change for its permits to equal what its rules give. None, if they do. */
  changes: PermitChange[];
  /** They follow from what has happened, so they are made even where the caller would refuse an overdraft. */
  allowOverdraft?: true;
  /** Of permits that were derived too early. One that booked leave depends on stays. */
  withdrawals?: PermitChange[];
  /** The day that its first grant beyond the horizon falls due, if one does. */
  nextGrantOn?: IsoDate;
}

export interface AccrualState {
  employeeId: string;
  derivedOn: IsoDate | null;
  /** The day on which their next grant comes within the horizon. Until then the daily loop passes them over. */
  nextDue: IsoDate | null;
  /** The furthest that a caller has asked for. */
  through: IsoDate | null;
  /** The day of the upgrade from the earlier rules. */
  keptThrough: IsoDate | null;
  /** The day on which the accrual was last cleared. What was due by then stays. */
  stoppedOn: IsoDate | null;
}

/** Permits exist this far ahead, so that next year's leave can be booked. */
export const MONTHS_AHEAD = 12;

/** Permits are never deleted, so a mistyped year would leave centuries of them. */
export const MAX_YEARS_AHEAD = 50;

/** The last day whose grants are made now. */
export const horizonOf = ({ today, state }: Member) => latestOf(addMonths(today, MONTHS_AHEAD), state.through);

/** Takes a grant's own days back. Its adjustments stay, so only one that has none may be `withdrawn`. */
export const emptied = (
  { employeeId, name, leaveType, validFrom, validTo }: Permit,
  { withdrawn = false } = {},
): PermitChange => ({
  employeeId,
  name,
  terms: { leaveType, validFrom, validTo, worth: 0, basis: null, kept: false, withdrawn },
});

export const isAlreadySo = (permit: Permit, { terms = permit }: PermitChange) =>
  Object.entries(terms).every(([field, value]) => isDeepStrictEqual(permit[field as keyof Permit], value));
