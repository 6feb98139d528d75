// The seam between the shared lifecycle and one kind of request, such as leave.
import { z } from 'zod';
import type { Clock } from '../base/clock.js';
import type { Sql } from '../base/database/sql.js';
import { lengthOf, type IsoDate, type Period } from '../base/dates.js';
import { externalId, freeText, isoDate, optional, refuserIn } from '../base/fields.js';
import type { Cause } from '../base/sentences/history.js';
import type { ProblemCode } from '../base/sentences/problem-codes.js';
import type { HolidayOverride } from '../calendar/holidays.js';
import type { Span } from '../calendar/work-week.rules.js';
import type { Employee } from '../people/employees.js';
import type { PlanCore } from './plan.js';

export const MAX_PLAN_DAYS = 1100;

/** The fields that every kind's input has. */
export const documentFields = {
  approvalId: optional(externalId),
  requestApproval: optional(z.boolean()),
  reason: optional(freeText),
};
export const requestFields = { employeeId: externalId, ...documentFields };

/** One that names no employee is for the employee of its target. */
export type PlanRequest = z.output<z.ZodObject<typeof documentFields>> & {
  employeeId?: string;
  override?: boolean | null;
};

/** Unlike other fields, a blank one is refused: read as null, it would cancel the whole plan. */
export const datesToCancel = z
  .array(isoDate, 'must be a list of dates; leave it out to cancel the whole plan')
  .min(1, 'must name a date; leave it out to cancel the whole plan')
  .max(MAX_PLAN_DAYS)
  .nullish();

/** A zod refinement for inputs with a `startDate` and an `endDate`. */
export function checkPeriod(period: Period, context: z.RefinementCtx): void {
  const refuse = refuserIn(context);
  if (period.endDate < period.startDate) refuse('endDate', { code: 'not-before', other: 'startDate' });
  else if (lengthOf(period) > MAX_PLAN_DAYS)
    refuse('endDate', {
      code: 'too-big',
      why: 'plan-length',
      limit: MAX_PLAN_DAYS,
    });
}

/** A caller whom the company's rules bind. Documents, imports, company days, notices and overrides have none. */
export type Requester = 'employee' | 'staff';

/** A plan that is about to be checked. */
export interface ProposedPlan extends Period {
  employee: Employee;
  /** Its input, or the details of a stored plan that is checked again. */
  asked?: unknown;
  requester?: Requester;
}

/** What `checkNew` knows beside the plan. */
export interface NewPlanFacts {
  employee: Employee;
  target?: PlanCore;
  requester?: Requester;
  clock: Clock;
  /** Like `OtherPlans`, for the employee's whole team. It is complete only where `countsTeam` says so. */
  teamPlansIn: OtherPlans;
}

/** The employee's other live plans, of any kind, that touch a period within `periodToRead`. */
export type OtherPlans = (period: Period) => PlanCore[];

/** The dates are in order. */
export interface ChangedHolidays {
  region: string;
  dates: IsoDate[];
}

/** What has changed in an employee's working time: their schedules, or else only `holidays`. */
export interface WorkingTimeChange {
  periods: Period[];
  holidays?: ChangedHolidays;
}

export interface NewCount<Details = unknown> {
  details: Details;
  /** Those whose count has changed. */
  dates: IsoDate[];
  /** It must pass `check` again. */
  takesMore?: boolean;
}

/** A kind's rules for one transaction, with what they need already read. They refuse by throwing a Problem. */
export interface Rules<Input = PlanRequest, Details = unknown> {
  /** The dates whose live plans `check` must see. By default, the plan's own. */
  periodToRead?(of: ProposedPlan): Period;
  /** Whether `checkNew` counts the live plans of the employee's team, which is then locked. */
  countsTeam?(of: ProposedPlan): boolean;
  /** What an input means that a person wrote in the approval system, where no form of ours guides them. */
  interpret?(written: Input, employee: Employee): Input;
  detailsOf(input: Input, employee: Employee): Details;
  /** Whether an input with this plan's employee and dates asks for the same thing. */
  isRepeat(plan: PlanCore<Details>, input: Input, employee: Employee): boolean;
  /** The details as they would be now, for a plan that comes back to life. */
  refresh?(plan: PlanCore<Details>, employee: Employee): Details;
  /** For a plan on or next to the changed dates. Nothing if it counts the same. */
  recount?(plan: PlanCore<Details>, employee: Employee, change: WorkingTimeChange): NewCount<Details> | undefined;
  /** What a new plan must meet, and a stored one need not: the company's rules. Overlap is already ruled out. */
  checkNew?(plan: PlanCore<Details>, facts: NewPlanFacts): void;
  /** Limits such as a balance, which must hold however the waiting changes end. Overlap is already ruled out. */
  check?(plan: PlanCore<Details>, othersIn: OtherPlans, employee: Employee, beforeRecount?: PlanCore<Details>): void;
  /** The same without the balance. */
  checkLimits?(plan: PlanCore<Details>, othersIn: OtherPlans, employee: Employee): void;
}

/** What an approved second request does to its target. */
export type Effect = { do: 'give-way'; to: string } | { do: 'cancel'; dates: IsoDate[] | null };

/** For a kind whose plans can ask to replace or cancel an Approved plan. */
interface Targeting<Details> {
  /** The field of the input, and of the plan as shown, that has the target's id. */
  field: string;
  /** The kind of its targets, unless any will do. */
  kind?: string;
  effectOf(plan: PlanCore<Details>): Effect;
  cause: Cause['code'];
}

export type Shown = Record<string, unknown>;

export interface Kind<Input extends PlanRequest = PlanRequest, Details = unknown> {
  /** As in `/v1/leave-plans` and `leave-plan.approved`. */
  name: string;
  /** Plans of one employee may not share time in the same lane. `all` shares with none, and `none` takes no time. */
  lane: number | 'all' | 'none';
  input: z.ZodType<Input>;
  /** What its own rules refuse with, for the API documents. */
  refusals: ProblemCode[];
  /** The schema of what `show` gives. */
  shown: z.ZodObject;
  /** The fields of `show` that a preview gives. */
  previewed: string[];
  /** A kind without it has the dates of its target. */
  periodOf?(input: Input): Period;
  /**
   * It is called within a batch, so it must ask for all that it reads before its first await.
   * It counts `unsavedHolidays` as if they were stored.
   */
  readRules(
    batch: Sql,
    proposed: ProposedPlan[],
    unsavedHolidays?: HolidayOverride[],
  ): Promise<Rules<Input, Details>> | Rules<Input, Details>;
  /** Its own public fields. They go into events, so no free text belongs here. */
  show(plan: PlanCore<Details>): Shown;
  /** Fields for those who may see the plan's reason. */
  private?: { shown: z.ZodObject; show(plan: PlanCore<Details>): Shown };
  /** The time that it takes, in order, as wall-clock minutes since 1970. It may run one day past `endDate`. */
  booked(plan: PlanCore<Details>): Span[];
  /** Its size as a whole number, kept in each line of its history. */
  amount(plan: PlanCore<Details>): number;
  /** For cancelling some dates only. Gives the same object if nothing changes, and null if nothing would remain. */
  without?(plan: PlanCore<Details>, dates: IsoDate[]): Details | null;
  /** Whether `without` has taken dates from it. */
  isPartlyCancelled?(plan: PlanCore<Details>): boolean;
  targeting?: Targeting<Details>;
  /** Its approval cannot be undone. */
  isFinal?: boolean;
}

/** All that pure rules need of the context. */
export interface HasKinds {
  kinds: Kind[];
}

export function kindOf({ kinds }: HasKinds, plan: { kind: string }): Kind {
  const kind = kinds.find(({ name }) => name === plan.kind);
  if (!kind) throw new Error(`The kind ${plan.kind} is not registered`);
  return kind;
}
