// The only way a permit is written.
import { isDeepStrictEqual } from 'node:util';
import type { Transaction } from '../base/database/database.js';
import { logEdits, type LoggedRecord } from '../base/edit-log.js';
import { groupBy, indexBy } from '../base/lists.js';
import { notFound, Problem } from '../base/problem.js';
import type { Cause } from '../base/sentences/history.js';
import { toDays } from '../base/units.js';
import type { Context } from '../context.js';
import { writeEvents, type NewEvent } from '../messaging/outbox.js';
import { markDue } from '../people/due.js';
import { employeesWithIds, groupByEmployee, idsOf } from '../people/employees.js';
import { readEmployeeLeave } from './balances.js';
import { recordOverdrafts } from './overdrafts.js';
import {
  applyChanges,
  protectBookedLeave,
  type AppliedChange,
  type AppliedChanges,
  type PermitChange,
} from './permit-changes.rules.js';
import { permitsNamed, storePermits } from './permit-queries.js';
import { adjustedUnits, grantedOf, permitKey, type AdjustmentKind, type Permit } from './permit.rules.js';

export type { PermitChange };
export type WriteResult = 'created' | 'updated' | 'unchanged';

export interface ChangedPermit {
  permit: Permit;
  outcome: WriteResult;
}

function outcomeOf({ before, permit, postings }: AppliedChange): WriteResult {
  if (!before) return 'created';
  const isSame = before.usedThrough === permit.usedThrough && before.endedOn === permit.endedOn;
  return postings.length === 0 && isSame ? 'unchanged' : 'updated';
}

const loggedPermit: LoggedRecord<Permit> = {
  record: 'permit',
  keyOf: ({ name }) => name,
  employeeIdOf: ({ employeeId }) => employeeId,
  fieldsOf(permit) {
    const { leaveType, validFrom, validTo, units, usedThrough, endedOn, kept } = permit;
    function sum(kind: AdjustmentKind, sign: 1 | -1) {
      const adjusted = adjustedUnits(permit, kind);
      // Adding 0 turns -0 into 0.
      return adjusted === undefined ? null : sign * toDays(adjusted) + 0;
    }
    return {
      leaveType,
      validFrom,
      validTo,
      days: toDays(units),
      used: sum('use', -1),
      usedThrough,
      corrected: sum('correction', 1),
      paidOut: sum('payout', -1),
      lapsed: sum('lapse', -1),
      carryOver: sum('carry', 1),
      endedOn,
      kept: kept || null,
    };
  },
};

export const PERMIT_CHANGED = 'permit.changed';

const SIZE_AND_DATES = ['leaveType', 'units', 'worth', 'validFrom', 'validTo', 'endedOn', 'withdrawn'] as const;

/** Several changes to one permit make one pair of versions. */
function versionsOf(applied: AppliedChange[]) {
  const byPermit = groupBy(applied, ({ permit }) => permitKey(permit));
  return Array.from(byPermit.values(), (own) => ({
    before: own[0]?.before,
    after: (own.at(-1) as AppliedChange).permit,
  }));
}

function eventsOf(applied: AppliedChange[]): NewEvent[] {
  return versionsOf(applied)
    .filter(
      ({ before, after }) =>
        !before ||
        grantedOf(before) !== grantedOf(after) ||
        SIZE_AND_DATES.some((name) => before[name] !== after[name]),
    )
    .map(({ after: { employeeId, leaveType, name } }) => ({
      type: PERMIT_CHANGED,
      subject: employeeId,
      data: { employeeId, leaveType, permit: name },
    }));
}

/** One call of `changePermits`. */
interface Step {
  applied: AppliedChange[];
  isLogged: boolean;
}

/** Writes the steps' edits and events. */
async function report(tx: Transaction, { clock }: Context, steps: Step[], cause: Cause): Promise<void> {
  const logged = steps.flatMap(({ applied, isLogged }) => (isLogged ? applied : []));
  const events = eventsOf(steps.flatMap(({ applied }) => applied));
  if (events.length > 0) tx.signal('records');
  await tx.batch((batch) => [
    logEdits(batch, loggedPermit, versionsOf(logged), cause),
    writeEvents(batch, events, clock.now().toISOString()),
  ]);
}

/** By transaction, the steps that `asOneEdit` will report. */
const unreported = new WeakMap<Transaction, Step[]>();

/** For work that changes permits in several steps. Each permit gets one edit and one event, and not one for each step. */
export async function asOneEdit<Result>(
  tx: Transaction,
  context: Context,
  cause: Cause,
  work: () => Promise<Result>,
): Promise<Result> {
  const steps: Step[] = [];
  unreported.set(tx, steps);
  const result = await work().finally(() => unreported.delete(tx));
  await report(tx, context, steps, cause);
  return result;
}

/** Gives the permits that differ now. */
async function store(tx: Transaction, applied: AppliedChange[], usualCause: Cause, at: string): Promise<Permit[]> {
  const changed = applied
    .filter(({ before, permit }) => !isDeepStrictEqual(before, permit))
    .map(({ permit }) => permit);
  const latest = indexBy(changed, permitKey);
  const entries = applied.flatMap(({ permit: { employeeId, name }, postings, cause = usualCause }) =>
    postings.map((posting) => ({ employeeId, permit: name, ...posting, cause, at })),
  );
  await storePermits(tx, [...latest.values()], entries);
  return changed;
}

interface Options {
  /** No change is refused for the balance, and any overdraft is recorded. */
  allowOverdraft?: boolean;
  /** The policies gave these changes, so they make nobody due. */
  isDerived?: boolean;
  /** The caller rolls back at any refusal, so it is not worth finding which of hundreds of changes are at fault. */
  together?: boolean;
}

/** The caller has locked the employees. Each change has its own result, and those that are not refused are made. */
export async function changePermits(
  tx: Transaction,
  context: Context,
  changes: PermitChange[],
  cause: Cause,
  { allowOverdraft = false, isDerived = false, together = false }: Options = {},
): Promise<(ChangedPermit | Problem)[]> {
  if (changes.length === 0) return [];
  const changesOf = groupByEmployee(changes);
  const ids = [...changesOf.keys()];
  const [employees, stored] = await tx.batch((batch) => [employeesWithIds(batch, ids), permitsNamed(batch, changes)]);

  const byEmployee = new Map<string, AppliedChanges>();
  for (const [id, employee] of employees)
    byEmployee.set(id, applyChanges(employee, stored.get(id) ?? [], changesOf.get(id) ?? [], allowOverdraft));
  const atRisk = ids.filter((id) => byEmployee.get(id)?.shrinking.length);
  if (!allowOverdraft && atRisk.length > 0) {
    const { types, perEmployee } = await readEmployeeLeave(tx, atRisk);
    for (const leave of perEmployee) {
      const { employeeId } = leave.employee;
      byEmployee.set(employeeId, protectBookedLeave(leave, types, changesOf.get(employeeId) ?? [], together));
    }
  }

  const results = changes.map(
    (change) =>
      byEmployee.get(change.employeeId)?.results.get(change) ??
      notFound({ why: 'employee', employeeId: change.employeeId }),
  );
  const accepted = results.filter((result): result is AppliedChange => !(result instanceof Problem));
  const at = context.clock.now().toISOString();
  const changedIds = idsOf(await store(tx, accepted, cause, at));
  // What follows from a change to the employee is Leavebook's own work, and the ledger has it.
  const step = { applied: accepted, isLogged: !isDerived && cause.code !== 'schedule-change' };
  const earlierSteps = unreported.get(tx);
  if (earlierSteps) earlierSteps.push(step);
  else await report(tx, context, [step], cause);
  if (!isDerived) await markDue(tx, changedIds, at);
  if (allowOverdraft) await recordOverdrafts(tx, atRisk);
  return results.map((result) =>
    result instanceof Problem ? result : { permit: result.permit, outcome: outcomeOf(result) },
  );
}

/** For changes that stand or fall together. It throws the first refusal, so that the transaction is undone. */
export async function changeAllPermits(...given: Parameters<typeof changePermits>): Promise<ChangedPermit[]> {
  return (await changePermits(...given)).map((result) => {
    if (result instanceof Problem) throw result;
    return result;
  });
}
