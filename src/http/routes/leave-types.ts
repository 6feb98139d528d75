import { z } from 'zod';
import { externalId } from '../../base/fields.js';
import { COUNTING_METHODS } from '../../calendar/counting.rules.js';
import { leaveTypeInput, listLeaveTypes, putLeaveType } from '../../kinds/leave/types/leave-types.js';
import { listOf, offsetFields, pageOf } from '../pages.js';
import { reply, route, type Route } from '../route.js';
import type { Services } from '../services.js';

const leaveTypeSchema = z.object({ name: z.string(), needsBalance: z.boolean(), counts: z.enum(COUNTING_METHODS) });

export const leaveTypeRoutes = ({ database }: Services): Route[] => [
  route({
    method: 'get',
    path: '/v1/leave-types',
    summary: 'List leave types',
    needs: 'read',
    query: z.strictObject(offsetFields),
    answer: listOf(leaveTypeSchema),
    handle: async ({ query }) => reply(pageOf(await listLeaveTypes(database.sql), query)),
  }),
  route({
    method: 'put',
    path: '/v1/leave-types/{name}',
    summary: 'Add a leave type, or change one that has no plans',
    refusals: ['wrong-status'],
    needs: 'manage',
    params: z.object({ name: externalId }),
    body: leaveTypeInput,
    statuses: [201, 200],
    answer: leaveTypeSchema,
    handle: ({ params, body, commit }) =>
      commit(async (tx) => {
        const { type, created } = await putLeaveType(tx, params.name, body);
        return reply(type, created ? 201 : 200);
      }),
  }),
];
