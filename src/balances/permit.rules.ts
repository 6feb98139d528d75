// What a permit is.
import { z } from 'zod';
import type { IsoDate } from '../base/dates.js';
import type { PermitEntryKind } from '../base/generated/enums.js';
import { sumOf } from '../base/lists.js';
import { unitsOf, type LeaveTime, type Ticks, type Units } from '../base/units.js';
import { employmentOn, type Employed } from '../people/employments.rules.js';

/** `monthly` are the first 9 monthly days of a first year, and `last-monthly` the other 2. */
const STATUTORY_ORIGINS = ['yearly', 'monthly', 'last-monthly'] as const;
/** `settlement` holds a leaver's top-up, as its corrections. */
export const ORIGINS = ['manual', ...STATUTORY_ORIGINS, 'policy', 'carry-over', 'overtime', 'settlement'] as const;
export type Origin = (typeof ORIGINS)[number];

/** `use` is leave that was taken before the permit was imported. */
export type AdjustmentKind = Exclude<PermitEntryKind, 'grant'>;

export interface Validity {
  leaveType: string;
  validFrom: IsoDate;
  validTo: IsoDate;
}

export interface PermitRef {
  employeeId: string;
  name: string;
}

export const permitKey = ({ employeeId, name }: PermitRef) => `${employeeId}\n${name}`;

/** As much of a permit as it takes to charge leave to it. */
export interface ChargeablePermit extends PermitRef, Validity {
  origin: Origin;
  /** Before its adjustments. */
  worth: LeaveTime;
  /** The sum of each kind that has been posted. */
  adjustments: Partial<Record<AdjustmentKind, LeaveTime>>;
  /** The last day of its employment, once a rehire has started another. */
  endedOn: IsoDate | null;
}

export interface Permit extends ChargeablePermit {
  /** Its worth in days of `dayLength`. */
  units: Units;
  dayLength: Ticks;
  /** A file made it. */
  imported: boolean;
  /** The last day whose leave its imported `used` counts. */
  usedThrough: IsoDate | null;
  /** Why a statutory or policy grant has its size. */
  basis: Basis | PolicyBasis | null;
  /** The permit that days were last carried to from this one. Several may name the same. */
  carriedTo: string | null;
  /** The overtime that earned it. */
  planId: string | null;
  /** The company's policy that granted it. */
  policy: string | null;
  /** A statutory grant that keeps the size which earlier rules gave it. */
  kept: boolean;
  /** It was derived too early, or its policy no longer gives it. It is not read, and its row remains only for the ledger. */
  withdrawn: boolean;
}

/** As much of a permit as a balance shows. A policy's grant comes without its basis. */
export type ShownPermit = ChargeablePermit & Pick<Permit, 'policy' | 'basis' | 'kept'>;

export const grantedOf = ({ worth, adjustments }: Pick<ChargeablePermit, 'worth' | 'adjustments'>): LeaveTime =>
  worth + sumOf(Object.values(adjustments), (sum) => sum);

/** Even if its adjustments have since been undone. */
export const isAdjusted = ({ adjustments }: Permit) => Object.keys(adjustments).length > 0;

/** The sum of one kind of adjustment in the permit's own days, if any has been posted. */
export function adjustedUnits({ adjustments, dayLength }: Permit, kind: AdjustmentKind): Units | undefined {
  const sum = adjustments[kind];
  return sum === undefined ? undefined : unitsOf(sum, dayLength);
}

/** Takes `total` from the holders in their order, and from each at most what it `has`. */
export function sharesOf<Holder>(total: LeaveTime, holders: Holder[], has: (holder: Holder) => LeaveTime) {
  return holders.flatMap((holder): [Holder, LeaveTime][] => {
    const worth = Math.min(total, has(holder));
    if (worth <= 0) return [];
    total -= worth;
    return [[holder, worth]];
  });
}

/** What a permit is called that is made for the days of this one. */
export const carriedName = ({ leaveType, validTo }: Validity) => `carried-${leaveType}-${validTo}`;

/** The permits from which days have been carried to this one. */
export const sourcesOf = ({ name }: Permit, permits: Permit[]) => permits.filter(({ carriedTo }) => carriedTo === name);

export const isValidOn = ({ validFrom, validTo }: Validity, date: IsoDate) => validFrom <= date && date <= validTo;

/** A span of dates, which selects the permits that end in it. */
export interface Ending {
  endedFrom: IsoDate;
  endedTo: IsoDate;
}

export const endsIn = ({ validTo }: Validity, { endedFrom, endedTo }: Ending) =>
  endedFrom <= validTo && validTo <= endedTo;

export const employmentOf = (employee: Employed, { endedOn, validTo }: Pick<Permit, 'endedOn' | 'validTo'>) =>
  employmentOn(employee, endedOn ?? validTo);

/** The last working day of the permit's employment, if that is before `date`. */
export function lastDayBefore(employee: Employed, permit: Permit, date: IsoDate): IsoDate | null {
  const { lastWorkingDay } = employmentOf(employee, permit);
  return lastWorkingDay !== null && lastWorkingDay < date ? lastWorkingDay : null;
}

/** The day of its validity that is nearest to `date`. */
export const nearestDay = ({ validFrom, validTo }: Validity, date: IsoDate) =>
  date < validFrom ? validFrom : date > validTo ? validTo : date;

export const isStatutory = ({ origin }: { origin: Origin }) => STATUTORY_ORIGINS.some((each) => each === origin);

/** It falls due by law or by a company's policy, and exists before it is earned. */
export const isAccrued = (permit: { origin: Origin }) => isStatutory(permit) || permit.origin === 'policy';

/** Its size follows from other records, so granting it again changes only its dates. */
export const hasFixedSize = ({ origin }: Pick<Permit, 'origin'>) =>
  origin === 'carry-over' || origin === 'overtime' || origin === 'settlement';

/** Such a permit stays that many days if the schedule on its first day is corrected. Any other is an amount of time. */
export const isGivenInDays = ({ origin, kept }: Pick<Permit, 'origin' | 'kept'>) => origin === 'manual' || kept;

const attendanceSchema = z.object({
  rule: z
    .enum(['full', 'pro-rata', 'by-month'])
    .describe(
      '`full` gives the seniority days, `pro-rata` a share of them, and `by-month` a day for each fully attended month',
    ),
  scheduled: z.number().nullable().describe('Working days in the period. They are not counted if none was missed'),
  excluded: z.number(),
  absent: z.number(),
  earnedBefore: z
    .int()
    .optional()
    .describe('Fully attended months that `by-month` leaves out, as they gave a monthly day'),
  days: z.number().describe('What is left of the seniority days'),
});
export type AttendanceBasis = z.output<typeof attendanceSchema>;

const partSchema = z.object({
  from: z.iso.date(),
  to: z.iso.date(),
  weeklyHours: z.number().describe('During a protected reduction, those of the schedule before it'),
  hoursADay: z.number().describe('What one day of the grant is worth under that schedule'),
});

export const basisSchema = z.object({
  earnedFrom: z.iso.date(),
  earnedTo: z.iso.date(),
  seniority: z.object({ years: z.int().describe('0 for a monthly day or a partial first year'), days: z.number() }),
  attendance: attendanceSchema.optional().describe('Not shown to a reader or team lead'),
  hours: z.object({
    total: z.number(),
    roundedUp: z.boolean(),
    parts: z.array(partSchema).optional().describe('Not shown to a reader or team lead'),
  }),
});
export type Basis = z.output<typeof basisSchema>;

export const SHARES = ['days', 'started-months', 'full-months'] as const;

const shareSchema = z.object({
  by: z.enum(SHARES),
  counted: z.int().describe("The period's days or months that count"),
  of: z.int(),
});
export type Share = z.output<typeof shareSchema>;

export const policyBasisSchema = z.object({
  policy: z.string(),
  earnedFrom: z.iso.date().describe("The period's first day, or the employee's start"),
  earnedTo: z.iso.date().describe("The period's last day, or the last working day"),
  step: z.object({
    afterMonths: z.int(),
    days: z.number().optional(),
    hours: z.number().optional(),
    once: z.boolean().optional(),
  }),
  joining: shareSchema.optional().describe('If the start made it smaller'),
  leaving: shareSchema.optional().describe('If the last working day did'),
  workingDays: z.number().optional().describe('A week, if it was multiplied by them'),
  roundUpTo: z.number().optional().describe('If it was rounded up'),
  days: z.number().describe('What all that comes to'),
  cap: z
    .object({ days: z.number(), held: z.number().describe("By the type's other permits, less any advance") })
    .optional()
    .describe('If the cap then cut it'),
});
export type PolicyBasis = z.output<typeof policyBasisSchema>;
