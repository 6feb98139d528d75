// A proved callback that could not be taken in waits as a `read` call.
import { sha256 } from '../base/secrets.js';
import type { Parts } from '../context.js';
import { receiveMessages } from '../inbox/receive.js';
import { enqueue, type Job } from '../jobs/jobs.js';
import { finishJob } from '../jobs/leases.js';
import { jobKindOf } from '../plans/follow-ups.js';
import type { CallAttempt } from './attempt.js';
import { callbackOf, type Received } from './callback.rules.js';
import { newsIn, noteDocuments } from './news.js';

interface KeptCallback extends Omit<Received, 'body'> {
  bodyBase64: string;
  tokenHash?: string;
}

/** It has been proved, so its credentials are not kept. */
export function keepCallback({ database, context }: Parts, { body, ...received }: Received, tokenHash?: string) {
  const headers = { ...received.headers, authorization: undefined, cookie: undefined };
  const payload: KeptCallback = { ...received, headers, bodyBase64: Buffer.from(body).toString('base64'), tokenHash };
  const job = { kind: jobKindOf('read'), key: sha256(JSON.stringify(payload)), payload };
  return database.transaction((tx) => enqueue(tx, [job], context.clock.now().toISOString()));
}

export const readKeptCallback: CallAttempt<Job<KeptCallback>> = async (tools, call) => {
  const { database, context } = tools;
  const { bodyBase64, tokenHash, ...received } = call.payload;
  const found = await newsIn(
    context.system,
    tools.settings,
    callbackOf({ ...received, body: Buffer.from(bodyBase64, 'base64') }),
  );
  await database.transaction(async (tx) => {
    await noteDocuments(tx, tools, found, tokenHash);
    if (found.arrivals.length > 0) await receiveMessages(tx, context, found.arrivals);
    await finishJob(tx, call);
  });
};
