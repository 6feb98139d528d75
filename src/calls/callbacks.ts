// Taking in a callback. Many senders never retry, so once it is proved, only a lost database refuses it.
import { isContention, isOutage } from '../base/database/failures.js';
import { sharedTransaction } from '../base/database/shared-transaction.js';
import { Problem } from '../base/problem.js';
import type { Parts } from '../context.js';
import type { Arrival } from '../inbox/message.js';
import { NOT_STORED, receiveMessages, type MessageResult } from '../inbox/receive.js';
import { callbackOf, type Received } from './callback.rules.js';
import type { Callback } from './connector-api.js';
import { briefly } from './guard.js';
import { keepCallback } from './kept-callbacks.js';
import { CONNECTOR_PATIENCE_MS, newsIn, noteDocuments, unproved, type CheckedNews } from './news.js';

/** Past this, the message is queued, as its sender may wait only 3 s. */
const LOCK_PATIENCE_MS = 1500;

const TAKEN: MessageResult = { id: null, outcome: 'parked' };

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
      const busy = new Set([arrival.parsed.documentId]);
      return (await database.transaction((tx) => receiveMessages(tx, context, [arrival], busy)))[0];
    });

  async function store(found: CheckedNews, tokenHash?: string): Promise<MessageResult | undefined> {
    const { arrivals, lookUp } = found;
    if (arrivals.length + lookUp.length === 0) {
      context.countMessage('ignored');
      return NOT_STORED;
    }
    if (lookUp.length > 0 || connector.openDraft)
      await database.transaction((tx) => noteDocuments(tx, parts, found, tokenHash), { retry: false });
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
    let found: CheckedNews | undefined;
    try {
      found = await newsIn(context.system, settings, callback);
      const receipt = await store(found, tokenHash);
      return found.answer ?? receipt ?? TAKEN;
    } catch (err) {
      if (err instanceof Problem) throw err;
      await keepCallback(parts, received, tokenHash);
      log.warn({ err }, 'a callback could not be taken in, and is kept to be read again');
      return found?.answer ?? TAKEN;
    }
  };
}
