// Keeps the derived permits equal to what the policies give.
import { measureOn } from '../balances/measure.rules.js';
import { changePermits } from '../balances/permit-changes.js';
import { ofEmployees, permitsOf } from '../balances/permit-queries.js';
import type { Transaction } from '../base/database/database.js';
import type { Sql } from '../base/database/sql.js';
import { Table } from '../base/database/table.js';
import { addMonths, ALL_TIME, type IsoDate } from '../base/dates.js';
import { distinct, groupBy, indexBy } from '../base/lists.js';
import { Problem } from '../base/problem.js';
import type { Cause } from '../base/sentences/history.js';
import type { Context } from '../context.js';
import { unmarked } from '../people/due.js';
import { employeesWithIds, type Employee } from '../people/employees.js';
import { latestOf, MONTHS_AHEAD, type AccrualState, type Derivation, type Member, type Policy } from './policy.js';

const statesTable = new Table<AccrualState>('accrual_states', {
  employeeId: 'text',
  derivedOn: 'date',
  nextDue: 'date',
  through: 'date',
  keptThrough: 'date',
  stoppedOn: 'date',
});

const NO_STATE = { derivedOn: null, nextDue: null, through: null, keptThrough: null, stoppedOn: null };

export const idsOf = (rows: { employeeId: string }[]) => rows.map(({ employeeId }) => employeeId);

/** Each policy's members among these employees, and all of those together. */
export async function membershipOf(sql: Sql, policies: Policy[], employeeIds: string[]) {
  const found = await sql.batch((batch) => policies.map((policy) => policy.membersAmong(batch, employeeIds)));
  const byPolicy = new Map(policies.map((policy, index) => [policy, new Set(idsOf(found[index] ?? []))]));
  return { byPolicy, all: new Set(idsOf(found.flat())) };
}

export async function readMembers(sql: Sql, employees: Employee[], today: IsoDate): Promise<Member[]> {
  if (employees.length === 0) return [];
  const ids = idsOf(employees);
  const [permits, states] = await sql.batch((batch) => [
    permitsOf(batch, ids),
    statesTable.select(batch, ofEmployees(ids)),
  ]);
  const stateOf = indexBy(states, ({ employeeId }) => employeeId);
  return employees.map((employee) => {
    const { employeeId } = employee;
    const state = stateOf.get(employeeId) ?? { employeeId, ...NO_STATE };
    return { employee, permits: permits.get(employeeId) ?? [], state, today };
  });
}

export interface Derived {
  created: number;
  updated: number;
  /** By employee. The caller must then roll back. */
  refused: Map<string, Problem>;
}

/** A year ahead, or up to `through` if that is later. The caller has locked the employees. */
export async function deriveGrants(
  tx: Transaction,
  context: Context,
  employees: Employee[],
  cause: Cause,
  through?: IsoDate,
  { allowOverdraft = true } = {},
): Promise<Derived> {
  const derived: Derived = { created: 0, updated: 0, refused: new Map() };
  if (employees.length === 0) return derived;
  const today = context.clock.today();
  const { byPolicy, all } = await membershipOf(tx, context.policies, idsOf(employees));
  const members = await readMembers(
    tx,
    employees.filter(({ employeeId }) => all.has(employeeId)),
    today,
  );
  if (through) for (const { state } of members) state.through = latestOf(state.through, through);

  const derivations: Derivation[] = [];
  for (const [policy, ids] of byPolicy) {
    const own = members.filter(({ employee }) => ids.has(employee.employeeId));
    if (own.length > 0) derivations.push(...(await policy.derive(tx, own)));
  }

  const changes = derivations.flatMap((derivation) => derivation.changes);
  const grants = changes.filter(({ terms }) => !terms?.withdrawn);
  const results = await changePermits(tx, context, grants, cause, { allowOverdraft, isDerived: true });
  results.forEach((result, index) => {
    if (result instanceof Problem) derived.refused.set(grants[index]?.employeeId ?? '', result);
    else if (result.outcome !== 'unchanged') derived[result.outcome]++;
  });
  // One that booked leave depends on is refused, and so stays.
  const withdrawals = changes.filter(({ terms }) => terms?.withdrawn);
  const withdrawn = await changePermits(tx, context, withdrawals, cause, { isDerived: true });
  derived.updated += withdrawn.filter((result) => !(result instanceof Problem)).length;

  const byEmployee = groupBy(derivations, ({ employeeId }) => employeeId);
  const states = members.map(({ state }) => {
    const [next] = distinct((byEmployee.get(state.employeeId) ?? []).map(({ nextGrantOn }) => nextGrantOn)).sort();
    return { ...state, derivedOn: today, nextDue: next ? addMonths(next, -MONTHS_AHEAD) : null };
  });
  await statesTable.upsert(tx, states, ['employeeId']);
  return derived;
}

/** Their grants that are due by today stay, though no accrual gives them now. The caller has locked them, and derives next. */
export async function noteAccrualStopped(tx: Transaction, employees: Employee[], today: IsoDate): Promise<void> {
  if (employees.length === 0) return;
  await tx.write`
    INSERT INTO accrual_states ("employeeId", "stoppedOn") SELECT unnest(${idsOf(employees)}::text[]), ${today}::date
    ON CONFLICT ("employeeId") DO UPDATE SET "stoppedOn" = excluded."stoppedOn"`;
}

/** Derives the policy's grants again, and names each whose size or dates differ. It passes over those who are due. */
export async function auditGrants(sql: Sql, policy: Policy, employeeIds: string[]): Promise<string[]> {
  const memberIds = idsOf(await policy.membersAmong(sql, employeeIds));
  if (memberIds.length === 0) return [];
  // A change of holidays marks employees only at its end.
  if (await sql.prisma.job.findFirst({ where: { kind: 'holiday-recount' }, select: { id: true } })) return [];
  const employees = await employeesWithIds(sql, await unmarked(sql, memberIds));
  const members = (await readMembers(sql, [...employees.values()], ALL_TIME.startDate))
    // An upgrade from the earlier rules leaves everyone due without a mark.
    .filter(({ state }) => state.derivedOn !== null || state.nextDue === null)
    // A grant that has come within the horizon since then waits for the daily loop.
    .map((member) => ({ ...member, today: member.state.derivedOn ?? member.employee.accrualFrom ?? member.today }));
  const memberOf = indexBy(members, ({ employee }) => employee.employeeId);

  const changes = (await policy.derive(sql, members)).flatMap((derivation) => derivation.changes);
  return changes.flatMap(({ employeeId, name, terms }) => {
    if (!terms || terms.withdrawn) return [];
    const { employee, permits } = memberOf.get(employeeId) as Member;
    const stored = permits.find((permit) => permit.name === name);
    if (stored && (['worth', 'validFrom', 'validTo'] as const).every((field) => stored[field] === terms[field]))
      return [];
    const { days } = measureOn(employee, terms.validFrom);
    const holds = stored
      ? `has ${days(stored.worth)} days from ${stored.validFrom} to ${stored.validTo}`
      : 'is missing';
    return `Grant ${name} of ${employeeId} ${holds}, but the rules give ${days(terms.worth ?? 0)} from ${terms.validFrom} to ${terms.validTo}`;
  });
}
