// Taking in a callback. Many senders never retry, so once it is proved, only a lost database refuses it.
import type { Transaction } from '../base/database/database.js';
import { isContention, isOutage } from '../base/database/failures.js';
import { sharedTransaction } from '../base/database/shared-transaction.js';
import { Problem } from '../base/problem.js';
import { sha256 } from '../base/secrets.js';
import type { Settings } from '../base/settings.js';
import type { ApprovalSystem, Parts } from '../context.js';
import type { Arrival } from '../inbox/message.js';
import { NOT_STORED, receiveMessages, type MessageResult } from '../inbox/receive.js';
import { enqueue, finishJob, type Job } from '../jobs/jobs.js';
import { jobKindOf } from '../plans/follow-ups.js';
import { bytesOf, callbackContent, checked, isBytes, locatorIn } from './answers.rules.js';
import { callbackOf, type Received } from './callback.rules.js';
import type { CallAttempt } from './calls.js';
import type { Callback } from './connector-api.js';
import { takeSubmitted } from './drafts.js';
import { addFetches } from './look-up.js';
import { runBriefly } from './run-connector.js';

/** Senders wait as little as 3 s. */
const CONNECTOR_PATIENCE_MS = 1000;
/** Past this, the message is queued. */
const LOCK_PATIENCE_MS = 1500;

const TAKEN: MessageResult = { id: null, outcome: 'parked' };

export const unproved = () => new Problem('unauthenticated', { why: 'bad-signature' });

/** What the connector makes of a callback. A message about another form is left out. */
export async function readCallback(system: ApprovalSystem, settings: Settings, callback: Callback) {
  const given: unknown = await runBriefly(settings, CONNECTOR_PATIENCE_MS, () => system.connector.read(callback));
  const { messages, lookUp, answer } = checked('callback', callbackContent, given ?? {});
  const arrivals = messages.flatMap((said) => {
    const body = bytesOf(said);
    const parsed = isBytes(said) ? system.read(body) : system.readPlain(body);
    return parsed ? { body, parsed, locator: locatorIn(said) } : [];
  });
  return { arrivals, lookUp, answer };
}

type CallbackContent = Awaited<ReturnType<typeof readCallback>>;

/** All that comes before its messages are decided. A draft's token speaks for that draft alone. */
async function noteDocuments(
  tx: Transaction,
  { context }: Parts,
  { arrivals, lookUp }: CallbackContent,
  tokenHash?: string,
) {
  const named = [...arrivals.map(({ parsed, locator }) => ({ documentId: parsed.documentId, locator })), ...lookUp];
  for (const document of context.system.connector.openDraft ? named : [])
    if (document.documentId && !(await takeSubmitted(tx, context, { ...document, tokenHash }))) throw unproved();
  await addFetches(tx, lookUp, context.clock.now().toISOString());
}

/** Gives the function that takes a callback, and resolves with its answer once what it says is committed. */
export function callbackReceiver(parts: Parts) {
  const { database, context, settings, log } = parts;
  const { connector } = context.system;
  const receiveTogether = sharedTransaction(database, (tx, arrivals: Arrival[]) =>
    receiveMessages(tx, context, arrivals),
  );

  /** One whose plan is locked for long, as by an import, is stored to be decided in its turn. */
  const receive = (arrival: Arrival) =>
    receiveTogether(arrival, undefined, Date.now() + LOCK_PATIENCE_MS).catch(async (error: unknown) => {
      if (!isContention(error) && !isOutage(error)) throw error;
      const busy = new Set([arrival.parsed.documentId]);
      return (await database.transaction((tx) => receiveMessages(tx, context, [arrival], busy)))[0];
    });

  async function store(content: CallbackContent, tokenHash?: string): Promise<MessageResult | undefined> {
    const { arrivals, lookUp } = content;
    if (arrivals.length + lookUp.length === 0) {
      context.countMessage('ignored');
      return NOT_STORED;
    }
    if (lookUp.length > 0 || connector.openDraft)
      await database.transaction((tx) => noteDocuments(tx, parts, content, tokenHash), { retry: false });
    return (await Promise.all(arrivals.map(receive)))[0];
  }

  async function isProved(callback: Callback): Promise<boolean> {
    if (!connector.verify) return true;
    const proof: unknown = await runBriefly(settings, CONNECTOR_PATIENCE_MS, () => connector.verify?.(callback)).catch(
      (err: unknown) => {
        log.error({ err }, 'the connector could not check a callback, which was refused');
        throw new Problem('unavailable', { why: 'callback-unchecked' });
      },
    );
    return proof === true;
  }

  return async (received: Received, tokenHash?: string): Promise<unknown> => {
    const callback = callbackOf(received);
    if (!(await isProved(callback))) throw unproved();
    let content: CallbackContent | undefined;
    try {
      content = await readCallback(context.system, settings, callback);
      const result = await store(content, tokenHash);
      return content.answer ?? result ?? TAKEN;
    } catch (err) {
      if (err instanceof Problem) throw err;
      await keepCallback(parts, received, tokenHash);
      log.warn({ err }, 'a callback could not be taken in, and is kept to be read again');
      return content?.answer ?? TAKEN;
    }
  };
}

interface KeptCallback extends Omit<Received, 'body'> {
  bodyBase64: string;
  tokenHash?: string;
}

/** One that could not be taken in waits as a `read` call. It has been proved, so its credentials are not kept. */
function keepCallback({ database, context }: Parts, { body, ...received }: Received, tokenHash?: string) {
  const headers = { ...received.headers, authorization: undefined, cookie: undefined };
  const payload: KeptCallback = { ...received, headers, bodyBase64: Buffer.from(body).toString('base64'), tokenHash };
  const job = { kind: jobKindOf('read'), key: sha256(JSON.stringify(payload)), payload };
  return database.transaction((tx) => enqueue(tx, [job], context.clock.now().toISOString()));
}

export const readKeptCallback: CallAttempt<Job<KeptCallback>> = async (tools, call) => {
  const { database, context } = tools;
  const { bodyBase64, tokenHash, ...received } = call.payload;
  const callback = callbackOf({ ...received, body: Buffer.from(bodyBase64, 'base64') });
  const content = await readCallback(context.system, tools.settings, callback);
  await database.transaction(async (tx) => {
    await noteDocuments(tx, tools, content, tokenHash);
    if (content.arrivals.length > 0) await receiveMessages(tx, context, content.arrivals);
    await finishJob(tx, call);
  });
};
