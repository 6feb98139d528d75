import { z } from 'zod';
import { CALL_ACTIONS, dismissCall, listCalls, retryCall, type ListedCall } from '../../approvals/drafting/calls.js';
import { requireApprovalService } from '../../approvals/submit.js';
import { toInstant } from '../../base/dates.js';
import { anyCase, optional } from '../../base/fields.js';
import { listOf, pageFields, readPage } from '../pages.js';
import { idParams, reply, route, type Route } from '../route.js';
import type { Services } from '../services.js';

const PATH = '/v1/approval-calls';

const approvalCall = z.object({
  id: z.uuid(),
  planId: z.uuid(),
  planKind: z.string(),
  action: z.enum(CALL_ACTIONS),
  documentId: z.string().nullable().describe('The document to withdraw'),
  attempts: z.int().describe('Failed attempts in a row'),
  lastError: z.string().nullable(),
  nextAttemptAt: z.iso.datetime(),
  createdAt: z.iso.datetime(),
});

const show = (call: ListedCall) => ({
  id: call.id,
  planId: call.planId,
  planKind: call.planKind,
  action: call.action,
  documentId: call.documentId || null,
  attempts: call.attempts,
  lastError: call.lastError,
  nextAttemptAt: toInstant(call.nextAttemptAt),
  createdAt: toInstant(call.createdAt),
});

export function approvalCallRoutes({ database, context, log }: Services): Route[] {
  const onOne = { needs: 'manage' as const, params: idParams, body: z.strictObject({}), answer: approvalCall };
  return [
    route({
      method: 'get',
      path: PATH,
      summary: 'List the calls still owed to the approval service. `failing` keeps those whose last attempt failed',
      needs: 'manage',
      query: z.strictObject({
        failing: optional(anyCase(['true', 'false'])),
        planId: optional(z.uuid()),
        ...pageFields(z.uuid()),
      }),
      answer: listOf(approvalCall),
      async handle({ query: { failing, planId, cursor, limit } }) {
        const filter = { planId, failing: failing ? failing === 'true' : null, after: cursor };
        return reply(
          await readPage(
            limit,
            (count) => listCalls(database.sql, filter, count),
            ({ id }) => id,
            show,
          ),
        );
      },
    }),
    route({
      ...onOne,
      method: 'post',
      path: `${PATH}/{id}/retry`,
      summary: 'Make a call due now',
      refusals: ['no-approval-service'],
      handle: ({ params, commit }) =>
        commit(async (tx) => {
          const call = await retryCall(tx, params.id, context.clock.now().toISOString());
          requireApprovalService(context);
          return reply(show(call));
        }),
    }),
    route({
      ...onOne,
      method: 'post',
      path: `${PATH}/{id}/dismiss`,
      summary: 'Give up a withdraw or recheck call that was settled by hand',
      refusals: ['wrong-status'],
      handle: ({ caller, params, commit }) =>
        commit(async (tx) => {
          const call = show(await dismissCall(tx, params.id));
          tx.afterCommit(() => log.info({ call, by: caller.name }, 'a call to the approval service was dismissed'));
          return reply(call);
        }),
    }),
  ];
}
