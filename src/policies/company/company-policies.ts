// All the policies that a company has written, as one implementation of `Policy`, since a cap counts the grants of them all.
import { LEAVE, type LeavePlan } from '../../balances/leave.rules.js';
import { adjustmentEntriesOf, type PermitEntry } from '../../balances/permit-queries.js';
import type { Clock } from '../../base/clock.js';
import type { Sql } from '../../base/database/sql.js';
import { FOR_EVER } from '../../base/dates.js';
import { groupByEmployee, ofEmployees } from '../../people/employees.js';
import { CORE_COLUMNS } from '../../plans/plan-queries.js';
import type { Member, Policy } from '../policy.js';
import { derivationOf, yearsGrantedBy, type MemberWithHistory, type Policies } from './derivation.rules.js';
import { policyInName } from './grants.rules.js';
import { readPolicies } from './policy-queries.js';

/** Only those who have a cap get theirs. */
async function withHistory(sql: Sql, clock: Clock, members: Member[], policies: Policies) {
  const capping = [...policies.values()].filter(({ versions }) =>
    versions.some(({ steps }) => steps.some(({ cap }) => cap !== undefined)),
  );
  const names = new Set(capping.map(({ name }) => name));
  const ids = members.flatMap(({ employee }) =>
    employee.policies.some(({ name }) => names.has(name)) ? employee.employeeId : [],
  );
  const [plans, entries] = await sql.batch((batch) => [
    batch.rows<LeavePlan>`
      SELECT ${CORE_COLUMNS} FROM plans ${ofEmployees(ids)} AND kind = ${LEAVE} AND status = 'Approved'
        AND details ->> 'leaveType' = ANY (${capping.map(({ leaveType }) => leaveType)}::text[])`,
    adjustmentEntriesOf(batch, ids),
  ]);
  const plansOf = groupByEmployee(plans);
  // A settlement that is recorded before the last working day must not make room for more days, which would be owed again.
  const postedOn = ({ cause, at }: PermitEntry) => (cause.code === 'settlement' ? FOR_EVER : clock.dayOf(at));
  const entriesOf = groupByEmployee(entries.map((entry) => ({ ...entry, postedOn: postedOn(entry) })));
  return members.map((member): MemberWithHistory => {
    const { employeeId } = member.employee;
    return { ...member, plans: plansOf.get(employeeId) ?? [], entries: entriesOf.get(employeeId) ?? [] };
  });
}

export const companyPolicies = (clock: Clock): Policy => ({
  // Whoever has left their last policy still has grants to take back. OFFSET 0 keeps one index lookup an employee.
  membersAmong: (sql, employeeIds) => sql.rows`
    SELECT "employeeId" FROM employees ${ofEmployees(employeeIds)} AND (policies <> '[]' OR EXISTS (
      SELECT FROM permits WHERE "employeeId" = employees."employeeId" AND policy IS NOT NULL AND NOT withdrawn OFFSET 0))`,

  async derive(sql, members) {
    const policies = await readPolicies(sql);
    return (await withHistory(sql, clock, members, policies)).map((member) => derivationOf(member, policies));
  },

  reservesName: (name) => policyInName(name) !== undefined,

  readYearsGranted: async (sql) => yearsGrantedBy(await readPolicies(sql)),
});
