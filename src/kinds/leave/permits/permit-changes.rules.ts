// What a change does to a permit, and what it posts to the ledger.
import type { PermitEntryKind } from '../../../base/generated/enums.js';
import { indexBy } from '../../../base/lists.js';
import { invalidField, notFound, Problem } from '../../../base/problem.js';
import { toDays, type Units } from '../../../base/units.js';
import { grantedOf, type Permit, type PermitTerms } from './balance.rules.js';

/** Keeps a permit and its adjustments well within their integer columns. */
const MAX_DAYS = 100_000;

export type WriteOutcome = 'created' | 'updated' | 'unchanged';

export interface Posting {
  leaveType: string;
  kind: PermitEntryKind;
  units: Units;
  reason: string | null;
}

export interface PermitChange {
  employeeId: string;
  name: string;
  /** Required for a new permit. */
  terms?: PermitTerms;
  adjustment?: Omit<Posting, 'leaveType'>;
}

interface Step {
  change: PermitChange;
  permit: Permit;
  outcome: WriteOutcome;
  postings: Posting[];
}

/** One employee's changes, worked out but not yet stored. */
export interface Draft {
  steps: Step[];
  /** All their permits, as they would be. */
  permits: Permit[];
  /** Whether booked leave could lose its cover. */
  shrinks: boolean;
}

function permitAfter(before: Permit | undefined, { employeeId, name, terms, adjustment }: PermitChange): Permit {
  const given = terms ?? before;
  if (!given) throw notFound(`permit ${name} of ${employeeId}`);
  const permit = { ...given, employeeId, name, adjusted: (before?.adjusted ?? 0) + (adjustment?.units ?? 0) };
  const granted = toDays(grantedOf(permit));
  if (granted > MAX_DAYS) throw invalidField('days', `would bring permit ${name} to more than ${MAX_DAYS} days`);
  if (granted >= 0) return permit;
  const detail = `With its adjustments, permit ${name} of ${employeeId} would hold ${granted} days. Take fewer away, or undo a payout, lapse or carry-over first.`;
  throw new Problem('permit-in-use', detail);
}

function postingsForTerms(before: Permit | undefined, after: PermitTerms): Posting[] {
  const { leaveType, validFrom, validTo, units } = after;
  const grant = (amount: Units): Posting => {
    return { leaveType, kind: 'grant', units: amount, reason: `Valid from ${validFrom} to ${validTo}` };
  };
  if (!before) return [grant(units)];
  if (before.leaveType !== leaveType) {
    const withdrawal = { ...grant(-grantedOf(before)), leaveType: before.leaveType, reason: `Changed to ${leaveType}` };
    return [withdrawal, grant(units + before.adjusted)];
  }
  const same = before.units === units && before.validFrom === validFrom && before.validTo === validTo;
  return same ? [] : [grant(units - before.units)];
}

const coversLess = (after: Permit, before: Permit) =>
  grantedOf(after) < grantedOf(before) ||
  after.leaveType !== before.leaveType ||
  after.validFrom > before.validFrom ||
  after.validTo < before.validTo;

/** Applies one employee's changes to their stored permits, in order. */
export function draftChanges(stored: Permit[], changes: PermitChange[]): Draft {
  const permits = indexBy(stored, ({ name }) => name);
  const steps: Step[] = [];
  let shrinks = false;
  for (const change of changes) {
    const before = permits.get(change.name);
    const permit = permitAfter(before, change);
    const postings = postingsForTerms(before, permit);
    if (change.adjustment) postings.push({ leaveType: permit.leaveType, ...change.adjustment });
    if (before && coversLess(permit, before)) shrinks = true;
    permits.set(permit.name, permit);
    const outcome = !before ? 'created' : postings.length > 0 ? 'updated' : 'unchanged';
    steps.push({ change, permit, outcome, postings });
  }
  return { steps, permits: [...permits.values()], shrinks };
}
