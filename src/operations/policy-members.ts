// Adding a team, or everyone, to a policy.
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import type { Transaction } from '../base/database/database.js';
import { keepingAccepted } from '../base/database/partial.js';
import { advice, isoDate, optional, refuserIn } from '../base/fields.js';
import { attempt, Problem } from '../base/problem.js';
import { runLongWork, type LongWork, type Step, type WorkRequest } from '../bulk/long-work.js';
import {
  aboutWhom,
  asList,
  chosenEmployees,
  refusedFor,
  resultSchema,
  whomFields,
  type List,
} from '../bulk/selection.js';
import type { Context, Parts } from '../context.js';
import type { EmployeeChange } from '../people/employee-changes.rules.js';
import type { Employee } from '../people/employees.js';
import { membershipIn, withMembership, type Membership } from '../people/memberships.rules.js';
import { getPolicy } from '../policies/company/policy-queries.js';
import { changeEmployees } from './employee-changes.js';

/** One may get hundreds of grants, and the step's employees can submit nothing meanwhile. */
const EMPLOYEES_A_STEP = 50;

export const newMembersInput = z
  .strictObject({
    from: z
      .union([z.literal('hiredOn'), isoDate], {
        error: advice({ code: 'malformed', why: 'date', message: 'must be a date, as YYYY-MM-DD, or hiredOn' }),
      })
      .describe("They get the grants that fall due from this day. `hiredOn` stands for each one's hire date"),
    to: optional(isoDate).describe('And up to this one'),
    ...whomFields,
  })
  .superRefine(({ from, to }, context) => {
    if (to && from !== 'hiredOn' && to < from) refuserIn(context)('to', { code: 'not-before', other: 'from' });
  });

export const newMemberSchema = resultSchema.extend({ from: z.iso.date().nullable(), to: z.iso.date().nullable() });
type Result = z.input<typeof newMemberSchema>;

/** Other dates could take grants back, so whoever is a member already is passed over. */
function changeFor(employee: Employee, given: Membership): EmployeeChange {
  const { employeeId, hiredOn, lastWorkingDay, policies } = employee;
  if (!hiredOn) throw new Problem('not-employed', { why: 'policy-needs-hire-date' });
  const membership = { ...given, from: given.from === 'hiredOn' ? hiredOn : given.from };
  const { name, from, to } = membership;
  const stored = membershipIn(employee, name);
  if (stored && !isDeepStrictEqual(stored, membership))
    throw new Problem('wrong-status', { why: 'already-member', from: stored.from });
  const isOutside = (lastWorkingDay !== null && lastWorkingDay < from) || (to !== null && to < hiredOn);
  if (!stored && isOutside) throw new Problem('not-employed', { why: 'outside-membership' });
  return { employeeId, policies: withMembership(policies, membership) };
}

async function addMembers(tx: Transaction, context: Context, step: Step<Membership>): Promise<Result[]> {
  const { employees, input, cause } = step;
  const asked = employees.map((employee) => attempt(() => changeFor(employee, input)));
  const changes = asked.filter((each): each is EmployeeChange => !(each instanceof Problem));
  const results = await keepingAccepted(tx, changes, (some) => changeEmployees(tx, context, some, cause));
  return asked.map((change, index) => {
    const whom = aboutWhom(employees[index] as Employee);
    const result = change instanceof Problem ? change : (results[changes.indexOf(change)] as (typeof results)[number]);
    if (result instanceof Problem) return { ...whom, ...refusedFor(result), from: null, to: null };
    const { from, to } = membershipIn(result.employee, input.name) as Membership;
    return { ...whom, outcome: result.outcome === 'unchanged' ? 'unchanged' : 'done', from, to };
  });
}

export const newMembers: LongWork<Membership, Result, List<Result>> = {
  jobKind: 'policy-members',
  step: addMembers,
  answer: asList,
};

export const addPolicyMembers = (
  parts: Parts,
  request: WorkRequest,
  name: string,
  { from, to = null, ...whom }: z.output<typeof newMembersInput>,
) =>
  runLongWork(parts, newMembers, request, async (tx) => ({
    name: 'policy-members',
    cause: { code: 'caller', by: request.by },
    input: { name: (await getPolicy(tx, name)).name, from, to },
    items: await chosenEmployees(tx, whom),
    itemsAStep: EMPLOYEES_A_STEP,
  }));
