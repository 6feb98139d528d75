import { isUtf8 } from 'node:buffer';
import { StringDecoder } from 'node:string_decoder';
import { validate as isUuid } from 'uuid';
import { z } from 'zod';
import { receiveMessages, type Arrival } from '../../approvals/messages/inbox.js';
import { listMessages, OUTCOMES, type ListedMessage } from '../../approvals/messages/message-queries.js';
import { readMessage } from '../../approvals/messages/reading.rules.js';
import { applyMessage, dismissMessage, retryMessage } from '../../approvals/messages/settling.js';
import type { Transaction } from '../../base/database/database.js';
import type { Sql } from '../../base/database/sql.js';
import { toInstant } from '../../base/dates.js';
import { anyCase, externalId, freeText, instant, optional } from '../../base/fields.js';
import { invalidField, notFound } from '../../base/problem.js';
import { MAX_MESSAGE_BYTES } from '../../messaging/consumer.js';
import { sharedCommit } from '../dispatch.js';
import { listOf, pageFields, readPage } from '../pages.js';
import { JSON_BODY } from '../request-body.js';
import { idParams, RawBody, reply, route, type Call, type Route } from '../route.js';
import type { Services } from '../services.js';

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
});

const storedMessage = z.object({
  id: z.uuid(),
  documentId: z.string().nullable(),
  status: z.string().nullable(),
  outcome: z.enum(OUTCOMES),
  reason: z.string().nullable(),
  deliveries: z.int(),
  receivedAt: z.iso.datetime(),
  planId: z.uuid().nullable(),
  planKind: z.string().nullable(),
  body: z.string().describe('As text. A list gives the first 16 KiB'),
  bodyBytes: z.int(),
  bodyBase64: z.string().optional().describe('Given if the body is not UTF-8'),
});

function showBody({ bodyBase64, bodyBytes }: ListedMessage) {
  const bytes = Buffer.from(bodyBase64, 'base64');
  // A listed body may be cut within a character, which the decoder holds back.
  const body = bytes.length < bodyBytes ? new StringDecoder().write(bytes) : bytes.toString();
  const isText = isUtf8(bytes.subarray(0, Buffer.byteLength(body)));
  return { body, bodyBytes, bodyBase64: isText ? undefined : bytes.toString('base64') };
}

function show(message: ListedMessage) {
  const { id, status, outcome, reason, deliveries, planId, planKind } = message;
  const [documentId, receivedAt] = [message.documentId || null, toInstant(message.receivedAt)];
  return { id, documentId, status, outcome, reason, deliveries, receivedAt, planId, planKind, ...showBody(message) };
}

async function readOne(sql: Sql, id: string) {
  const [message] = isUuid(id) ? await listMessages(sql, { id }, 1, MAX_MESSAGE_BYTES) : [];
  if (!message) throw notFound('such message');
  return reply(show(message));
}

const settle = (
  { params, commit }: Call<{ id: string }, unknown, unknown>,
  action: (tx: Transaction, id: string) => Promise<void>,
) =>
  commit(async (tx) => {
    await action(tx, params.id.toLowerCase());
    return readOne(tx, params.id);
  });

export function approvalEventRoutes({ database, context }: Services): Route[] {
  const receive = sharedCommit(database, async (tx, arrivals: Arrival[]) =>
    (await receiveMessages(tx, context, arrivals)).map((receipt) => reply(receipt)),
  );
  const onOne = { roles: [], params: idParams, answer: storedMessage };

  return [
    route({
      method: 'post',
      path: PATH,
      summary: 'Send an approval message. The answer comes after its outcome is committed',
      roles: ['service', 'approval-source'],
      body: new RawBody({ ...JSON_BODY, documented: approvalMessageSchema }),
      answer: z.object({ id: z.uuid(), outcome: z.enum(OUTCOMES) }),
      handle(call) {
        const reading = readMessage(call.body, context.messageFormat);
        if (reading.fault?.field !== undefined) throw invalidField(reading.fault.field, reading.fault.message);
        return receive(call, { body: call.body, reading });
      },
    }),
    route({
      method: 'get',
      path: PATH,
      summary: 'List stored messages, oldest first',
      roles: [],
      query: z.strictObject({
        outcome: optional(anyCase(OUTCOMES)),
        documentId: optional(externalId),
        receivedBefore: optional(instant),
        ...pageFields(z.uuid()),
      }),
      answer: listOf(storedMessage),
      async handle({ query }) {
        const read = (count: number) =>
          listMessages(database.sql, { ...query, after: query.cursor }, count, LISTED_BODY_BYTES);
        return reply(await readPage(query.limit, read, ({ id }) => id, show));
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
      summary: 'Read and judge a conflict or invalid message again',
      body: z.strictObject({}),
      handle: (call) => settle(call, (tx, id) => retryMessage(tx, context, id)),
    }),
    route({
      ...onOne,
      method: 'post',
      path: `${PATH}/{id}/apply`,
      summary: 'Let a conflict win. Reviving a plan checks overlap and balance again',
      body: z.strictObject({}),
      handle: (call) => settle(call, (tx, id) => applyMessage(tx, context, id, call.caller.name)),
    }),
    route({
      ...onOne,
      method: 'post',
      path: `${PATH}/{id}/dismiss`,
      summary: 'Dismiss a conflict, invalid or parked message',
      body: z.strictObject({ reason: freeText }),
      handle: (call) => settle(call, (tx, id) => dismissMessage(tx, context, id, call.caller.name, call.body.reason)),
    }),
  ];
}
