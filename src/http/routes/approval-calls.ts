import { z } from 'zod';
import { toInstant } from '../../base/dates.js';
import { booleanFilter, optional } from '../../base/fields.js';
import { describeCallFault } from '../../base/sentences/approvals.js';
import {
  ATTEMPT_RESULTS,
  attemptNow,
  CALL_ACTIONS,
  dismissCall,
  getCall,
  isDismissible,
  listCalls,
  makeDue,
  type ListedCall,
} from '../../calls/calls.js';
import { requireApprovalService } from '../../plans/submit.js';
import { byId, listOf, pageFields } from '../pages.js';
import { failureFields, idParams, reply, route, type Route, type Services } from '../route.js';

const PATH = '/v1/approval-calls';

const approvalCall = z.object({
  id: z.uuid(),
  planId: z.uuid().nullable().describe('Null for a fetch, read, discover or prepare'),
  planKind: z.string().nullable(),
  plan: z
    .object({
      employeeId: z.string(),
      employeeName: z.string().nullable(),
      startDate: z.iso.date(),
      endDate: z.iso.date(),
    })
    .nullable()
    .describe('Whose plan it is, and for when'),
  action: z.enum(CALL_ACTIONS),
  documentId: z.string().nullable().describe('The document to withdraw, reconcile or fetch'),
  attempts: z.int().describe('Failed attempts in a row'),
  ...failureFields,
  dismissible: z.boolean(),
  nextAttemptAt: z.iso.datetime(),
  createdAt: z.iso.datetime(),
});
export type ApprovalCall = z.output<typeof approvalCall>;

const attempted = z.object({
  result: z
    .enum(ATTEMPT_RESULTS)
    .describe('`refused`: the plan is DraftFailed. `pending`: no answer yet. `settled`: the call was no longer owed'),
  call: approvalCall.nullable().describe('Null once it is no longer owed'),
});

const show = (call: ListedCall) => ({
  ...call,
  lastError: call.failure && describeCallFault(call.failure),
  dismissible: isDismissible(call),
  nextAttemptAt: toInstant(call.nextAttemptAt),
  createdAt: toInstant(call.createdAt),
});

export function approvalCallRoutes(services: Services): Route[] {
  const { database, context, settings, log } = services;
  const onOne = { needs: 'manage' as const, params: idParams, body: z.strictObject({}), answer: approvalCall };
  /** A connector may make calls without ever creating a document. */
  function requireCallsSetUp(): void {
    if (!settings.APPROVAL_CONNECTOR) requireApprovalService(context);
  }
  return [
    route({
      method: 'get',
      path: PATH,
      summary: 'List the calls still owed to the approval service. `failing` keeps those whose last attempt failed',
      needs: 'manage',
      query: z.strictObject({
        failing: booleanFilter,
        stuck: booleanFilter.describe(
          'Whether it needs attention: it has failed four times in a row, or has been put off for over a minute',
        ),
        planId: optional(z.uuid()),
        ...pageFields(z.uuid()),
      }),
      answer: listOf(approvalCall),
      async handle({ query: { failing, stuck, planId }, page }) {
        const filter = { planId, stuck, failing };
        const calls = byId((after, count) => listCalls(database.sql, { ...filter, after }, count));
        return reply(await page({ ...calls, show }));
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
          const call = await getCall(tx, params.id);
          requireCallsSetUp();
          return reply(show(await makeDue(tx, call, context.clock.now().toISOString())));
        }),
    }),
    route({
      ...onOne,
      method: 'post',
      path: `${PATH}/{id}/attempt`,
      summary: 'Try a call now, and wait up to 8 s to say how it went',
      refusals: ['no-approval-service'],
      answer: attempted,
      async handle({ params, deadline }) {
        requireCallsSetUp();
        const { result, call } = await attemptNow(services, params.id, deadline);
        return reply({ result, call: call ? show(call) : null });
      },
    }),
    route({
      ...onOne,
      method: 'post',
      path: `${PATH}/{id}/dismiss`,
      summary: 'Give up a call that was settled by hand',
      refusals: ['wrong-status'],
      handle: ({ caller, params, commit }) =>
        commit(async (tx) => {
          const call = show(await dismissCall(tx, params.id));
          // A log cannot be erased, so it names no employee.
          const logged = { ...call, plan: undefined };
          tx.afterCommit(() =>
            log.info({ call: logged, by: caller.name }, 'a call to the approval service was dismissed'),
          );
          return reply(call);
        }),
    }),
  ];
}
