// Callbacks that are kept to be read again. One that makes no sense is an invalid message, and waits for a person. One
// on which the connector or the database failed is a `read` call, and is retried by itself.
import type { Transaction } from '../base/database/database.js';
import { isContention } from '../base/database/failures.js';
import { sha256 } from '../base/secrets.js';
import type { Context, Parts } from '../context.js';
import { findRepeated } from '../inbox/message-queries.js';
import { receiveMessages, type MessageResult } from '../inbox/receive.js';
import { enqueue, finishJob, type Job } from '../jobs/jobs.js';
import { jobKindOf } from '../plans/follow-ups.js';
import { CallFailure } from './answers.rules.js';
import { noteDocuments, readCallback, traceOf, type InvalidArrival } from './callback-content.js';
import { charsetOf, decodeCallback, type Received } from './callback.rules.js';
import type { CallAttempt } from './calls.js';
import { requireRoom } from './unreadable-room.js';

/** All that reading it again needs beside its body and query. */
export type Envelope = Omit<Received, 'body' | 'query'>;

/** The payload of a `read` call. */
export interface KeptCallback extends Envelope {
  query: string;
  bodyBase64: string;
}

/** It has been proved, so its credentials are not kept. */
const envelopeOf = ({ method, headers, tokenHash }: Received): Envelope => ({
  method,
  headers: { ...headers, authorization: undefined, cookie: undefined },
  tokenHash,
});

/** A connector can make many messages of one callback, and each keeps the query. */
const furtherSizes = ({ query }: Received, invalid: InvalidArrival[]) =>
  invalid.slice(1).map(({ body }) => body.length + query.length);

export async function storeInvalid(
  tx: Transaction,
  context: Context,
  received: Received,
  invalid: InvalidArrival[],
  busy?: Set<string>,
): Promise<MessageResult[]> {
  const results = await receiveMessages(tx, context, invalid, busy);
  for (const [index, { id, outcome }] of results.entries()) {
    if (outcome !== 'invalid') continue;
    const envelope = invalid[index]?.isWhole ? JSON.stringify(envelopeOf(received)) : null;
    await tx.run`
      UPDATE approval_messages SET query = ${received.query}, callback = ${envelope}::jsonb WHERE id = ${id}::uuid`;
  }
  return results;
}

/** A repeat takes no room. An invalid message changes no plan, so it does not wait for one that is locked. */
export function keepAsInvalid({ database, context, settings }: Parts, received: Received, invalid: InvalidArrival[]) {
  const messages = invalid.map(({ parsed }) => parsed);
  async function keep(tx: Transaction, busy?: Set<string>) {
    const isRepeat = (await findRepeated(tx, messages)).length === messages.length;
    if (!isRepeat) await requireRoom(tx, settings, furtherSizes(received, invalid));
    return storeInvalid(tx, context, received, invalid, busy);
  }
  return database.transaction(keep, { retry: false }).catch((error: unknown) => {
    if (!isContention(error)) throw error;
    return database.transaction((tx) => keep(tx, new Set(messages.map(({ documentId }) => documentId))));
  });
}

export function keepAsCall({ database, context, settings }: Parts, received: Received): Promise<void> {
  const bodyBase64 = Buffer.from(received.body).toString('base64');
  const payload: KeptCallback = { ...envelopeOf(received), query: received.query, bodyBase64 };
  const call = { kind: jobKindOf('read'), key: sha256(JSON.stringify(payload)) };
  return database.transaction(async (tx) => {
    if ((await tx.prisma.job.count({ where: call })) === 0) await requireRoom(tx, settings);
    await enqueue(tx, [{ ...call, payload, traceparent: traceOf(received) }], context.clock.now().toISOString());
  });
}

export const readKeptCallback: CallAttempt<Job<KeptCallback>> = async ({ database, context, settings }, call) => {
  const { system } = context;
  const { bodyBase64, ...rest } = call.payload;
  const received = { ...rest, body: Buffer.from(bodyBase64, 'base64') };
  const content = await readCallback(system, settings, decodeCallback(received, charsetOf(received, system.encoding)));
  const { arrivals, invalid } = content;
  await database.transaction(async (tx) => {
    if (!(await noteDocuments(tx, context, received, content))) throw new CallFailure({ code: 'other-draft' });
    await receiveMessages(tx, context, arrivals);
    // The first takes the room that the call had.
    if (invalid.length > 1) await requireRoom(tx, settings, furtherSizes(received, invalid));
    await storeInvalid(tx, context, received, invalid);
    await finishJob(tx, call);
  });
};
