import { z } from 'zod';
import { adjustmentInput, adjustPermit } from '../../balances/adjusting.js';
import { grantPermits, permitInput } from '../../balances/granting.js';
import { permitsOf } from '../../balances/permit-queries.js';
import type { Permit } from '../../balances/permit.rules.js';
import { byCaller } from '../../base/causes.js';
import type { Transaction } from '../../base/database/database.js';
import { externalId } from '../../base/fields.js';
import { invalidField, sole } from '../../base/problem.js';
import { getEmployee } from '../../people/employees.js';
import { newSizeInput, takeNewSize } from '../../policies/korea/kept-grants.js';
import { listOf, offsetFields, pageOf } from '../pages.js';
import { reply, route, type Route } from '../route.js';
import type { Services } from '../services.js';
import { aboutEmployee, EMPLOYEE_PATH, employeeParams } from './employees.js';
import { balanceRoutes } from './permits-balances.js';
import { discretionFor, permitSchema, showPermit } from './permits-shown.js';

const PERMIT_PATH = `${EMPLOYEE_PATH}/permits/{name}`;
const permitParams = employeeParams.extend({ name: externalId });

const replyWith = async (tx: Transaction, permit: Permit, status: number) =>
  reply(showPermit(permit, await getEmployee(tx, permit.employeeId, 'all')), status);

const ownRoutes = ({ database, context }: Services): Route[] => [
  route({
    method: 'put',
    path: PERMIT_PATH,
    summary: 'Grant days. The name is the business key, so a repeat never grants twice',
    refusals: ['permit-in-use', 'unknown-leave-type', 'alias-taken'],
    needs: 'keep-records',
    params: permitParams,
    body: permitInput,
    statuses: [201, 200],
    answer: permitSchema,
    handle: ({ caller, params, body, commit }) =>
      commit(async (tx) => {
        const { permit, outcome } = sole(await grantPermits(tx, context, [{ ...body, ...params }], byCaller(caller)));
        return replyWith(tx, permit, outcome === 'created' ? 201 : 200);
      }),
  }),
  route({
    method: 'get',
    path: `${EMPLOYEE_PATH}/permits`,
    summary: "List all of an employee's permits",
    needs: 'read',
    params: employeeParams,
    query: z.strictObject(offsetFields),
    answer: listOf(permitSchema),
    handle: (call) =>
      aboutEmployee(database, call, async (sql, employee) => {
        const { employeeId } = employee;
        const { mayKnow, maskBasis } = await discretionFor(sql, call.caller);
        const permits = ((await permitsOf(sql, [employeeId])).get(employeeId) ?? []).filter(mayKnow(employeeId));
        return pageOf(permits.map((permit) => showPermit(permit, employee)).map(maskBasis(employeeId)), call.query);
      }),
  }),
  route({
    method: 'post',
    path: `${PERMIT_PATH}/adjustments`,
    summary: 'Add or remove days. It needs an Idempotency-Key',
    refusals: ['permit-in-use'],
    needs: 'keep-records',
    params: permitParams,
    body: adjustmentInput,
    statuses: [201],
    answer: permitSchema,
    handle({ caller, params, body, claim, commit }) {
      const missing = 'is required as a header, so that a retry cannot adjust twice';
      if (!claim) throw invalidField('Idempotency-Key', missing, { code: 'required' });
      return commit(async (tx) => replyWith(tx, await adjustPermit(tx, context, params, body, byCaller(caller)), 201));
    },
  }),
  route({
    method: 'post',
    path: `${PERMIT_PATH}/recalculate`,
    summary: "Give a kept statutory grant the size that today's rules give it. That may leave an overdraft",
    needs: 'manage',
    params: permitParams,
    body: newSizeInput,
    answer: permitSchema,
    handle: ({ caller, params, body, commit }) =>
      commit(async (tx) => replyWith(tx, await takeNewSize(tx, context, params, body, byCaller(caller)), 200)),
  }),
];

export const permitRoutes = (services: Services): Route[] => [...balanceRoutes(services), ...ownRoutes(services)];
