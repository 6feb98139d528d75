import { describeFinding } from '../messages/findings.rules.js';
import { isMalformed, PASSING_STATES, type Arrival } from '../messages/message.js';
import type { Tools } from './step.js';
import { CallFailure } from './transport.js';

/** The document's state as a message for the inbox, or nothing while it is undecided. */
export async function lookUpDecision({ context, service }: Tools, documentId: string): Promise<Arrival | undefined> {
  const body = await service.lookUp(documentId);
  const reading = context.system.read(body);
  if (isMalformed(reading?.fault))
    throw new CallFailure(`The answer to the lookup cannot be read: ${describeFinding(reading.fault)}`);
  if (reading?.documentId !== documentId) throw new CallFailure('The answer to the lookup names another document');
  return PASSING_STATES.some((state) => state === reading.status) ? undefined : { body, reading };
}
