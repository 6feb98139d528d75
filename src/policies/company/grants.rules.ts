// When a company's policy grants, how much before any cap, and for how long.
import { measureOn } from '../../balances/measure.rules.js';
import type { PolicyBasis, Share, Validity } from '../../balances/permit.rules.js';
import {
  addDays,
  addMonths,
  dayNumber,
  earliestOf,
  FOR_EVER,
  latestOf,
  monthNumber,
  type IsoDate,
  type Period,
} from '../../base/dates.js';
import { fromHours, timeOfUnits, toDays, toUnits, type LeaveTime, type Ticks } from '../../base/units.js';
import { scheduleOn, workingDaysAWeek, type Scheduled } from '../../calendar/schedule.rules.js';
import type { Employment } from '../../people/employments.rules.js';
import {
  latestVersionOf,
  type CompanyPolicy,
  type Sizing,
  type Step,
  type Timing,
  type Version,
} from './policy.rules.js';

export interface Grant extends Validity {
  name: string;
  worth: LeaveTime;
  dayLength: Ticks;
  basis: PolicyBasis;
  /** In days. */
  cap: number | undefined;
}

/** Someone in one employment. */
export interface Earner extends Scheduled, Pick<Employment, 'lastWorkingDay'> {
  hiredOn: IsoDate;
}

/** It is named after the first day that earns it, since a leaver may have two that are due on their last day. */
const grantName = (policy: string, earnedFrom: IsoDate) => `policy-${policy}-${earnedFrom}`;

/** For a PUT or a file, which can only name a permit. */
export const policyInName = (permit: string) => /^policy-(.+)-\d{4}-\d\d-\d\d$/.exec(permit)?.[1];

/** Spans of one length that follow each other both ways from an anchor, where the one numbered 0 begins. */
interface Series {
  firstDay(number: number): IsoDate;
  numberOn(date: IsoDate): number;
}

function seriesOf(anchor: IsoDate, every: Timing['every']): Series {
  if ('weeks' in every) {
    const length = 7 * every.weeks;
    return {
      firstDay: (number) => addDays(anchor, number * length),
      numberOn: (date) => Math.floor((dayNumber(date) - dayNumber(anchor)) / length),
    };
  }
  const firstDay = (number: number) => addMonths(anchor, number * every.months);
  return {
    firstDay,
    numberOn(date) {
      const number = Math.floor((monthNumber(date) - monthNumber(anchor)) / every.months);
      return firstDay(number) <= date ? number : number - 1;
    },
  };
}

/** How much of the period lies in `worked`, which is within it. Nothing if it counts as whole. */
function shareOf(by: Sizing, worked: Period, period: Period, months: Series): Share | undefined {
  if (by === 'whole' || (worked.startDate === period.startDate && worked.endDate === period.endDate)) return undefined;
  const numberOn = by === 'days' ? dayNumber : (date: IsoDate) => months.numberOn(date);
  const count = ({ startDate, endDate }: Period) => numberOn(endDate) - numberOn(startDate) + 1;
  // The full months lie between those of the day before and the day after.
  const widened = { startDate: addDays(worked.startDate, -1), endDate: addDays(worked.endDate, 1) };
  return { by, counted: by === 'full-months' ? count(widened) - 2 : count(worked), of: count(period) };
}

const missedIn = (share: Share | undefined) => (share ? 1 - share.counted / share.of : 0);

/** Far less than a unit. It keeps the error of a division from rounding an exact multiple up. */
const TOLERANCE = 1e-9;

type Reasons = Omit<PolicyBasis, 'workingDays' | 'roundUpTo' | 'days'>;

function sizeOf({ byWorkingDays, roundUpTo }: Version, earner: Earner, dueOn: IsoDate, reasons: Reasons) {
  const { step, joining, leaving } = reasons;
  const { dayLength, exactDays, hold } = measureOn(earner, dueOn);
  const workingDays = workingDaysAWeek(scheduleOn(earner, dueOn));
  const whole = step.days ?? exactDays(hold(fromHours(step.hours ?? 0)));
  const share = Math.max(0, 1 - missedIn(joining) - missedIn(leaving));
  const exact = whole * share * (byWorkingDays ? workingDays / 5 : 1);
  const units = toUnits(roundUpTo ? Math.ceil(exact / roundUpTo - TOLERANCE) * roundUpTo : exact + TOLERANCE);
  const basis: PolicyBasis = {
    ...reasons,
    ...(byWorkingDays && { workingDays }),
    ...(roundUpTo !== null && units !== toUnits(exact) && { roundUpTo }),
    days: toDays(units),
  };
  return { worth: timeOfUnits(units, dayLength), dayLength, basis };
}

/** Null if the period earns nothing, because they leave before its end. */
function dueDateOf({ grantAt }: Timing, { leaving }: Version, period: Period, earned: Period, last: IsoDate) {
  if (grantAt === 'start') return earned.startDate;
  if (period.endDate < last) return addDays(period.endDate, 1);
  return leaving === 'whole' && last < period.endDate ? null : last;
}

function lastValidDayOf({ validMonths }: Version, years: Series, dueOn: IsoDate): IsoDate {
  if (validMonths === null) return FOR_EVER;
  // Whole years are policy years, so that one from 29 February ends before the next begins.
  const afterYears = years.firstDay(years.numberOn(dueOn) + Math.floor(validMonths / 12));
  return earliestOf(addDays(addMonths(afterYears, validMonths % 12), -1), FOR_EVER);
}

const startOf = ({ hiredOn }: Earner, { steps }: Version) => addMonths(hiredOn, steps[0]?.afterMonths ?? 0);

/** By default it is the start that they reached first. A later version must not move periods that have been granted. */
function anchorOf(policy: CompanyPolicy, earner: Earner, memberFrom: IsoDate): IsoDate {
  const { anchor, versions } = policy;
  const isReached = (version: Version, index: number) =>
    latestOf(startOf(earner, version), memberFrom) < (versions[index + 1]?.since ?? FOR_EVER);
  return anchor ?? startOf(earner, versions.find(isReached) ?? latestVersionOf(policy));
}

/** By their period's first day, the grants that are due within `due`, as if the version had always held. */
function* grantsOfVersion(policy: CompanyPolicy, version: Version, earner: Earner, anchor: IsoDate, due: Period) {
  const last = earner.lastWorkingDay ?? FOR_EVER;
  const steps = version.steps.map((step) => ({ step, reachedOn: addMonths(earner.hiredOn, step.afterMonths) }));
  const start = startOf(earner, version);
  const periods = seriesOf(anchor, policy.every);
  const months = seriesOf(anchor, { months: 1 });
  const years = seriesOf(anchor, { months: 12 });
  const first = periods.numberOn(start);
  const earnedFromIn = (number: number) => (number === first ? start : periods.firstDay(number));
  const stepOn = (date: IsoDate) => steps.findLast(({ reachedOn }) => reachedOn <= date)?.step as Step;

  // The period before the first due date may be granted at its end.
  for (let number = Math.max(first, periods.numberOn(due.startDate) - 1); ; number++) {
    const period = { startDate: periods.firstDay(number), endDate: addDays(periods.firstDay(number + 1), -1) };
    const earned = { startDate: earnedFromIn(number), endDate: earliestOf(period.endDate, last) };
    if (earned.startDate > last || earned.startDate > due.endDate) return;
    const step = stepOn(earned.startDate);
    if (step.once && number > first && stepOn(earnedFromIn(number - 1)) === step) continue;
    const validFrom = dueDateOf(policy, version, period, earned, last);
    if (validFrom === null || validFrom < due.startDate || validFrom > due.endDate) continue;
    const validTo = lastValidDayOf(version, years, validFrom);
    if (validTo < validFrom) continue;

    const { cap, ...shownStep } = step;
    const joining = shareOf(version.joining, { ...period, startDate: earned.startDate }, period, months);
    const leaving = shareOf(version.leaving, { ...period, endDate: earned.endDate }, period, months);
    const size = sizeOf(version, earner, validFrom, {
      policy: policy.name,
      earnedFrom: earned.startDate,
      earnedTo: earned.endDate,
      step: shownStep,
      ...(joining && { joining }),
      ...(leaving && { leaving }),
    });
    const name = grantName(policy.name, earned.startDate);
    const grant: Grant = { name, leaveType: policy.leaveType, validFrom, validTo, ...size, cap };
    if (grant.worth > 0) yield [period.startDate, grant] as const;
  }
}

/** The grants that are due within `due`, which starts with the membership. They are in order, each by the version of its due date. */
export function grantsOf(policy: CompanyPolicy, earner: Earner, due: Period): Grant[] {
  const anchor = anchorOf(policy, earner, due.startDate);
  const byPeriod = new Map<IsoDate, Grant>();
  policy.versions.forEach((version, index) => {
    const next = policy.versions[index + 1]?.since;
    const startDate = latestOf(due.startDate, version.since);
    const endDate = earliestOf(due.endDate, next && addDays(next, -1));
    // A version that moves the start must not grant a period again.
    for (const [period, grant] of grantsOfVersion(policy, version, earner, anchor, { startDate, endDate }))
      if (!byPeriod.has(period)) byPeriod.set(period, grant);
  });
  return [...byPeriod.values()];
}
