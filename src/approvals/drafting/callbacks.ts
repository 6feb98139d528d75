// Taking in a callback. Many senders never retry, so once it is proved, only a lost database refuses it.
import type { Transaction } from '../../base/database/database.js';
import { isContention, isOutage } from '../../base/database/failures.js';
import { sharedTransaction } from '../../base/database/shared-transaction.js';
import { Problem } from '../../base/problem.js';
import { sha256 } from '../../base/secrets.js';
import type { Settings } from '../../base/settings.js';
import { enqueue, type Job } from '../../jobs/jobs.js';
import { finishJob } from '../../jobs/leases.js';
import type { Callback } from '../connector-api.js';
import type { ApprovalSystem } from '../connector.js';
import type { Parts } from '../context.js';
import { NOT_STORED, receiveMessages, type Receipt } from '../messages/inbox.js';
import type { Arrival } from '../messages/message.js';
import { bytesOf, checked, isBytes, locatorIn, news } from './answers.rules.js';
import { callbackOf, type Received } from './callback.rules.js';
import { jobKindOf } from './calls.js';
import { takeSubmitted } from './drafts.js';
import { addFetches } from './fetching.js';
import { briefly } from './guard.js';
import type { Step } from './step.js';

/** Senders wait as little as 3 s. */
const CONNECTOR_PATIENCE_MS = 1000;
const LOCK_PATIENCE_MS = 1500;

const TAKEN: Receipt = { id: null, outcome: 'parked' };

export const unproved = () =>
  new Problem('unauthenticated', 'The callback has no valid signature or token. Check the secret on both sides.');

/** What the connector makes of a callback. A message about another form is left out. */
export async function newsIn(system: ApprovalSystem, settings: Settings, callback: Callback) {
  const given = await briefly(settings, CONNECTOR_PATIENCE_MS, () => system.connector.read(callback));
  const { messages, lookUp, answer } = checked('callback', news, given ?? {});
  const arrivals = messages.flatMap((said) => {
    const body = bytesOf(said);
    const reading = isBytes(said) ? system.read(body) : system.readPlain(body);
    return reading ? { body, reading, locator: locatorIn(said) } : [];
  });
  return { arrivals, lookUp, answer };
}

type News = Awaited<ReturnType<typeof newsIn>>;

/** All that comes before its messages are judged. A draft's token speaks for that draft alone. */
async function prepare(tx: Transaction, { context }: Parts, { arrivals, lookUp }: News, tokenHash?: string) {
  const named = [...arrivals.map(({ reading, locator }) => ({ documentId: reading.documentId, locator })), ...lookUp];
  for (const document of context.system.connector.openDraft ? named : [])
    if (document.documentId && !(await takeSubmitted(tx, context, { ...document, tokenHash }))) throw unproved();
  await addFetches(tx, lookUp, context.clock.now().toISOString());
}

interface KeptCallback extends Omit<Received, 'body'> {
  bodyBase64: string;
  tokenHash?: string;
}

/** A `read` call has the connector try again. The callback has been proved, so its credentials are not kept. */
function keep({ database, context }: Parts, { body, ...received }: Received, tokenHash?: string) {
  const headers = { ...received.headers, authorization: undefined, cookie: undefined };
  const payload: KeptCallback = { ...received, headers, bodyBase64: Buffer.from(body).toString('base64'), tokenHash };
  const job = { kind: jobKindOf('read'), key: sha256(JSON.stringify(payload)), payload };
  return database.transaction((tx) => enqueue(tx, [job], context.clock.now().toISOString()));
}

export const readKeptCallback: Step<Job<KeptCallback>> = async (tools, call) => {
  const [{ database, context }, { bodyBase64, tokenHash, ...received }] = [tools, call.payload];
  const found = await newsIn(
    context.system,
    tools.settings,
    callbackOf({ ...received, body: Buffer.from(bodyBase64, 'base64') }),
  );
  await database.transaction(async (tx) => {
    await prepare(tx, tools, found, tokenHash);
    if (found.arrivals.length > 0) await receiveMessages(tx, context, found.arrivals);
    await finishJob(tx, call);
  });
};

/** Gives the function that takes a callback, and resolves with its answer once what it says is committed. */
export function callbackTaker(parts: Parts) {
  const { database, context, settings, log } = parts;
  const { connector } = context.system;
  const judgeTogether = sharedTransaction(database, (tx, arrivals: Arrival[]) =>
    receiveMessages(tx, context, arrivals),
  );

  /** One whose plan is locked for long, as by an import, is stored to be judged in its turn. */
  const judge = (arrival: Arrival) =>
    judgeTogether(arrival, undefined, Date.now() + LOCK_PATIENCE_MS).catch(async (error: unknown) => {
      if (!isContention(error) && !isOutage(error)) throw error;
      const busy = new Set([arrival.reading.documentId]);
      return (await database.transaction((tx) => receiveMessages(tx, context, [arrival], busy)))[0];
    });

  async function store(found: News, tokenHash?: string): Promise<Receipt | undefined> {
    const { arrivals, lookUp } = found;
    if (arrivals.length + lookUp.length === 0) {
      context.countMessage('ignored');
      return NOT_STORED;
    }
    if (lookUp.length > 0 || connector.openDraft)
      await database.transaction((tx) => prepare(tx, parts, found, tokenHash), { retry: false });
    return (await Promise.all(arrivals.map(judge)))[0];
  }

  async function isProved(callback: Callback): Promise<boolean> {
    if (!connector.verify) return true;
    const verdict: unknown = await briefly(settings, CONNECTOR_PATIENCE_MS, () => connector.verify?.(callback)).catch(
      (err: unknown) => {
        log.error({ err }, 'the connector could not check a callback, which was refused');
        throw new Problem('unavailable', 'The callback could not be checked. Send it again.');
      },
    );
    return verdict === true;
  }

  return async (received: Received, tokenHash?: string): Promise<unknown> => {
    const callback = callbackOf(received);
    if (!(await isProved(callback))) throw unproved();
    let found: News | undefined;
    try {
      found = await newsIn(context.system, settings, callback);
      const receipt = await store(found, tokenHash);
      return found.answer ?? receipt ?? TAKEN;
    } catch (err) {
      if (err instanceof Problem) throw err;
      await keep(parts, received, tokenHash);
      log.warn({ err }, 'a callback could not be taken in, and is kept to be read again');
      return found?.answer ?? TAKEN;
    }
  };
}
