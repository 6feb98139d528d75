// The seam between the shared lifecycle and one kind of request, such as leave.
import { z } from 'zod';
import type { Sql } from '../base/database/sql.js';
import { lengthOf, type IsoDate, type Period } from '../base/dates.js';
import { externalId, freeText, optional } from '../base/fields.js';
import type { Employee } from '../calendar/employees.js';
import type { Span } from '../calendar/work-week.rules.js';
import type { PlanCore } from './plan.js';

export const MAX_PLAN_DAYS = 1100;

/** The fields that every kind's input has. */
export const requestFields = {
  employeeId: externalId,
  approvalId: optional(externalId),
  requestApproval: optional(z.boolean()),
  reason: optional(freeText),
};
export type PlanRequest = z.output<z.ZodObject<typeof requestFields>>;

/** A zod refinement for inputs with a `startDate` and an `endDate`. */
export function checkPeriod(period: Period, context: z.RefinementCtx): void {
  const refuse = (message: string) => context.addIssue({ code: 'custom', path: ['endDate'], message });
  if (period.endDate < period.startDate) refuse('must not be before startDate');
  else if (lengthOf(period) > MAX_PLAN_DAYS) refuse(`must keep the plan within ${MAX_PLAN_DAYS} days`);
}

/** A plan about to be judged. */
export interface Case extends Period {
  employee: Employee;
}

/** A kind's rules for one transaction, with what they need already read. They refuse by throwing a Problem. */
export interface Rules<Input = PlanRequest, Details = unknown> {
  /** The dates whose live plans `admit` must see. By default, the plan's own. */
  reach?(of: Case): Period;
  detailsOf(input: Input, employee: Employee): Details;
  /** The details as they would be now, for a plan that comes back to life. */
  refresh?(plan: PlanCore<Details>): Details;
  /** Limits such as a balance. `others` are the employee's live plans of this kind. Overlap is already ruled out. */
  admit?(plan: PlanCore<Details>, others: PlanCore<Details>[], employee: Employee): void;
}

export interface Kind<Input extends PlanRequest = PlanRequest, Details = unknown> {
  /** As in `/v1/leave-plans` and `leave-plan.approved`. */
  name: `${string}-plan`;
  /** Plans of one employee may not share time in the same lane. `all` shares with none. */
  lane: number | 'all';
  input: z.ZodType<Input>;
  /** The schema of what `show` gives. */
  shown: z.ZodObject;
  /** The fields of `show` that a preview gives. */
  previewed: string[];
  periodOf(input: Input): Period;
  open(sql: Sql, cases: Case[]): Promise<Rules<Input, Details>> | Rules<Input, Details>;
  /** Whether a submission with this plan's approvalId, employee and dates asks for the same thing. */
  isRepeat(plan: PlanCore<Details>, input: Input): boolean;
  /** Its own public fields. They go into events, so no free text belongs here. */
  show(plan: PlanCore<Details>): Record<string, unknown>;
  /** The time that it takes, in order, as wall-clock minutes since 1970. It may run one day past `endDate`. */
  booked(plan: PlanCore<Details>): Span[];
  /** Its size as a whole number, kept in each line of its history. */
  amount(plan: PlanCore<Details>): number;
  /** For cancelling some dates only. Gives the same object if nothing changes, and null if nothing would remain. */
  without?(plan: PlanCore<Details>, dates: IsoDate[]): Details | null;
  /** What is wrong in its own books for these employees, given their plans of this kind. */
  audit?(sql: Sql, employeeIds: string[], plans: PlanCore<Details>[]): Promise<string[]>;
}
