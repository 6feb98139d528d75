// What changes do to one employee's permits, what they post to the ledger, and which of them are refused.
import type { PermitEntryKind } from '../base/generated/enums.js';
import type { IsoDate } from '../base/dates.js';
import { distinct, indexBy } from '../base/lists.js';
import { attempt, invalidField, notFound, Problem } from '../base/problem.js';
import type { Cause, Note } from '../base/sentences/history.js';
import { timeOfUnits, toDays, unitsOf, type LeaveTime, type Units } from '../base/units.js';
import type { Scheduled } from '../calendar/schedule.rules.js';
import { balanceOf, type EmployeeLeave } from './balance.rules.js';
import { allowanceOf, worsening, type WorkHistory } from './charging.rules.js';
import type { LeaveType } from './leave.rules.js';
import { dayLengthOn, measureOn } from './measure.rules.js';
import {
  grantedOf,
  isGivenInDays,
  type AdjustmentKind,
  type Permit,
  type PermitRef,
  type Validity,
} from './permit.rules.js';

/** One of the two is given. Units are days of the permit's own length. */
interface Amount {
  units?: Units;
  worth?: LeaveTime;
}

type Settable =
  | 'dayLength'
  | 'origin'
  | 'imported'
  | 'usedThrough'
  | 'endedOn'
  | 'basis'
  | 'kept'
  | 'withdrawn'
  | 'planId'
  | 'policy';

/** What is left out keeps its value. */
export interface PermitTerms extends Validity, Amount, Partial<Pick<Permit, Settable>> {
  /** The leave that was taken before it was imported, in all. */
  used?: Units;
}

export interface PermitChange extends PermitRef {
  /** Required for a new permit. */
  terms?: PermitTerms;
  adjustment?: Amount & {
    kind: AdjustmentKind;
    reason?: string | null;
    note?: Note;
    /** A refusal counts days as the balance of this date does. By default, the permit's first. */
    on?: IsoDate;
    /** For a carry that takes days away. */
    carriedTo?: string | null;
  };
  /** Why its terms withdraw it, if its policy is not the reason. */
  withdrawalNote?: Note;
  /** In place of the one that the other changes have. */
  cause?: Cause;
}

export interface Posting {
  leaveType: string;
  kind: PermitEntryKind;
  units: Units;
  worth: LeaveTime;
  reason: string | null;
  note: Note | null;
}

/** A carry is not among them, as it must change on two permits at once. */
export const KINDS_IN_DAYS = ['correction', 'payout', 'lapse', 'use'] as const;

const NEW = {
  origin: 'manual',
  usedThrough: null,
  endedOn: null,
  basis: null,
  kept: false,
  carriedTo: null,
  planId: null,
  policy: null,
} as const;

function withTerms(before: Permit | undefined, ref: PermitRef, terms: PermitTerms, worker: Scheduled): Permit {
  const { employeeId, name } = ref;
  const { leaveType, validFrom, validTo, units, used, imported = false, withdrawn = false, ...settings } = terms;
  const held = before ?? { ...NEW, employeeId, name, adjustments: {}, imported };
  const given = Object.fromEntries(Object.entries<unknown>(settings).filter(([, value]) => value !== undefined));
  const dayLength =
    terms.dayLength ?? (before?.validFrom === validFrom ? before.dayLength : dayLengthOn(worker, validFrom));
  // Its days are rounded, so giving them back must not move its worth.
  const isSame = before && before.units === units && before.dayLength === dayLength;
  const worth = terms.worth ?? (isSame ? before.worth : timeOfUnits(units ?? 0, dayLength));
  const size = { dayLength, worth, units: unitsOf(worth, dayLength) };
  // Days that it carried under another type are no part of this type's carry-over.
  const carriedTo = before?.leaveType === leaveType ? before.carriedTo : null;
  return { ...held, ...given, carriedTo, leaveType, validFrom, validTo, withdrawn, ...size };
}

function grantPostings(before: Permit | undefined, after: Permit, withdrawalNote?: Note): Posting[] {
  const { leaveType, validFrom: from, validTo: to, dayLength } = after;
  function grant(worth: LeaveTime, note: Note = { code: 'valid', from, to }): Posting {
    return { leaveType, kind: 'grant', units: unitsOf(worth, dayLength), worth, reason: null, note };
  }
  if (!before) return [grant(after.worth)];
  if (before.leaveType !== leaveType) {
    const withdrawal = grant(-grantedOf(before), { code: 'type-changed', leaveType });
    return [{ ...withdrawal, leaveType: before.leaveType }, grant(grantedOf(after))];
  }
  const more = after.worth - before.worth;
  const sameDates = before.validFrom === from && before.validTo === to;
  if (after.withdrawn)
    return [grant(more, withdrawalNote ?? { code: after.policy === null ? 'derived-early' : 'not-due' })];
  if (more === 0 && sameDates) return [];
  const isRepriced = sameDates && before.units === after.units;
  if (before.dayLength === dayLength || !(isGivenInDays(after) || isRepriced)) return [grant(more)];
  return [{ ...grant(more, isRepriced ? { code: 'repriced' } : undefined), units: after.units - before.units }];
}

/** Gives the permit as it would be. */
function applyChange(before: Permit | undefined, change: PermitChange, worker: Scheduled) {
  const { terms, adjustment } = change;
  const start = terms ? withTerms(before, change, terms, worker) : before;
  if (!start) throw notFound({ why: 'permit', name: change.name, employeeId: change.employeeId });
  const permit = { ...start, adjustments: { ...start.adjustments } };
  const { leaveType, dayLength, adjustments } = permit;
  const postings = grantPostings(before, permit, change.withdrawalNote);

  function post(kind: AdjustmentKind, amount: Amount, note: Note | null, reason: string | null = null) {
    const worth = amount.worth ?? timeOfUnits(amount.units ?? 0, dayLength);
    if (worth === 0) return;
    adjustments[kind] = (adjustments[kind] ?? 0) + worth;
    postings.push({ leaveType, kind, units: amount.units ?? unitsOf(worth, dayLength), worth, reason, note });
  }

  if (before && before.dayLength !== dayLength && isGivenInDays(permit)) {
    for (const kind of KINDS_IN_DAYS) {
      const sum = adjustments[kind] ?? 0;
      const worth = timeOfUnits(unitsOf(sum, before.dayLength), dayLength) - sum;
      post(kind, { units: 0, worth }, { code: 'repriced' });
    }
  }
  if (terms?.used !== undefined) {
    const more = timeOfUnits(terms.used, dayLength) + (adjustments.use ??= 0);
    post('use', { worth: -more }, { code: 'used-before', through: permit.usedThrough });
  }
  if (adjustment) {
    post(adjustment.kind, adjustment, adjustment.note ?? null, adjustment.reason);
    permit.carriedTo = (adjustments.carry ?? 0) < 0 ? (adjustment.carriedTo ?? permit.carriedTo) : null;
    // A file may bring carried days without saying so in any other way.
    if (permit.origin === 'manual' && permit.worth === 0 && (adjustments.carry ?? 0) > 0) permit.origin = 'carry-over';
  }
  return { permit, postings };
}

/** Keeps a permit's worth exact as a number. */
const MAX_DAYS = 100_000;

export interface AppliedChange {
  cause?: Cause;
  before: Permit | undefined;
  permit: Permit;
  postings: Posting[];
}

export interface AppliedChanges {
  results: Map<PermitChange, AppliedChange | Problem>;
  /** The permits that were given and the new ones, as they would be. */
  permits: Permit[];
  /** The changes by which booked leave could be left without a permit. */
  shrinking: PermitChange[];
}

/** Other dates change the order in which permits pay, so even longer ones are checked. */
const mayPayLess = (after: Permit, before: Permit) =>
  grantedOf(after) < grantedOf(before) ||
  after.leaveType !== before.leaveType ||
  after.endedOn !== before.endedOn ||
  after.validFrom !== before.validFrom ||
  after.validTo !== before.validTo;

function requireInRange(
  { before, permit }: AppliedChange,
  allowOverdraft: boolean,
  worker: Scheduled,
  on = permit.validFrom,
): void {
  const { name, dayLength } = permit;
  const granted = toDays(unitsOf(grantedOf(permit), dayLength));
  if (granted > MAX_DAYS)
    throw invalidField('days', {
      code: 'too-big',
      limit: MAX_DAYS,
      message: `would bring permit ${name} to more than ${MAX_DAYS} days`,
    });
  const floor = before?.leaveType === permit.leaveType ? Math.min(0, grantedOf(before)) : 0;
  if (allowOverdraft || grantedOf(permit) >= floor) return;
  const { days, hours } = measureOn(worker, on);
  const held = before ? grantedOf(before) : 0;
  const inDays = { holds: days(held), granted: days(grantedOf(permit)) };
  const inHours = { holdsHours: hours(held), grantedHours: hours(grantedOf(permit)) };
  throw new Problem('permit-in-use', { why: 'below-zero', permit: name, ...inDays, ...inHours });
}

/** Applies the changes in order. One that is refused leaves no trace. With `allowOverdraft`, a permit may go below zero. */
export function applyChanges(
  employee: WorkHistory,
  stored: Permit[],
  changes: PermitChange[],
  allowOverdraft = false,
): AppliedChanges {
  const permits = indexBy(stored, ({ name }) => name);
  const results: AppliedChanges['results'] = new Map();
  const shrinking: PermitChange[] = [];
  for (const change of changes) {
    const result = attempt(() => {
      const before = permits.get(change.name);
      const applied = { before, cause: change.cause, ...applyChange(before, change, employee) };
      requireInRange(applied, allowOverdraft, employee, change.adjustment?.on);
      permits.set(change.name, applied.permit);
      if (before && mayPayLess(applied.permit, before)) shrinking.push(change);
      return applied;
    });
    results.set(change, result);
  }
  return { results, permits: [...permits.values()], shrinking };
}

/** A refusal, if booked leave would be worse off with these permits than with the stored ones. */
function refusalForBookedLeave(leave: EmployeeLeave, types: LeaveType[], permits: Permit[]): Problem | undefined {
  const stranded = types
    .filter(({ needsBalance }) => needsBalance)
    .flatMap(({ name, advanceDays }) => {
      const before = balanceOf(leave, name).loans;
      const allowed = allowanceOf(leave.employee, advanceDays);
      const after = balanceOf({ ...leave, permits }, name).loans;
      return after.filter((loans, scenario) => worsening(before[scenario] ?? [], loans, allowed) > 0).flat();
    });
  const [first] = stranded;
  if (!first) return undefined;
  const planIds = distinct(stranded.map(({ plan }) => plan?.id));
  return new Problem('permit-in-use', { why: 'booked', planId: planIds[0], planIds, date: first.date });
}

/** The changes are checked together, as one may make up for another. If they fail, only those at fault are refused, or with `together` all. */
export function protectBookedLeave(
  leave: EmployeeLeave,
  types: LeaveType[],
  changes: PermitChange[],
  together: boolean,
): AppliedChanges {
  const whole = applyChanges(leave.employee, leave.permits, changes);
  const ofAll = refusalForBookedLeave(leave, types, whole.permits);
  if (!ofAll) return whole;
  if (together)
    return { results: new Map(changes.map((each) => [each, ofAll])), permits: leave.permits, shrinking: [] };
  const doubted = new Set(whole.shrinking);
  const undoubted = () => changes.filter((each) => !doubted.has(each));
  const withoutDoubted = () => applyChanges(leave.employee, leave.permits, undoubted());

  const refusals: AppliedChanges['results'] = new Map();
  for (const change of whole.shrinking) {
    doubted.delete(change);
    const refusal = refusalForBookedLeave(leave, types, withoutDoubted().permits);
    if (!refusal) continue;
    doubted.add(change);
    refusals.set(change, refusal);
  }
  const rest = withoutDoubted();
  return { ...rest, results: new Map([...rest.results, ...refusals]) };
}
