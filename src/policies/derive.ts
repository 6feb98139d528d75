// Keeps the derived permits equal to what the policies give.
import { isDeepStrictEqual } from 'node:util';
import { measureOn } from '../balances/measure.rules.js';
import { changePermits } from '../balances/permit-changes.js';
import { applyChanges } from '../balances/permit-changes.rules.js';
import { permitsOf } from '../balances/permit-queries.js';
import { permitKey } from '../balances/permit.rules.js';
import type { Transaction } from '../base/database/database.js';
import type { Sql } from '../base/database/sql.js';
import { Table } from '../base/database/table.js';
import { addMonths, ALL_TIME, latestOf, type IsoDate } from '../base/dates.js';
import { distinct, groupBy, indexBy } from '../base/lists.js';
import { Problem } from '../base/problem.js';
import type { Cause } from '../base/sentences/history.js';
import { HOLIDAY_RECOUNT } from '../calendar/holidays.js';
import type { Context } from '../context.js';
import { unmarked } from '../people/due.js';
import { employeesWithIds, groupByEmployee, idsOf, ofEmployees, type Employee } from '../people/employees.js';
import {
  MONTHS_AHEAD,
  type AccrualState,
  type Derivation,
  type Member,
  type Policy,
  type YearsGranted,
} from './policy.js';

const statesTable = new Table<AccrualState>('accrual_states', {
  employeeId: 'text',
  derivedOn: 'date',
  nextDue: 'date',
  through: 'date',
  keptThrough: 'date',
  stoppedOn: 'date',
});

const NO_STATE = { derivedOn: null, nextDue: null, through: null, keptThrough: null, stoppedOn: null };

/** Each policy's members among these employees, and all of those together. */
export async function membershipOf(sql: Sql, policies: Policy[], employeeIds: string[]) {
  const found = await sql.batch((batch) => policies.map((policy) => policy.membersAmong(batch, employeeIds)));
  const byPolicy = new Map(policies.map((policy, index) => [policy, new Set(idsOf(found[index] ?? []))]));
  return { byPolicy, all: new Set(idsOf(found.flat())) };
}

/** Of all the policies together. */
export async function readYearsGranted(sql: Sql, policies: Policy[]): Promise<YearsGranted> {
  const ofEach: (YearsGranted | undefined)[] = [];
  for (const policy of policies) ofEach.push(await policy.readYearsGranted?.(sql));
  return (employee, through) => ofEach.flatMap((yearsGranted) => yearsGranted?.(employee, through) ?? []);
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

/** With their permits as these derivations would leave them. */
function afterDerivations(member: Member, derivations: Derivation[] = []): Member {
  const changes = derivations.flatMap((each) => each.changes);
  if (changes.length === 0) return member;
  return { ...member, permits: applyChanges(member.employee, member.permits, changes, true).permits };
}

/** Each policy sees what those before it give, as a cap must count that. */
async function derivationsOf(sql: Sql, byPolicy: Map<Policy, Set<string>>, members: Member[]): Promise<Derivation[]> {
  const derivations: Derivation[] = [];
  for (const [policy, ids] of byPolicy) {
    const earlier = groupByEmployee(derivations);
    const own = members
      .filter(({ employee }) => ids.has(employee.employeeId))
      .map((member) => afterDerivations(member, earlier.get(member.employee.employeeId)));
    if (own.length > 0) derivations.push(...(await policy.derive(sql, own)));
  }
  return derivations;
}

/**
 * A year ahead, or up to `through` if that is later. The caller has locked the employees, and must roll back if any is
 * refused.
 */
export async function deriveGrants(
  tx: Transaction,
  context: Context,
  employees: Employee[],
  cause: Cause,
  { through, allowOverdraft = true }: { through?: IsoDate; allowOverdraft?: boolean } = {},
) {
  const derived = { created: 0, updated: 0, refused: new Map<string, Problem>() };
  if (employees.length === 0) return derived;
  const today = context.clock.today();
  const { byPolicy, all } = await membershipOf(tx, context.policies, idsOf(employees));
  const ofAPolicy = employees.filter(({ employeeId }) => all.has(employeeId));
  const members = await readMembers(tx, ofAPolicy, today);
  const reaching = (state: AccrualState) => (through ? { ...state, through: latestOf(state.through, through) } : state);
  const derivations = await derivationsOf(
    tx,
    byPolicy,
    members.map((member) => ({ ...member, state: reaching(member.state) })),
  );

  for (const [isAllowed, some] of groupBy(derivations, (each) => each.allowOverdraft ?? allowOverdraft)) {
    const changes = some.flatMap((each) => each.changes);
    const results = await changePermits(tx, context, changes, cause, {
      allowOverdraft: isAllowed,
      isDerived: true,
      together: true,
    });
    results.forEach((result, index) => {
      if (result instanceof Problem) derived.refused.set(changes[index]?.employeeId ?? '', result);
      else if (result.outcome !== 'unchanged') derived[result.outcome]++;
    });
  }
  const withdrawals = derivations.flatMap((each) => each.withdrawals ?? []);
  const withdrawn = await changePermits(tx, context, withdrawals, cause, { isDerived: true });
  derived.updated += withdrawn.filter((result) => !(result instanceof Problem)).length;

  const byEmployee = groupByEmployee(derivations);
  const states = members.flatMap(({ state }) => {
    const [next] = distinct((byEmployee.get(state.employeeId) ?? []).map(({ nextGrantOn }) => nextGrantOn)).sort();
    const after = { ...reaching(state), derivedOn: today, nextDue: next ? addMonths(next, -MONTHS_AHEAD) : null };
    return isDeepStrictEqual(state, after) ? [] : after;
  });
  await statesTable.upsert(tx, states, ['employeeId']);
  return derived;
}

/** The grants up to that date which are too far ahead to have been derived. Nothing is stored. */
export async function underivedGrants(sql: Sql, { policies, clock }: Context, employees: Employee[], date: IsoDate) {
  const today = clock.today();
  if (date < addMonths(today, MONTHS_AHEAD)) return [];
  const { byPolicy } = await membershipOf(sql, policies, idsOf(employees));
  const members = await readMembers(sql, employees, today);
  const stored = new Set(members.flatMap(({ permits }) => permits.map(permitKey)));
  for (const { state } of members) state.through = date;
  const derivations = await derivationsOf(sql, byPolicy, members);
  return derivations
    .flatMap(({ changes }) => changes)
    .filter((change) => !stored.has(permitKey(change)) && (change.terms?.validFrom ?? '') <= date);
}

/** Their grants that are due by today stay, though no accrual gives them now. The caller has locked them, and derives next. */
export async function noteAccrualStopped(tx: Transaction, employees: Employee[], today: IsoDate): Promise<void> {
  if (employees.length === 0) return;
  await tx.write`
    INSERT INTO accrual_states ("employeeId", "stoppedOn") SELECT unnest(${idsOf(employees)}::text[]), ${today}::date
    ON CONFLICT ("employeeId") DO UPDATE SET "stoppedOn" = excluded."stoppedOn"`;
}

/** Derives every policy's grants again, and names each whose size or dates differ. It passes over those who are due. */
export async function auditGrants(sql: Sql, policies: Policy[], employeeIds: string[]): Promise<string[]> {
  const { byPolicy, all } = await membershipOf(sql, policies, employeeIds);
  if (all.size === 0) return [];
  // A change of holidays marks employees only at its end.
  if (await sql.prisma.job.findFirst({ where: { kind: HOLIDAY_RECOUNT }, select: { id: true } })) return [];
  const employees = await employeesWithIds(sql, await unmarked(sql, [...all]));
  const members = (await readMembers(sql, [...employees.values()], ALL_TIME.startDate))
    // An upgrade from the earlier rules leaves everyone due without a mark.
    .filter(({ state }) => state.derivedOn !== null || state.nextDue === null)
    // A grant that has come within the horizon since then waits for the daily loop.
    .map((member) => ({ ...member, today: member.state.derivedOn ?? member.employee.accrualFrom ?? member.today }));
  const memberOf = indexBy(members, ({ employee }) => employee.employeeId);

  const changes = (await derivationsOf(sql, byPolicy, members)).flatMap((derivation) => derivation.changes);
  return changes.flatMap(({ employeeId, name, terms }) => {
    if (!terms) return [];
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
