import { z } from 'zod';
import { byCaller } from '../../base/causes.js';
import { externalId } from '../../base/fields.js';
import { Problem } from '../../base/problem.js';
import { regionField } from '../../calendar/regions.js';
import { listWithoutLeave } from '../../operations/without-leave.js';
import { ACCRUAL_BASES } from '../../people/employments.rules.js';
import {
  deleteNewHireDefaults,
  getNewHireDefaults,
  putNewHireDefaults,
  readNewHireDefaults,
} from '../../people/new-hires.js';
import { newHiresInput } from '../../people/new-hires.rules.js';
import { lock } from '../../plans/locks.js';
import { readPolicies } from '../../policies/company/policy-queries.js';
import { listOf, offsetFields, pageFields } from '../pages.js';
import { requireExpected, taggedReply } from '../preconditions.js';
import { reply, route, type Route, type Services } from '../route.js';

const defaultsSchema = z.object({
  region: z.string(),
  from: z.iso.date(),
  accrual: z.enum(ACCRUAL_BASES).nullable(),
  leaveYearStart: z.string().nullable(),
  policies: z.array(z.string()),
});

const ofRegion = { path: '/v1/new-hires/{region}', params: z.object({ region: regionField }) };

export const newHireRoutes = ({ database, context }: Services): Route[] => [
  route({
    method: 'get',
    path: '/v1/new-hires',
    summary: "List the regions' defaults for new hires",
    needs: 'keep-records',
    query: z.strictObject(offsetFields),
    answer: listOf(defaultsSchema),
    handle: async ({ page }) => reply(await page([...(await readNewHireDefaults(database.sql)).values()])),
  }),
  route({
    ...ofRegion,
    method: 'get',
    summary: "Read a region's defaults for new hires",
    needs: 'keep-records',
    answer: defaultsSchema,
    async handle({ params }) {
      const defaults = await getNewHireDefaults(database.sql, params.region);
      return taggedReply(defaults, defaults);
    },
  }),
  route({
    ...ofRegion,
    method: 'put',
    summary: 'Set what those who are added in a region from now on get, unless their own request says otherwise',
    refusals: ['unknown-policy'],
    needs: 'manage',
    honoursIfMatch: true,
    honoursIfNoneMatch: true,
    body: newHiresInput,
    statuses: [201, 200],
    answer: defaultsSchema,
    handle: ({ caller, params, body, header, commit }) =>
      commit(async (tx) => {
        await lock(tx, { calendar: 'exclusive' });
        requireExpected({ header }, params.region, (await readNewHireDefaults(tx)).get(params.region));
        const known = await readPolicies(tx);
        for (const policy of body.policies) if (!known.has(policy)) throw new Problem('unknown-policy', { policy });
        const defaults = { ...params, ...body };
        const { created } = await putNewHireDefaults(tx, defaults, byCaller(caller));
        return reply(defaults, created ? 201 : 200);
      }),
  }),
  route({
    ...ofRegion,
    method: 'delete',
    summary: "Remove a region's defaults for new hires. Those who got them keep them",
    needs: 'manage',
    honoursIfMatch: true,
    statuses: [204],
    handle: ({ caller, params, header, commit }) =>
      commit(async (tx) => {
        await lock(tx, { calendar: 'exclusive' });
        requireExpected({ header }, params.region, (await readNewHireDefaults(tx)).get(params.region));
        await deleteNewHireDefaults(tx, params.region, byCaller(caller));
        return { status: 204 };
      }),
  }),
  route({
    method: 'get',
    path: '/v1/employees-without-leave',
    summary: 'List by id those who have not left, and have no accrual, and no policy or permit for today or later',
    needs: 'read-all',
    query: z.strictObject(pageFields(externalId)),
    answer: listOf(
      z.object({
        employeeId: z.string(),
        name: z.string().nullable(),
        team: z.string().nullable(),
        hiredOn: z.iso.date().nullable(),
      }),
    ),
    async handle({ page }) {
      const employees = await page({
        read: (after: string | undefined, count) => listWithoutLeave(database.sql, context.clock.today(), after, count),
        keyOf: ({ employeeId }) => employeeId,
      });
      return reply(employees);
    },
  }),
];
