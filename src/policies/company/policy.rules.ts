// What a company's policy is, and what a PUT makes of a stored one.
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { SHARES } from '../../balances/permit.rules.js';
import { addDays, type IsoDate } from '../../base/dates.js';
import { advice, anyCase, days, externalId, fault, isoDate, optional, refuserIn } from '../../base/fields.js';

export const MAX_STEP_MONTHS = 600;
const MAX_STEPS = 60;
const MAX_DAYS_A_PERIOD = 366;

export const SIZINGS = ['whole', ...SHARES] as const;
export type Sizing = (typeof SIZINGS)[number];

export const GRANT_TIMES = ['start', 'end'] as const;

/** It has either `days` or `hours`. */
export interface Step {
  afterMonths: number;
  days?: number;
  hours?: number;
  once?: boolean;
  cap?: number;
}

/** The part of a policy that is fixed while it has members. */
export interface Timing {
  leaveType: string;
  every: { months: number } | { weeks: number };
  anchor: IsoDate | null;
  grantAt: (typeof GRANT_TIMES)[number];
}

const TIMING_FIELDS = ['leaveType', 'every', 'anchor', 'grantAt'] as const;

export interface Version {
  /** It gives the grants that are due from this day until the next version's. Null in the first. */
  since: IsoDate | null;
  steps: Step[];
  joining: Sizing;
  leaving: Sizing;
  byWorkingDays: boolean;
  roundUpTo: number | null;
  validMonths: number | null;
}

export interface CompanyPolicy extends Timing {
  name: string;
  /** In order, and at least one. */
  versions: Version[];
}

export const latestVersionOf = ({ versions }: CompanyPolicy) => versions.at(-1) as Version;

const orDefault = <Field extends z.ZodType>(field: Field, value: z.output<Field>) =>
  optional(field).transform((given) => given ?? value);

const stepInput = z
  .strictObject({
    afterMonths: z.int().min(0).max(MAX_STEP_MONTHS).describe('Since `hiredOn`'),
    days: optional(days.max(MAX_DAYS_A_PERIOD)).describe('What a period earns'),
    hours: optional(days.max(8 * MAX_DAYS_A_PERIOD)).describe('In place of `days`'),
    once: optional(z.boolean()).describe('Only the first period in this step earns'),
    cap: optional(days).describe("A grant is cut so that the type's permits hold no more days than this"),
  })
  .superRefine(({ days, hours }, context) => {
    const refuse = refuserIn(context);
    if (days == null && hours == null) refuse('days', { code: 'required', message: 'is required, or else hours' });
    if (days != null && hours != null) refuse('hours', { code: 'not-with', other: 'days' });
  })
  .transform(({ afterMonths, days, hours, once, cap }): Step => ({
    afterMonths,
    ...(days == null ? { hours: hours ?? 0 } : { days }),
    ...(once && { once }),
    ...(cap != null && { cap }),
  }));

const stepsInput = z
  .array(stepInput)
  .min(1)
  .max(MAX_STEPS)
  .refine(
    (steps) => new Set(steps.map(({ afterMonths }) => afterMonths)).size === steps.length,
    fault({ code: 'repeats', other: 'afterMonths' }),
  )
  .overwrite((steps) => steps.toSorted((a, b) => a.afterMonths - b.afterMonths));

export const everySchema = z.union(
  [z.strictObject({ months: z.int().min(1).max(12) }), z.strictObject({ weeks: z.int().min(1).max(4) })],
  {
    error: advice({
      code: 'malformed',
      why: 'period',
      message: 'must be { "months": 1 to 12 } or { "weeks": 1 to 4 }',
    }),
  },
);

export const policyInput = z
  .strictObject({
    leaveType: externalId.describe('A type that needs a balance'),
    steps: stepsInput.describe("An employee's start is the day on which they reach the first"),
    every: orDefault(everySchema, { months: 12 }).describe("A period's length. By default, 12 months"),
    anchor: orDefault(isoDate.nullable(), null).describe('Any date on which a period begins. By default, the start'),
    grantAt: orDefault(anyCase(GRANT_TIMES), 'start').describe(
      "`start` is the period's first day and the default, and `end` the day after its last",
    ),
    joining: orDefault(anyCase(SIZINGS), 'whole').describe('How a period is sized that the start cuts'),
    leaving: orDefault(anyCase(SIZINGS), 'whole').describe('How a period is sized that the last working day cuts'),
    byWorkingDays: orDefault(z.boolean(), false).describe('Multiply by the working days a week, over 5'),
    roundUpTo: orDefault(
      days
        .max(MAX_DAYS_A_PERIOD)
        .refine((multiple) => multiple > 0, fault({ code: 'not-zero' }))
        .nullable(),
      null,
    ).describe('Round each grant up to a multiple of this many days. By default, it has four decimals'),
    validMonths: z
      .int()
      .min(1)
      .max(1200)
      .nullable()
      .default(12)
      .describe('From the beginning of the policy year in which a grant falls due. Null is for ever'),
    since: optional(isoDate).describe('A change reaches the grants that are due from this day. By default, tomorrow'),
  })
  .superRefine((policy, context) => {
    const message = 'must be whole or days, as a period of weeks has no months';
    for (const field of ['joining', 'leaving'] as const)
      if ('weeks' in policy.every && policy[field].endsWith('-months'))
        refuserIn(context)(field, { code: 'not-with', other: 'every', message });
  });
export type PolicyInput = z.output<typeof policyInput>;

export function newPolicy(name: string, { leaveType, every, anchor, grantAt, ...terms }: PolicyInput): CompanyPolicy {
  return { name, leaveType, every, anchor, grantAt, versions: [{ ...terms, since: null }] };
}

export const changedTimingOf = (stored: Timing, given: Timing) =>
  TIMING_FIELDS.filter((field) => !isDeepStrictEqual(stored[field], given[field]));

const hasSameTerms = (a: Version, b: Version) => isDeepStrictEqual({ ...a, since: null }, { ...b, since: null });

/** A policy without members has no grants to leave alone, so it is replaced whole unless the change is dated. */
export function changedPolicy(stored: CompanyPolicy, input: PolicyInput, hasMembers: boolean, today: IsoDate) {
  const given = newPolicy(stored.name, input);
  const version = latestVersionOf(given);
  if (changedTimingOf(stored, given).length > 0) return given;
  if (!input.since && hasSameTerms(version, latestVersionOf(stored))) return stored;
  if (!input.since && !hasMembers) return given;

  const since = input.since ?? addDays(today, 1);
  const earlier = { ...stored, versions: stored.versions.filter((each) => (each.since ?? '') < since) };
  if (hasSameTerms(version, latestVersionOf(earlier))) return earlier;
  return { ...stored, versions: [...earlier.versions, { ...version, since }] };
}
