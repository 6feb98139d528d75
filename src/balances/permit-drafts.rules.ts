// One employee's permit changes, worked out and judged but not yet stored.
import { distinct, indexBy } from '../base/lists.js';
import { attempt, invalidField, Problem } from '../base/problem.js';
import { toDays, unitsOf } from '../base/units.js';
import { balanceOf, type EmployeeLeave } from './balance.rules.js';
import type { WorkHistory } from './charging.rules.js';
import type { LeaveType } from './leave-type.rules.js';
import { allowanceOf, worsening } from './loans.rules.js';
import { applyChange, type PermitChange, type Posting } from './permit-changes.rules.js';
import { grantedOf, type Permit } from './permit.rules.js';

/** Keeps a permit's worth exact as a number. */
const MAX_DAYS = 100_000;

export interface Step {
  before: Permit | undefined;
  permit: Permit;
  postings: Posting[];
}

export interface Draft {
  steps: Map<PermitChange, Step | Problem>;
  /** All their permits, as they would be. */
  permits: Permit[];
  /** The changes by which booked leave could lose its cover. */
  shrinking: PermitChange[];
}

/** Other dates change the order in which permits pay, so even longer ones are judged. */
const mayCoverLess = (after: Permit, before: Permit) =>
  grantedOf(after) < grantedOf(before) ||
  after.leaveType !== before.leaveType ||
  after.endedOn !== before.endedOn ||
  after.validFrom !== before.validFrom ||
  after.validTo !== before.validTo;

function requireInRange({ before, permit }: Step, allowOverdraft: boolean): void {
  const { employeeId, name, dayLength } = permit;
  const granted = toDays(unitsOf(grantedOf(permit), dayLength));
  if (granted > MAX_DAYS)
    throw invalidField('days', `would bring permit ${name} to more than ${MAX_DAYS} days`, {
      code: 'too-big',
      limit: MAX_DAYS,
    });
  const floor = before?.leaveType === permit.leaveType ? Math.min(0, grantedOf(before)) : 0;
  if (allowOverdraft || grantedOf(permit) >= floor) return;
  const holds = before ? toDays(unitsOf(grantedOf(before), before.dayLength)) : 0;
  const detail = `Permit ${name} of ${employeeId} holds ${holds} days, and with its adjustments would hold ${granted}. Take fewer away, or undo a payout, lapse or carry-over first.`;
  throw new Problem('permit-in-use', detail, { why: 'below-zero', permit: name, holds, granted });
}

/** Applies the changes in order. One that is refused leaves no trace. A fact may take a permit below zero. */
export function draftChanges(
  holder: WorkHistory,
  stored: Permit[],
  changes: PermitChange[],
  allowOverdraft = false,
): Draft {
  const permits = indexBy(stored, ({ name }) => name);
  const steps: Draft['steps'] = new Map();
  const shrinking: PermitChange[] = [];
  for (const change of changes) {
    const result = attempt(() => {
      const before = permits.get(change.name);
      const step = { before, ...applyChange(before, change, holder) };
      requireInRange(step, allowOverdraft);
      permits.set(change.name, step.permit);
      if (before && mayCoverLess(step.permit, before)) shrinking.push(change);
      return step;
    });
    steps.set(change, result);
  }
  return { steps, permits: [...permits.values()], shrinking };
}

/** A refusal, if booked leave would be worse off with these permits than with the stored ones. */
function lostCover(books: EmployeeLeave, types: LeaveType[], permits: Permit[]): Problem | undefined {
  const stranded = types
    .filter(({ needsBalance }) => needsBalance)
    .flatMap(({ name, advanceDays }) => {
      const before = balanceOf(books, name).loans;
      const allowed = allowanceOf(books.employee, advanceDays);
      const after = balanceOf({ ...books, permits }, name).loans;
      return after.filter((loans, outcome) => worsening(before[outcome] ?? [], loans, allowed) > 0).flat();
    });
  if (stranded.length === 0) return undefined;
  const planIds = distinct(stranded.map(({ plan }) => plan?.id));
  const detail = `That would leave booked days without a permit, in these plans: ${planIds.join(', ')}. Cancel that leave, or grant other days, first.`;
  return new Problem('permit-in-use', detail, { why: 'booked', planId: planIds[0], planIds, date: stranded[0]?.date });
}

/** The changes are judged together, as one may make up for another. If they fail, only those at fault are refused. */
export function keepingCover(books: EmployeeLeave, types: LeaveType[], whole: Draft): Draft {
  if (!lostCover(books, types, whole.permits)) return whole;
  const changes = [...whole.steps.keys()];
  const doubted = new Set(whole.shrinking);
  const draftOfRest = () =>
    draftChanges(
      books.employee,
      books.permits,
      changes.filter((each) => !doubted.has(each)),
    );

  const refusals: Draft['steps'] = new Map();
  for (const change of whole.shrinking) {
    doubted.delete(change);
    const refusal = lostCover(books, types, draftOfRest().permits);
    if (!refusal) continue;
    doubted.add(change);
    refusals.set(change, refusal);
  }
  const rest = draftOfRest();
  return { ...rest, steps: new Map([...rest.steps, ...refusals]) };
}
