// An operator's retry of a callback that the hook could not read.
import type { Transaction } from '../base/database/database.js';
import type { ApprovalSystem, Parts } from '../context.js';
import { retryMessage } from '../inbox/operator-actions.js';
import { receiveMessages } from '../inbox/receive.js';
import { CallFailure } from './answers.rules.js';
import { noteDocuments, readCallback, unreadableContent, type CallbackContent } from './callback-content.js';
import { charsetOf, decodeCallback, type Received } from './callback.rules.js';
import { storeInvalid, type Envelope } from './kept-callbacks.js';

/** Its sender cannot correct a wrong charset any more, so the operator's `encoding` takes its place where that helps. */
async function readAgain({ context: { system }, settings }: Parts, received: Received): Promise<CallbackContent> {
  const readAs = (charset: string) =>
    readCallback(system, settings, decodeCallback(received, charset)).catch((error: unknown) => {
      if (!(error instanceof CallFailure)) throw error;
      return unreadableContent(received, { code: 'connector-failed', detail: error.message });
    });
  const asLabelled = await readAs(charsetOf(received, system.encoding));
  const fault = asLabelled.invalid[0]?.parsed.fault;
  if (!fault || !system.encoding) return asLabelled;
  const asMapped = await readAs(system.encoding);
  const isReadable = asMapped.invalid.length === 0 && asMapped.arrivals.length + asMapped.lookUp.length > 0;
  return isReadable || fault.code === 'undecodable' ? asMapped : asLabelled;
}

async function wholeContent(tx: Transaction, parts: Parts, received: Received): Promise<CallbackContent> {
  const content = await readAgain(parts, received);
  const isOwn = await noteDocuments(tx, parts.context, received, content);
  return isOwn ? content : unreadableContent(received, { code: 'other-draft' });
}

/** What a connector chose to keep in place of the callback is a plain message. */
function plainContent(system: ApprovalSystem, body: Buffer): CallbackContent {
  const parsed = system.read(body);
  if (parsed?.fault) return { arrivals: [], invalid: [{ body, parsed, isWhole: false }], lookUp: [] };
  return { arrivals: parsed ? [{ body, parsed }] : [], invalid: [], lookUp: [] };
}

interface InvalidCallback {
  identity: string;
  body: Buffer;
  query: string;
  callback: Envelope | null;
}

/** Retries any held message. One that is a whole callback goes through the connector again, and becomes what it says. */
export async function retryMessageOrCallback(tx: Transaction, parts: Parts, id: string): Promise<void> {
  const { context } = parts;
  const [kept] = await tx.rawRows<InvalidCallback>`
    SELECT identity, body, query, callback FROM approval_messages
    WHERE id = ${id}::uuid AND outcome = 'invalid' AND query IS NOT NULL FOR UPDATE`;
  if (!kept) return retryMessage(tx, context, id);

  const { identity, body, query, callback } = kept;
  const received = callback && { ...callback, body, query };
  const { arrivals, invalid, lookUp } = received
    ? await wholeContent(tx, parts, received)
    : plainContent(context.system, body);

  // Of several messages, the stored one becomes the last, unless there is still reason to keep the callback whole.
  const unread = invalid.find(({ isWhole }) => isWhole) ?? invalid.at(-1);
  const own = unread ?? arrivals.at(-1);
  const others = <T>(messages: T[]) => messages.filter((message) => message !== own);
  await receiveMessages(tx, context, others(arrivals));
  if (received) await storeInvalid(tx, context, received, others(invalid));
  await retryMessage(tx, context, id, {
    parsed: unread ? { ...unread.parsed, identity } : own?.parsed,
    whyIgnored: lookUp.length > 0 ? { code: 'looked-up' } : undefined,
  });
  if (unread?.isWhole) return;
  await tx.run`
    UPDATE approval_messages SET body = ${own?.body ?? Buffer.alloc(0)}, query = ${unread ? query : null}, callback = NULL
    WHERE id = ${id}::uuid`;
}
