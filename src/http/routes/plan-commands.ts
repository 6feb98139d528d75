// Changing a plan. Every kind gets the same routes.
import { z } from 'zod';
import { approvePlan, attachApproval, cancelPlan, requestApproval, type PlanRef } from '../../approvals/commands.js';
import { MAX_PLAN_DAYS, type Kind } from '../../approvals/kind.js';
import { fullView, fullViewSchema } from '../../approvals/plan-view.js';
import type { Plan } from '../../approvals/plan.js';
import type { Transaction } from '../../base/database/database.js';
import { externalId, freeText, isoDate, optional } from '../../base/fields.js';
import { idParams, reply, route, type Call, type Route } from '../route.js';
import type { Services } from '../services.js';
import { collectionOf } from './plans.js';

export function planCommandRoutes({ context }: Services, kind: Kind): Route[] {
  const path = `${collectionOf(kind)}/{id}`;
  const common = { params: idParams, answer: fullViewSchema(kind) };
  const run = (
    { caller, params, commit }: Call<{ id: string }, unknown, unknown>,
    command: (tx: Transaction, ref: PlanRef) => Promise<Plan>,
  ) =>
    commit(async (tx) =>
      reply(fullView(kind, await command(tx, { kind, id: params.id, employeeId: caller.employeeId }))),
    );

  return [
    route({
      ...common,
      method: 'put',
      path: `${path}/approval`,
      summary: 'Give a Planned plan its approvalId, which makes it InApproval',
      roles: ['service'],
      body: z.strictObject({ approvalId: externalId }),
      handle: (call) =>
        run(call, (tx, ref) => attachApproval(tx, context, ref, call.body.approvalId, { cause: call.caller.name })),
    }),
    route({
      ...common,
      method: 'post',
      path: `${path}/request-approval`,
      summary: 'Have a document made for a Planned plan, which is Drafting until the approval service answers',
      roles: ['service', 'employee'],
      body: z.strictObject({}),
      handle: (call) => run(call, (tx, ref) => requestApproval(tx, context, ref, { cause: call.caller.name })),
    }),
    route({
      ...common,
      method: 'post',
      path: `${path}/approve`,
      summary: 'Approve a Planned plan that has no document, such as a phoned-in sick day',
      roles: [],
      body: z.strictObject({ reason: freeText }),
      handle: (call) =>
        run(call, (tx, ref) => approvePlan(tx, context, ref, { cause: call.caller.name, reason: call.body.reason })),
    }),
    route({
      ...common,
      method: 'post',
      path: `${path}/cancel`,
      summary: 'Cancel a live plan, or only some `dates` of leave',
      roles: ['service', 'employee'],
      body: z.strictObject({
        reason: optional(freeText),
        dates: optional(
          z.array(isoDate).min(1, 'must name a date; leave it out to cancel the whole plan').max(MAX_PLAN_DAYS),
        ),
      }),
      handle: (call) =>
        run(call, (tx, ref) =>
          cancelPlan(tx, context, ref, call.body.dates ?? null, { cause: call.caller.name, reason: call.body.reason }),
        ),
    }),
  ];
}
