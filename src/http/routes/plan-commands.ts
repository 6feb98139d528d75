// Changing a plan. Every kind gets the same routes.
import { z } from 'zod';
import { byCaller } from '../../base/causes.js';
import { externalId, freeText, optional } from '../../base/fields.js';
import { invalidField, type ProblemCode } from '../../base/problem.js';
import { commandPlan } from '../../plans/commands.js';
import type { Command } from '../../plans/decide.rules.js';
import { datesToCancel, type Kind } from '../../plans/kind.js';
import { getPlan } from '../../plans/plan-queries.js';
import { fullView, fullViewSchema } from '../../plans/plan-view.js';
import { requireOwn } from '../auth/caller.js';
import { idParams, reply, route, type Call, type Route } from '../route.js';
import type { Services } from '../services.js';
import { collectionOf, versionTag } from './plans.js';

/** Nothing for `*`, which any version matches. A proxy that compresses marks a tag as weak. */
function versionsIn(ifMatch: string | undefined): number[] | undefined {
  if (ifMatch === undefined || ifMatch.trim() === '*') return undefined;
  return ifMatch.split(',').map((tag) => {
    const version = /^(?:W\/)?("?)(\d+)\1$/.exec(tag.trim())?.[2];
    if (!version) throw invalidField('If-Match', 'must be the version of the plan in quotes, such as "2"');
    return Number(version);
  });
}

export function planCommandRoutes({ context }: Services, kind: Kind): Route[] {
  const path = `${collectionOf(kind)}/{id}`;
  const refusals: ProblemCode[] = ['wrong-status', 'stale-version'];
  const common = {
    params: idParams,
    honoursIfMatch: true,
    refusals,
    answer: fullViewSchema(kind).extend({ changed: z.boolean().describe('False if the plan was so already') }),
  };

  const run = (call: Call<{ id: string }, unknown, unknown>, command: Command, reason?: string | null) => {
    const { caller, params } = call;
    const order = { kind: kind.name, planId: params.id, command, cause: byCaller(caller), reason };
    const versions = versionsIn(call.header('If-Match'));
    return call.commit(async (tx) => {
      if (caller.scope !== 'all')
        requireOwn(caller, (await getPlan(tx, kind.name, params.id, caller.scope)).employeeId);
      const { plan, changed } = await commandPlan(tx, context, {
        ...order,
        versions,
        byEmployee: caller.scope !== 'all',
      });
      return { ...reply({ ...fullView(kind, plan), changed }), headers: versionTag(plan) };
    });
  };

  return [
    route({
      ...common,
      method: 'put',
      path: `${path}/approval`,
      summary: 'Give a Planned plan its approvalId, which makes it InApproval',
      needs: 'keep-records',
      refusals: [...refusals, 'approval-id-taken'],
      body: z.strictObject({ approvalId: externalId }),
      handle: (call) => run(call, { do: 'link', approvalId: call.body.approvalId }),
    }),
    route({
      ...common,
      method: 'post',
      path: `${path}/request-approval`,
      summary: 'Have a document made for a Planned plan, which is Drafting until the approval service answers',
      needs: 'request',
      refusals: [...refusals, 'no-approval-service'],
      body: z.strictObject({}),
      handle: (call) => run(call, { do: 'request-approval' }),
    }),
    route({
      ...common,
      method: 'post',
      path: `${path}/approve`,
      summary: 'Approve a Planned plan that has no document, such as a phoned-in sick day',
      needs: 'manage',
      body: z.strictObject({ reason: freeText }),
      handle: (call) => run(call, { do: 'approve', at: context.clock.now().toISOString() }, call.body.reason),
    }),
    route({
      ...common,
      method: 'post',
      path: `${path}/reject`,
      summary: 'Reject a Planned plan that has no document',
      needs: 'manage',
      body: z.strictObject({ reason: freeText }),
      handle: (call) => run(call, { do: 'reject', reason: call.body.reason }, call.body.reason),
    }),
    route({
      ...common,
      method: 'post',
      path: `${path}/cancel`,
      summary: 'Cancel a live plan, or only some `dates` of leave',
      needs: 'request',
      body: z.strictObject({ reason: optional(freeText), dates: datesToCancel }),
      handle: (call) => run(call, { do: 'cancel', dates: call.body.dates ?? null }, call.body.reason),
    }),
  ];
}
