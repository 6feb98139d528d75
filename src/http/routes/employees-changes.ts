import { z } from 'zod';
import { byCaller } from '../../base/causes.js';
import type { Transaction } from '../../base/database/database.js';
import { isoDate } from '../../base/fields.js';
import { sole } from '../../base/problem.js';
import {
  changeEmployees,
  effectsSchema,
  reviseEmployee,
  withEffects,
  type ChangedEmployee,
} from '../../operations/employee-changes.js';
import { employeeChange, rehired, withoutSchedule } from '../../people/employee-changes.rules.js';
import { employeeSchema, showEmployee } from '../../people/employee-view.js';
import { seesPrivate } from '../auth/caller.js';
import { reply, route, type Call, type Route } from '../route.js';
import type { Services } from '../services.js';

const query = z.strictObject({
  dryRun: z
    .stringbool({ error: 'must be true or false' })
    .optional()
    .describe('Changes nothing, and also answers with `recounted` and `balances`'),
});

const answer = employeeSchema.extend(effectsSchema.partial().shape);

interface Subject {
  path: string;
  params: z.ZodObject<{ employeeId: z.ZodType<string> }>;
}

export function employeeChangeRoutes({ context }: Services, { path, params }: Subject): Route[] {
  const shared = { needs: 'keep-records' as const, query, answer };

  function answerWith(
    { caller, params: { employeeId }, query, commit }: Call<{ employeeId: string }, { dryRun?: boolean }, unknown>,
    change: (tx: Transaction) => Promise<ChangedEmployee>,
  ) {
    const dryRun = query.dryRun ?? false;
    return commit(
      async (tx) => {
        const [{ employee, outcome }, effects] = dryRun
          ? await withEffects(tx, context, employeeId, () => change(tx))
          : [await change(tx)];
        const shown = showEmployee(employee, context.clock.today(), seesPrivate(caller, employeeId));
        return reply({ ...shown, ...effects }, outcome === 'created' && !dryRun ? 201 : 200);
      },
      { dryRun },
    );
  }

  return [
    route({
      ...shared,
      method: 'put',
      path,
      summary: 'Add or change an employee. A field left out keeps its value, and null clears it',
      refusals: ['not-employed', 'permit-in-use', 'alias-taken', 'overlap', 'calendar-not-covered'],
      params,
      body: employeeChange.omit({ employeeId: true }),
      statuses: [201, 200],
      handle: (call) =>
        answerWith(call, async (tx) =>
          sole(await changeEmployees(tx, context, [{ ...call.body, ...call.params }], byCaller(call.caller))),
        ),
    }),
    route({
      ...shared,
      method: 'delete',
      path: `${path}/schedules/{from}`,
      summary: 'Take back the schedule that starts on a date, and recount the leave that it reached',
      refusals: ['not-found', 'overlap', 'calendar-not-covered'],
      params: params.extend({ from: isoDate }),
      handle(call) {
        const { employeeId, from } = call.params;
        return answerWith(call, (tx) =>
          reviseEmployee(tx, context, employeeId, (stored) => withoutSchedule(stored, from), byCaller(call.caller)),
        );
      },
    }),
    route({
      ...shared,
      method: 'post',
      path: `${path}/rehire`,
      summary: 'Start a new employment of someone who has left. Earlier records stay, and seniority starts again',
      refusals: ['not-found', 'wrong-status'],
      params,
      body: z.strictObject({ hiredOn: isoDate }),
      handle(call) {
        const { employeeId } = call.params;
        const { hiredOn } = call.body;
        return answerWith(call, (tx) =>
          reviseEmployee(tx, context, employeeId, (stored) => rehired(stored, hiredOn), byCaller(call.caller)),
        );
      },
    }),
  ];
}
