// The company's policies as they are stored. A change takes the calendar's lock exclusively, and a change to an employee
// takes it shared, so neither misses the other.
import { isDeepStrictEqual } from 'node:util';
import { readLeaveType } from '../../balances/balances.js';
import type { Transaction } from '../../base/database/database.js';
import { fragment, type Sql } from '../../base/database/sql.js';
import { Table } from '../../base/database/table.js';
import { logEdits, type Editor, type LoggedRecord } from '../../base/edit-log.js';
import { indexBy } from '../../base/lists.js';
import { invalidField, notFound, Problem } from '../../base/problem.js';
import type { Context } from '../../context.js';
import { markDue } from '../../people/due.js';
import { idsOf, inPolicy } from '../../people/employees.js';
import { readNewHireDefaults } from '../../people/new-hires.js';
import { lock } from '../../plans/locks.js';
import {
  changedPolicy,
  changedTimingOf,
  latestVersionOf,
  newPolicy,
  type CompanyPolicy,
  type PolicyInput,
} from './policy.rules.js';

const policiesTable = new Table<CompanyPolicy>('policies', {
  name: 'text',
  leaveType: 'text',
  every: 'jsonb',
  anchor: 'date',
  grantAt: 'text',
  versions: 'jsonb',
});

const loggedPolicy: LoggedRecord<CompanyPolicy> = {
  record: 'policy',
  keyOf: ({ name }) => name,
  fieldsOf(policy) {
    const { name, versions, ...timing } = policy;
    return { ...timing, ...latestVersionOf(policy) };
  },
};

/** By name, in order. */
export async function readPolicies(sql: Sql): Promise<Map<string, CompanyPolicy>> {
  return indexBy(await policiesTable.select(sql, fragment`ORDER BY name`), ({ name }) => name);
}

export async function getPolicy(sql: Sql, name: string): Promise<CompanyPolicy> {
  const policy = (await readPolicies(sql)).get(name);
  if (!policy) throw notFound({ why: 'policy', name });
  return policy;
}

/** By policy. */
export async function countMembers(sql: Sql): Promise<Map<string, number>> {
  const counts = await sql.rows<{ name: string; members: number }>`
    SELECT membership ->> 'name' AS name, count(*)::int AS members
    FROM employees, jsonb_array_elements(policies) membership GROUP BY 1`;
  return new Map(counts.map(({ name, members }) => [name, members]));
}

const memberIdsOf = async (sql: Sql, name: string) =>
  idsOf(await sql.rows`SELECT "employeeId" FROM employees WHERE ${inPolicy(name)}`);

/** An adjusted grant outlasts its membership, and is the policy's again when the member returns. */
async function requireNoGrants(sql: Sql, name: string): Promise<void> {
  const grants = await sql.rows`SELECT FROM permits WHERE policy = ${name} AND NOT withdrawn LIMIT 1`;
  if (grants.length > 0) throw new Problem('wrong-status', { why: 'policy-has-grants', policy: name });
}

/** With its type by its own name. */
export async function withKnownType(sql: Sql, input: PolicyInput): Promise<PolicyInput> {
  const { name: leaveType, needsBalance } = await readLeaveType(sql, input.leaveType);
  if (!needsBalance) throw invalidField('leaveType', { code: 'no-balance' });
  return { ...input, leaveType };
}

/** Its members are only marked as due, so that the lock is short however many they are. */
export async function putPolicy(tx: Transaction, { clock }: Context, name: string, given: PolicyInput, editor: Editor) {
  await lock(tx, { calendar: 'exclusive' });
  const input = await withKnownType(tx, given);
  const before = (await readPolicies(tx)).get(name);
  const members = before ? await memberIdsOf(tx, name) : [];
  const fields = before && members.length > 0 ? changedTimingOf(before, input) : [];
  if (fields.length > 0) throw new Problem('wrong-status', { why: 'policy-fixed', policy: name, fields });
  if (before && before.leaveType !== input.leaveType) await requireNoGrants(tx, name);

  const after = before ? changedPolicy(before, input, members.length > 0, clock.today()) : newPolicy(name, input);
  if (!isDeepStrictEqual(before, after)) {
    await policiesTable.upsert(tx, [after], ['name']);
    await logEdits(tx, loggedPolicy, [{ before, after }], editor);
    await markDue(tx, members, clock.now().toISOString());
  }
  return { policy: after, members: members.length, created: !before };
}

export async function deletePolicy(tx: Transaction, name: string, editor: Editor): Promise<void> {
  await lock(tx, { calendar: 'exclusive' });
  const before = await getPolicy(tx, name);
  const members = (await memberIdsOf(tx, name)).length;
  if (members > 0) throw new Problem('wrong-status', { why: 'policy-has-members', policy: name, members });
  const { region } =
    [...(await readNewHireDefaults(tx)).values()].find(({ policies }) => policies.includes(name)) ?? {};
  if (region) throw new Problem('wrong-status', { why: 'policy-for-new-hires', policy: name, region });
  await requireNoGrants(tx, name);
  await tx.write`DELETE FROM policies WHERE name = ${name}`;
  await logEdits(tx, loggedPolicy, [{ before }], editor);
}
