import { z } from 'zod';
import { deleteLeaveType, leaveTypeInput, listLeaveTypes, putLeaveType } from '../../balances/leave-types.js';
import { ATTENDANCES, findLeaveType, LEAVE_UNITS, LIMIT_SPANS, type LeaveType } from '../../balances/leave.rules.js';
import { readLimitsLeft } from '../../balances/limits.js';
import { byCaller } from '../../base/causes.js';
import { externalId, isoDate, optional } from '../../base/fields.js';
import { notFound } from '../../base/problem.js';
import { COUNTING_METHODS } from '../../calendar/counting.rules.js';
import { lock } from '../../plans/locks.js';
import { followLeaveType } from '../../policies/derive-job.js';
import { listOf, offsetFields } from '../pages.js';
import { requireExpected, taggedReply } from '../preconditions.js';
import { forOthers, HIDE_ITEM, hidingType } from '../privacy.js';
import { reply, route, type Route, type Services } from '../route.js';
import { aboutEmployee, EMPLOYEE_PATH, employeeParams } from './employees.js';

const leaveTypeSchema = z.object({
  name: z.string(),
  needsBalance: z.boolean(),
  counts: z.enum(COUNTING_METHODS),
  labels: z.array(z.string()),
  attendance: z.enum(ATTENDANCES),
  confidential: z.boolean(),
  advanceDays: z.number(),
  limits: z.array(
    z.object({
      days: z.number(),
      per: z.enum(LIMIT_SPANS),
      pieces: z.int().optional(),
      window: z.object({ before: z.int(), after: z.int() }).optional(),
      apartDays: z.int().optional(),
    }),
  ),
  rules: z
    .object({
      unit: z.enum(LEAVE_UNITS),
      noticeDays: z.int(),
      season: z.object({ from: z.string(), to: z.string() }),
      regions: z.array(z.string()),
      selfService: z.boolean(),
    })
    .partial()
    .describe('Those that are set'),
  retired: z.boolean(),
});

const limitLeftSchema = z.object({
  leaveType: hidingType,
  // What is left for an event would tell others whether there has been one.
  per: forOthers(z.enum(LIMIT_SPANS), (per) => (per === 'event' ? HIDE_ITEM : per)),
  days: z.number().describe('The limit'),
  taken: z.number().describe('By live plans'),
  available: z.number(),
  piecesLeft: z.int().nullable(),
  until: z.iso.date().nullable().describe('The end of the month or year'),
  eventDate: forOthers(z.iso.date().nullable(), (date) => (date ? HIDE_ITEM : null)),
});

/** Parsing drops what the type remembers of its earlier values. */
const shown = (type: LeaveType) => leaveTypeSchema.parse(type);

const onType = { path: '/v1/leave-types/{name}', needs: 'manage' as const, params: z.object({ name: externalId }) };

export const leaveTypeRoutes = ({ database, context }: Services): Route[] => [
  route({
    method: 'get',
    path: '/v1/leave-types',
    summary: 'List leave types',
    needs: 'read',
    query: z.strictObject(offsetFields),
    answer: listOf(leaveTypeSchema),
    handle: async ({ page }) => reply(await page((await listLeaveTypes(database.sql)).map(shown))),
  }),
  route({
    ...onType,
    method: 'get',
    summary: 'Read a leave type, with an ETag for If-Match',
    answer: leaveTypeSchema,
    async handle({ params: { name } }) {
      const type = findLeaveType(await listLeaveTypes(database.sql), name);
      if (!type) throw notFound({ why: 'leave-type', name });
      return taggedReply(shown(type), type);
    },
  }),
  route({
    ...onType,
    method: 'put',
    summary: 'Add a leave type, or change the fields that are given',
    refusals: ['wrong-status', 'label-taken'],
    honoursIfMatch: true,
    honoursIfNoneMatch: true,
    body: leaveTypeInput,
    statuses: [201, 200],
    answer: leaveTypeSchema,
    handle: ({ caller, params, body, header, commit }) =>
      commit(async (tx) => {
        await lock(tx, { calendar: 'exclusive' });
        requireExpected({ header }, params.name, findLeaveType(await listLeaveTypes(tx), params.name));
        const today = context.clock.today();
        const { type, created, resizesGrants } = await putLeaveType(tx, params.name, body, today, byCaller(caller));
        if (resizesGrants) await followLeaveType(tx, type.name, context.clock.now().toISOString());
        return reply(shown(type), created ? 201 : 200);
      }),
  }),
  route({
    ...onType,
    method: 'delete',
    summary: 'Delete a leave type that was never used. Any other can be `retired`',
    refusals: ['wrong-status'],
    statuses: [204],
    handle: ({ caller, params, commit }) =>
      commit((tx) => deleteLeaveType(tx, params.name, byCaller(caller)).then(() => ({ status: 204 }))),
  }),
  route({
    method: 'get',
    path: `${EMPLOYEE_PATH}/leave-limits`,
    summary:
      'What is left of each limited type, in the month or leave year of a date and for each event. By default, today',
    needs: 'read',
    params: employeeParams,
    query: z.strictObject({ on: optional(isoDate), cursor: offsetFields.cursor }),
    answer: listOf(limitLeftSchema),
    handle: (call) =>
      aboutEmployee(database, call, async (sql, employee) => {
        const on = call.query.on ?? context.clock.today();
        return call.page(await readLimitsLeft(sql, employee, on));
      }),
  }),
];
