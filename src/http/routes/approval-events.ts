import { isUtf8 } from 'node:buffer';
import { StringDecoder } from 'node:string_decoder';
import { z } from 'zod';
import type { Transaction } from '../../base/database/database.js';
import type { Sql } from '../../base/database/sql.js';
import { toInstant } from '../../base/dates.js';
import { anyCase, booleanFilter, externalId, freeText, instant, optional } from '../../base/fields.js';
import { invalidField, Problem } from '../../base/problem.js';
import { codeOf, describeReason } from '../../base/sentences/approvals.js';
import { retryMessageOrCallback } from '../../calls/retry-callback.js';
import { inContext, type MessageInContext } from '../../inbox/message-context.js';
import { getMessage, listMessages, OUTCOMES, type ListedMessage } from '../../inbox/message-queries.js';
import { isMalformed, type Arrival, type Message } from '../../inbox/message.js';
import { applyMessage, dismissMessage, keepProblem } from '../../inbox/operator-actions.js';
import { arrivalOf, NOT_STORED, receiveMessages } from '../../inbox/receive.js';
import { MAX_MESSAGE_BYTES } from '../../messaging/backlog.js';
import { PLAN_STATUSES } from '../../plans/plan.js';
import { sharedCommit } from '../dispatch.js';
import { byId, listOf, pageFields } from '../pages.js';
import { JSON_BODY } from '../request-body.js';
import { idParams, RawBody, reply, route, type Call, type Route, type Services } from '../route.js';
import { validationRefusalsOf } from './plans.js';

const PATH = '/v1/approval-events';
/** A page of a thousand whole bodies could be a gigabyte. */
const LISTED_BODY_BYTES = 16_384;

export const approvalMessageSchema = z.looseObject({
  documentId: z.union([z.string(), z.int()]).describe("The plan's approvalId"),
  status: z.string().describe('Approved, Rejected, Cancel, or a passing state such as InProgress, in any letter case'),
  approverId: z.union([z.string(), z.int()]).nullish(),
  rejectReason: z.string().nullish(),
  eventId: z.union([z.string(), z.int()]).nullish(),
  occurredAt: z
    .union([z.string(), z.number(), z.array(z.int())])
    .nullish()
    .describe('RFC 3339, epoch seconds or milliseconds, or a local time'),
  plan: z
    .looseObject({
      kind: z.string().describe('Such as leave-plan'),
      original: z.union([z.string(), z.int()]).nullish().describe('The document of the plan to replace or cancel'),
    })
    .nullish()
    .describe('A submission of that kind, which makes the plan if the document has none'),
});

const carriedPlan = z.looseObject({ kind: z.string() });

const storedMessage = z.object({
  id: z.uuid(),
  documentId: z.string().nullable(),
  status: z.string().nullable(),
  outcome: z.enum(OUTCOMES),
  code: z.string().nullable().describe('Stable. For a plan that was refused, the code of the refusal'),
  reason: z.string().nullable(),
  finding: z.looseObject({ code: z.string() }).nullable().describe('`reason` as a code with its values'),
  lastProblem: z
    .looseObject({ code: z.string(), detail: z.string(), at: z.iso.datetime() })
    .nullable()
    .describe('Why the last apply or retry was refused'),
  overtakenBy: z.uuid().nullable().describe('A later message that says otherwise than this conflict'),
  overtakenWith: z
    .object({ status: z.string().nullable(), occurredAt: z.iso.datetime().nullable(), receivedAt: z.iso.datetime() })
    .nullable()
    .describe('What that message says'),
  plan: carriedPlan.nullable().describe('The plan that it carries'),
  revision: z.int().nullable().describe("Which of its document's revisions that plan is, from 1"),
  ifItWins: z
    .object({
      plan: carriedPlan.nullable().describe('Null if the document keeps its plan'),
      planStatus: z.enum(PLAN_STATUSES),
      staysCancelled: z
        .uuid()
        .optional()
        .describe('Given if it ends an approved change: the plan that the change replaced, which does not come back'),
    })
    .nullable()
    .describe('For a conflict: what `apply` would give its document, if the rules allow it'),
  occurredAt: z.iso.datetime().nullable(),
  deliveries: z.int(),
  receivedAt: z.iso.datetime(),
  planId: z.uuid().nullable(),
  planKind: z.string().nullable(),
  employeeId: z
    .string()
    .nullable()
    .describe('Of its plan, or else of the plan that it carries, if Leavebook knows them'),
  employeeName: z.string().nullable(),
  body: z.string().describe('As text. A list gives the first 16 KiB'),
  bodyBytes: z.int(),
  bodyBase64: z.string().optional().describe('Given if the body is not UTF-8'),
  query: z.string().nullable().describe('Of a callback that could not be read, as it came'),
});
export type StoredMessage = z.output<typeof storedMessage>;

function showBody({ bodyBase64, bodyBytes }: ListedMessage) {
  const bytes = Buffer.from(bodyBase64, 'base64');
  // A listed body may be cut within a character, which the decoder holds back.
  const body = bytes.length < bodyBytes ? new StringDecoder().write(bytes) : bytes.toString();
  const isText = isUtf8(bytes.subarray(0, Buffer.byteLength(body)));
  return { body, bodyBytes, bodyBase64: isText ? undefined : bytes.toString('base64') };
}

const timesOf = ({ occurredAt, receivedAt }: Pick<ListedMessage, 'occurredAt' | 'receivedAt'>) => ({
  occurredAt: occurredAt && toInstant(occurredAt),
  receivedAt: toInstant(receivedAt),
});

const planIn = (message?: Message) => (message?.request ? (JSON.parse(message.request) as { kind: string }) : null);

function show(message: MessageInContext) {
  const { id, status, outcome, finding, lastProblem, overtaker, ifItWins, deliveries, planId, planKind } = message;
  return {
    id,
    documentId: message.documentId || null,
    status,
    outcome,
    code: finding && codeOf(finding),
    reason: finding && describeReason(finding),
    finding,
    lastProblem,
    overtakenBy: overtaker?.id ?? null,
    overtakenWith: overtaker ? { status: overtaker.status, ...timesOf(overtaker) } : null,
    plan: planIn(message),
    revision: message.revisionNumber ?? null,
    ifItWins: ifItWins
      ? { plan: planIn(ifItWins.carrier), planStatus: ifItWins.planStatus, staysCancelled: ifItWins.staysCancelled }
      : null,
    ...timesOf(message),
    deliveries,
    planId,
    planKind,
    employeeId: message.employeeId,
    employeeName: message.employeeName,
    ...showBody(message),
    query: message.query || null,
  };
}

export function approvalEventRoutes(services: Services): Route[] {
  const { database, context } = services;

  async function readOne(sql: Sql, id: string) {
    const [message] = await inContext(sql, context.kinds, [await getMessage(sql, id, MAX_MESSAGE_BYTES)]);
    return reply(show(message as MessageInContext));
  }

  async function settle(
    { params, commit }: Call<{ id: string }, unknown, unknown>,
    action: (tx: Transaction, id: string) => Promise<void>,
  ) {
    const id = params.id.toLowerCase();
    let refusal: Problem | undefined;
    try {
      return await commit(async (tx) => {
        await getMessage(tx, id);
        await action(tx, id).catch((error: unknown) => {
          if (error instanceof Problem) refusal = error;
          throw error;
        });
        return readOne(tx, id);
      });
    } finally {
      if (refusal) await keepProblem(database.sql, id, refusal, context.clock.now().toISOString());
    }
  }
  const receive = sharedCommit(database, async (tx, arrivals: Arrival[]) =>
    (await receiveMessages(tx, context, arrivals)).map((received) => reply(received)),
  );
  const onOne = { needs: 'manage' as const, params: idParams, answer: storedMessage };
  const reviving = context.kinds.flatMap(validationRefusalsOf);

  return [
    route({
      method: 'post',
      path: PATH,
      summary: 'Send an approval message. The answer comes after its outcome is committed',
      needs: 'send-messages',
      body: new RawBody({ ...JSON_BODY, documented: approvalMessageSchema }),
      answer: z.object({ id: z.uuid().nullable().describe('Null if it was not stored'), outcome: z.enum(OUTCOMES) }),
      handle(call) {
        const arrival = arrivalOf(context, call.body, call.traceparent);
        if (!arrival) return reply(NOT_STORED);
        const { fault } = arrival.parsed;
        if (!isMalformed(fault)) return receive(call, arrival);
        throw fault.code === 'bad-field'
          ? invalidField(fault.field, fault.message)
          : invalidField('', describeReason(fault));
      },
    }),
    route({
      method: 'get',
      path: PATH,
      summary: 'List stored messages, oldest first',
      needs: 'manage',
      query: z.strictObject({
        outcome: optional(anyCase(OUTCOMES)),
        documentId: optional(externalId),
        refused: booleanFilter.describe('Whether it carries a plan that was refused'),
        receivedBefore: optional(instant),
        ...pageFields(z.uuid()),
      }),
      answer: listOf(storedMessage),
      async handle({ query, page }) {
        const messages = byId(async (after, count) => {
          const listed = await listMessages(database.sql, { ...query, after }, count, LISTED_BODY_BYTES);
          return inContext(database.sql, context.kinds, listed);
        });
        return reply(await page({ ...messages, show }));
      },
    }),
    route({
      ...onOne,
      method: 'get',
      path: `${PATH}/{id}`,
      summary: 'Read a message, with its whole body',
      handle: ({ params }) => readOne(database.sql, params.id),
    }),
    route({
      ...onOne,
      method: 'post',
      path: `${PATH}/{id}/retry`,
      summary: 'Read a conflict or invalid message again, and give it a new outcome',
      refusals: ['wrong-status'],
      body: z.strictObject({}),
      handle: (call) => settle(call, (tx, id) => retryMessageOrCallback(tx, services, id)),
    }),
    route({
      ...onOne,
      method: 'post',
      path: `${PATH}/{id}/apply`,
      summary: 'Let a conflict win. Reviving a plan checks overlap and balance again',
      refusals: ['wrong-status', 'overtaken', ...reviving],
      body: z.strictObject({ force: optional(z.boolean()).describe('Apply it although it has been overtaken') }),
      handle: (call) =>
        settle(call, (tx, id) => applyMessage(tx, context, id, call.caller.name, call.body.force ?? false)),
    }),
    route({
      ...onOne,
      method: 'post',
      path: `${PATH}/{id}/dismiss`,
      summary: 'Dismiss a conflict, invalid or parked message',
      refusals: ['wrong-status'],
      body: z.strictObject({ reason: freeText }),
      handle: (call) => settle(call, (tx, id) => dismissMessage(tx, context, id, call.caller.name, call.body.reason)),
    }),
  ];
}
