// The company's own grant policies and their members. One employee's memberships are in memberships.ts.
import { z } from 'zod';
import { policyBasisSchema } from '../../balances/permit.rules.js';
import { byCaller } from '../../base/causes.js';
import { externalId, optional } from '../../base/fields.js';
import { runAccruals } from '../../bulk/accrual-run.js';
import { aboutWhom, asList, whomSchema } from '../../bulk/selection.js';
import { addPolicyMembers, newMemberSchema, newMembersInput } from '../../operations/policy-members.js';
import { listEmployees } from '../../people/employees.js';
import { membershipIn, policyName, type Membership } from '../../people/memberships.rules.js';
import { lock } from '../../plans/locks.js';
import {
  countMembers,
  deletePolicy,
  getPolicy,
  putPolicy,
  readPolicies,
  withKnownType,
} from '../../policies/company/policy-queries.js';
import {
  everySchema,
  GRANT_TIMES,
  latestVersionOf,
  policyInput,
  SIZINGS,
  type CompanyPolicy,
} from '../../policies/company/policy.rules.js';
import { previewInput, previewOf } from '../../policies/company/preview.rules.js';
import { listOf, offsetFields, pageFields } from '../pages.js';
import { requireExpected, taggedReply } from '../preconditions.js';
import { reply, route, workRequestOf, type Route, type Services } from '../route.js';

const POLICY_PATH = '/v1/policies/{name}';
const params = z.object({ name: policyName });

const versionSchema = z.object({
  since: z.iso.date().nullable().describe('These terms give the grants that are due from this day. Null in the first'),
  steps: z.array(policyBasisSchema.shape.step.extend({ cap: z.number().optional() })),
  joining: z.enum(SIZINGS),
  leaving: z.enum(SIZINGS),
  byWorkingDays: z.boolean(),
  roundUpTo: z.number().nullable(),
  validMonths: z.int().nullable(),
});

const policySchema = z.object({
  name: z.string(),
  leaveType: z.string(),
  every: everySchema,
  anchor: z.iso.date().nullable(),
  grantAt: z.enum(GRANT_TIMES),
  ...versionSchema.shape,
  versions: z.array(versionSchema).describe("In order. The policy's own fields show the last"),
  members: z.int().describe('How many employees it has, with those whose membership has ended'),
});

const showPolicy = (policy: CompanyPolicy, members = 0) => ({ ...policy, ...latestVersionOf(policy), members });

const memberSchema = whomSchema.extend({
  hiredOn: z.iso.date().nullable(),
  lastWorkingDay: z.iso.date().nullable(),
  from: z.iso.date(),
  to: z.iso.date().nullable(),
});

const previewedGrant = z.object({
  validFrom: z.iso.date().describe('The day that it falls due'),
  validTo: z.iso.date().describe('2999-12-31 is for ever'),
  days: z.number(),
  hours: z.number(),
  basis: policyBasisSchema,
});

export function policyRoutes(services: Services): Route[] {
  const { database, context } = services;
  return [
    route({
      method: 'get',
      path: '/v1/policies',
      summary: 'List the grant policies, by name',
      needs: 'keep-records',
      query: z.strictObject(offsetFields),
      answer: listOf(policySchema),
      handle: ({ page }) =>
        database.snapshot(async (sql) => {
          const members = await countMembers(sql);
          const policies = [...(await readPolicies(sql)).values()];
          return reply(await page(policies.map((policy) => showPolicy(policy, members.get(policy.name)))));
        }),
    }),
    route({
      method: 'get',
      path: POLICY_PATH,
      summary: 'Read a grant policy',
      needs: 'keep-records',
      params,
      answer: policySchema,
      handle: ({ params: { name } }) =>
        database.snapshot(async (sql) => {
          const policy = await getPolicy(sql, name);
          return taggedReply(showPolicy(policy, (await countMembers(sql)).get(name)), policy);
        }),
    }),
    route({
      method: 'put',
      path: POLICY_PATH,
      summary:
        'Add or replace a grant policy. Once it has members, `leaveType`, `every`, `anchor` and `grantAt` are fixed',
      refusals: ['unknown-leave-type', 'wrong-status'],
      needs: 'manage',
      params,
      honoursIfMatch: true,
      honoursIfNoneMatch: true,
      body: policyInput,
      statuses: [201, 200],
      answer: policySchema,
      async handle(call) {
        const { caller, params, body } = call;
        const answer = await call.commit(async (tx) => {
          await lock(tx, { calendar: 'exclusive' });
          requireExpected(call, params.name, (await readPolicies(tx)).get(params.name));
          const { policy, members, created } = await putPolicy(tx, context, params.name, body, byCaller(caller));
          return reply(showPolicy(policy, members), created ? 201 : 200);
        });
        // The members' marks outlast a crash, and tell the audit to wait. This run lets the caller read the grants at once.
        await runAccruals(services, workRequestOf(call), { policy: params.name });
        return answer;
      },
    }),
    route({
      method: 'delete',
      path: POLICY_PATH,
      summary: 'Delete a policy that has no members and no grants, and that no defaults for new hires name',
      refusals: ['not-found', 'wrong-status'],
      needs: 'manage',
      params,
      statuses: [204],
      handle: ({ caller, params: { name }, commit }) =>
        commit(async (tx) => {
          await deletePolicy(tx, name, byCaller(caller));
          return { status: 204 };
        }),
    }),
    route({
      method: 'post',
      path: '/v1/policy-previews',
      summary: 'List the grants that a policy would give to someone who works the usual week and takes no leave',
      refusals: ['unknown-leave-type'],
      needs: 'manage',
      body: previewInput,
      answer: listOf(previewedGrant),
      async handle({ body }) {
        const policy = await withKnownType(database.sql, body.policy);
        return reply(asList(previewOf({ ...body, policy }, context.region, context.clock.today())));
      },
    }),
    route({
      method: 'get',
      path: `${POLICY_PATH}/members`,
      summary: "List a policy's members, by id",
      needs: 'keep-records',
      params,
      query: z.strictObject({ search: optional(externalId), team: optional(externalId), ...pageFields(externalId) }),
      answer: listOf(memberSchema),
      async handle({ params: { name }, query, page }) {
        const filter = { ...query, scope: 'all' as const, policy: (await getPolicy(database.sql, name)).name };
        const members = await page({
          read: (after: string | undefined, count) => listEmployees(database.sql, { ...filter, after }, count),
          keyOf: ({ employeeId }) => employeeId,
          show(employee) {
            const { from, to } = membershipIn(employee, name) as Membership;
            const { hiredOn, lastWorkingDay } = employee;
            return { ...aboutWhom(employee), hiredOn, lastWorkingDay, from, to };
          },
        });
        return reply(members);
      },
    }),
    route({
      method: 'post',
      path: `${POLICY_PATH}/members`,
      summary:
        'Add a team, some employees or everyone to a policy. Whoever is passed over has a `problem` that says why',
      refusals: ['not-found', 'unknown-employee'],
      needs: 'manage',
      params,
      body: newMembersInput,
      answer: listOf(newMemberSchema),
      handle: async (call) =>
        reply(await addPolicyMembers(services, workRequestOf(call, call.body.dryRun), call.params.name, call.body)),
    }),
  ];
}
