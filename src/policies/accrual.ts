// Keeps the statutory permits equal to what the rules give.
import { changePermits } from '../balances/permit-changes.js';
import type { Cause } from '../base/causes.js';
import type { Transaction } from '../base/database/database.js';
import type { IsoDate } from '../base/dates.js';
import { Problem } from '../base/problem.js';
import type { Context } from '../context.js';
import type { Employee } from '../people/employees.js';
import { readDerivations, statesTable, withGrants } from './derivations.js';
import { changesFor, nextDueOf, withdrawalsFor, type Derivation } from './deriving.rules.js';

export interface Derived {
  created: number;
  updated: number;
  /** By employee. The caller must then roll back. */
  refused: Map<string, Problem>;
}

/** The caller has locked the employees. */
export async function derive(
  tx: Transaction,
  context: Context,
  derivations: Derivation[],
  cause: Cause,
  allowOverdraft: boolean,
) {
  const derived: Derived = { created: 0, updated: 0, refused: new Map() };
  const changes = derivations.flatMap(changesFor);
  (await changePermits(tx, context, changes, cause, { allowOverdraft })).forEach((result, index) => {
    if (result instanceof Problem) derived.refused.set(changes[index]?.employeeId ?? '', result);
    else if (result.outcome !== 'unchanged') derived[result.outcome]++;
  });
  // One that booked leave depends on is refused, and so stays.
  const withdrawn = await changePermits(tx, context, derivations.flatMap(withdrawalsFor), cause);
  derived.updated += withdrawn.filter((result) => !(result instanceof Problem)).length;

  const states = derivations.map((each) => ({ ...each.state, nextDue: nextDueOf(each), derivedOn: each.today }));
  await statesTable.upsert(tx, states, ['employeeId']);
  return derived;
}

/** As a fact, a year ahead or up to `through` if that is later. The caller has locked the employees. */
export async function deriveAccruals(
  tx: Transaction,
  context: Context,
  employees: Employee[],
  cause: Cause,
  through?: IsoDate,
): Promise<Derived> {
  const accruing = await withGrants(tx, employees);
  if (accruing.length === 0) return { created: 0, updated: 0, refused: new Map() };
  const derivations = await readDerivations(tx, accruing, context.clock.today());
  for (const { state } of derivations) if (through && through > (state.through ?? '')) state.through = through;
  return derive(tx, context, derivations, cause, true);
}
