// What a change does to a permit, and what it posts to the ledger.
import type { PermitEntryKind } from '../base/generated/enums.js';
import { notFound } from '../base/problem.js';
import { unitsOf, type LeaveTime, type Units } from '../base/units.js';
import type { Scheduled } from '../calendar/schedule.rules.js';
import { dayLengthOn } from './measure.rules.js';
import type { Note } from './notes.rules.js';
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

type Settable = 'dayLength' | 'origin' | 'imported' | 'usedThrough' | 'endedOn' | 'basis' | 'kept' | 'withdrawn';

/** What is left out keeps its value. */
export interface PermitTerms extends Validity, Amount, Partial<Pick<Permit, Settable>> {
  /** The leave that was taken before it was imported, in all. */
  used?: Units;
}

export interface PermitChange extends PermitRef {
  /** Required for a new permit. */
  terms?: PermitTerms;
  adjustment?: Amount & { kind: AdjustmentKind; reason?: string | null; note?: Note };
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

const NEW = { origin: 'manual', usedThrough: null, endedOn: null, basis: null, kept: false } as const;

function withTerms(before: Permit | undefined, ref: PermitRef, terms: PermitTerms, worker: Scheduled): Permit {
  const { leaveType, validFrom, validTo, withdrawn = false } = terms;
  const held = before ?? {
    ...NEW,
    employeeId: ref.employeeId,
    name: ref.name,
    adjustments: {},
    imported: terms.imported ?? false,
  };
  const {
    origin = held.origin,
    usedThrough = held.usedThrough,
    endedOn = held.endedOn,
    basis = held.basis,
    kept = held.kept,
  } = terms;
  const dayLength =
    terms.dayLength ?? (before?.validFrom === validFrom ? before.dayLength : dayLengthOn(worker, validFrom));
  // Its days are rounded, so giving them back must not move its worth.
  const isSame = before && before.units === terms.units && before.dayLength === dayLength;
  const worth = terms.worth ?? (isSame ? before.worth : (terms.units ?? 0) * dayLength);
  const size = { dayLength, worth, units: unitsOf(worth, dayLength) };
  return { ...held, leaveType, validFrom, validTo, withdrawn, origin, usedThrough, endedOn, basis, kept, ...size };
}

function grantPostings(before: Permit | undefined, after: Permit): Posting[] {
  const { leaveType, validFrom: from, validTo: to, dayLength } = after;
  const grant = (
    worth: LeaveTime,
    note: Note = { code: 'valid', from, to },
    units = unitsOf(worth, dayLength),
  ): Posting => {
    return { leaveType, kind: 'grant', units, worth, reason: null, note };
  };
  if (!before) return [grant(after.worth)];
  if (before.leaveType !== leaveType) {
    const withdrawal = grant(-grantedOf(before), { code: 'type-changed', leaveType });
    return [{ ...withdrawal, leaveType: before.leaveType }, grant(grantedOf(after))];
  }
  const more = after.worth - before.worth;
  const sameDates = before.validFrom === from && before.validTo === to;
  if (after.withdrawn) return [grant(more, { code: 'derived-early' })];
  if (more === 0 && sameDates) return [];
  const isRepriced = sameDates && before.units === after.units;
  if (before.dayLength === dayLength || !(isGivenInDays(after) || isRepriced)) return [grant(more)];
  return [grant(more, isRepriced ? { code: 'repriced' } : undefined, after.units - before.units)];
}

/** Gives the permit as it would be. */
export function applyChange(before: Permit | undefined, change: PermitChange, worker: Scheduled) {
  const { terms, adjustment } = change;
  const start = terms ? withTerms(before, change, terms, worker) : before;
  if (!start) throw notFound(`permit ${change.name} of ${change.employeeId}`);
  const permit = { ...start, adjustments: { ...start.adjustments } };
  const { leaveType, dayLength, adjustments } = permit;
  const postings = grantPostings(before, permit);

  function post(kind: AdjustmentKind, amount: Amount, note: Note | null, reason: string | null = null) {
    const worth = amount.worth ?? (amount.units ?? 0) * dayLength;
    if (worth === 0) return;
    adjustments[kind] = (adjustments[kind] ?? 0) + worth;
    postings.push({ leaveType, kind, units: amount.units ?? unitsOf(worth, dayLength), worth, reason, note });
  }

  if (before && before.dayLength !== dayLength && isGivenInDays(permit)) {
    for (const kind of KINDS_IN_DAYS) {
      const sum = adjustments[kind] ?? 0;
      post(kind, { units: 0, worth: unitsOf(sum, before.dayLength) * dayLength - sum }, { code: 'repriced' });
    }
  }
  if (terms?.used !== undefined) {
    const more = terms.used * dayLength + (adjustments.use ??= 0);
    post('use', { worth: -more }, { code: 'used-before', through: permit.usedThrough });
  }
  if (adjustment) {
    post(adjustment.kind, adjustment, adjustment.note ?? null, adjustment.reason);
    // A file may bring carried days without saying so in any other way.
    if (permit.origin === 'manual' && permit.worth === 0 && (adjustments.carry ?? 0) > 0) permit.origin = 'carry-over';
  }
  return { permit, postings };
}
