import type { ApprovalSystem } from '../context.js';
import { isMalformed, PASSING_STATES, type Arrival } from '../inbox/message.js';
import { bytesOf, checked, isBytes, lookup } from './answers.rules.js';
import type { CallTools } from './attempt.js';
import type { KnownDocument } from './connector-api.js';
import { CallFailure } from './failures.rules.js';
import type { Ask } from './guard.js';

/** What the system says of the document, as messages for the inbox. */
export async function lookUp(system: ApprovalSystem, ask: Ask, document: KnownDocument): Promise<Arrival[]> {
  const answer = await ask('lookup', (http) => system.connector.lookUp?.(document, http));
  const arrivals = checked('lookup', lookup, answer).map((said) => {
    const body = bytesOf(said);
    const parsed = isBytes(said) ? system.readAnswer(body) : system.readPlain(body);
    if (isMalformed(parsed.fault)) throw new CallFailure({ code: 'unreadable-lookup', fault: parsed.fault });
    return { body, parsed };
  });
  if (arrivals.length > 0 && !arrivals.some(({ parsed }) => parsed.documentId === document.documentId))
    throw new CallFailure({ code: 'other-document' });
  return arrivals;
}

/** Nothing while the document is undecided. `reading` is its own, and `arrivals` may also tell of others. */
export async function lookUpDecision({ database, context, connector, ask }: CallTools, documentId: string) {
  const draft = connector.openDraft && (await database.sql.prisma.draft.findUnique({ where: { documentId } }));
  const arrivals = await lookUp(context.system, ask, { documentId, locator: draft?.locator ?? undefined });
  const { parsed } = arrivals.findLast((arrival) => arrival.parsed.documentId === documentId) ?? {};
  return !parsed || PASSING_STATES.some((state) => state === parsed.status) ? undefined : { parsed, arrivals };
}
