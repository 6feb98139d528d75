// Keeps the statutory permits equal to what the rules give.
import type { Context, Parts } from '../../../approvals/context.js';
import type { Cause } from '../../../base/causes.js';
import type { Transaction } from '../../../base/database/database.js';
import { addMonths, MS_A_DAY, type IsoDate } from '../../../base/dates.js';
import { indexBy } from '../../../base/lists.js';
import type { Loop } from '../../../base/loop.js';
import { Problem } from '../../../base/problem.js';
import { employeePages, lockEmployees, type Employee } from '../../../people/employees.js';
import { ANNUAL } from '../plans/leave-plan.rules.js';
import { accrualsOf, isAccrualName } from './accrual.rules.js';
import type { Permit } from '../permits/balance.rules.js';
import { changePermits, type PermitChange } from '../permits/permit-changes.js';
import { permitsOf } from '../permits/permit-queries.js';

export interface Derived {
  created: number;
  updated: number;
  /** By employee. Their permits stay as they were. */
  refused: Map<string, Problem>;
}

function changesFor(employee: Employee, permits: Permit[], horizon: IsoDate): PermitChange[] {
  const { employeeId, accrual, accrualFrom } = employee;
  const stored = indexBy(
    permits.filter(({ name }) => isAccrualName(name)),
    ({ name }) => name,
  );
  // What an earlier run derived further ahead stays derived.
  const through = [...stored.values()].reduce(
    (latest, { validFrom }) => (validFrom > latest ? validFrom : latest),
    horizon,
  );
  const all = accrual ? accrualsOf(employee, accrual, through) : [];
  const due = indexBy(
    all.filter(({ validFrom }) => validFrom >= (accrualFrom ?? '')),
    ({ name }) => name,
  );
  const noLongerDue = [...stored.values()]
    .filter(({ name }) => !due.has(name))
    .map((permit) => ({ ...permit, units: 0 }));
  return [...due.values(), ...noLongerDue]
    .filter(({ name, units, validTo }) => stored.get(name)?.units !== units || stored.get(name)?.validTo !== validTo)
    .map(({ name, validFrom, validTo, units }) => ({
      employeeId,
      name,
      terms: { leaveType: ANNUAL, validFrom, validTo, units },
    }));
}

/** Derives a year ahead, or up to `through` if that is later. The caller has locked the employees. */
export async function deriveAccruals(
  tx: Transaction,
  context: Context,
  employees: Employee[],
  cause: Cause,
  through = '',
): Promise<Derived> {
  const derived: Derived = { created: 0, updated: 0, refused: new Map() };
  if (employees.length === 0) return derived;
  const yearAhead = addMonths(context.clock.today(), 12);
  const permits = await permitsOf(
    tx,
    employees.map(({ employeeId }) => employeeId),
  );
  const changes = employees.flatMap((employee) =>
    changesFor(employee, permits.get(employee.employeeId) ?? [], through > yearAhead ? through : yearAhead),
  );
  const results = await changePermits(tx, context, changes, cause);
  changes.forEach(({ employeeId }, index) => {
    const result = results[index];
    if (result instanceof Problem) derived.refused.set(employeeId, result);
    else if (result && result.outcome !== 'unchanged') derived[result.outcome]++;
  });
  return derived;
}

async function derivePage(tx: Transaction, context: Context, page: Employee[], cause: Cause, through?: IsoDate) {
  const locked = await lockEmployees(
    tx,
    page.filter(({ accrual }) => accrual).map(({ employeeId }) => employeeId),
  );
  return deriveAccruals(tx, context, [...locked.values()], cause, through);
}

export async function runAccruals(
  tx: Transaction,
  context: Context,
  through: IsoDate | undefined,
  cause: Cause,
): Promise<Derived> {
  const total: Derived = { created: 0, updated: 0, refused: new Map() };
  for await (const page of employeePages(tx)) {
    const { created, updated, refused } = await derivePage(
      tx,
      context,
      page,
      { ...cause, code: 'accrual-run' },
      through,
    );
    total.created += created;
    total.updated += updated;
    refused.forEach((problem, employeeId) => total.refused.set(employeeId, problem));
  }
  return total;
}

/** Derives once for each "today". Every process does: a repeat grants nothing more. */
export function accrualLoop({ database, context, log }: Parts): Loop {
  let derivedOn: IsoDate | undefined;
  async function runOnce(stopping?: AbortSignal) {
    const today = context.clock.today();
    if (derivedOn === today) return undefined;
    for await (const page of employeePages(database.sql, 200)) {
      if (stopping?.aborted) return undefined;
      if (!page.some(({ accrual }) => accrual)) continue;
      const { refused } = await database.transaction((tx) => derivePage(tx, context, page, { code: 'daily-accrual' }));
      refused.forEach(({ message }, employeeId) =>
        log.warn({ employeeId, detail: message }, 'statutory leave could not be derived'),
      );
    }
    derivedOn = today;
    return undefined;
  }
  return { name: 'accrual', everyMs: MS_A_DAY / 96, runOnce };
}
