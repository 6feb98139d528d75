// What a proved callback says.
import type { Transaction } from '../base/database/database.js';
import { Problem } from '../base/problem.js';
import type { Settings } from '../base/settings.js';
import type { ApprovalSystem, Parts } from '../context.js';
import { bytesOf, callbackContent, checked, isBytes, locatorIn } from './answers.rules.js';
import type { Callback } from './connector-api.js';
import { takeSubmitted } from './drafts.js';
import { briefly } from './guard.js';
import { addFetches } from './look-up.js';

/** Senders wait as little as 3 s. */
export const CONNECTOR_PATIENCE_MS = 1000;

export const unproved = () => new Problem('unauthenticated', { why: 'bad-signature' });

/** What the connector makes of a callback. A message about another form is left out. */
export async function newsIn(system: ApprovalSystem, settings: Settings, callback: Callback) {
  const given: unknown = await briefly(settings, CONNECTOR_PATIENCE_MS, () => system.connector.read(callback));
  const { messages, lookUp, answer } = checked('callback', callbackContent, given ?? {});
  const arrivals = messages.flatMap((said) => {
    const body = bytesOf(said);
    const parsed = isBytes(said) ? system.read(body) : system.readPlain(body);
    return parsed ? { body, parsed, locator: locatorIn(said) } : [];
  });
  return { arrivals, lookUp, answer };
}

export type CallbackContent = Awaited<ReturnType<typeof newsIn>>;

/** All that comes before its messages are decided. A draft's token speaks for that draft alone. */
export async function noteDocuments(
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
