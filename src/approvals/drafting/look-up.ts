import type { Arrival } from '../messages/inbox.js';
import { describeFault, PASSING_STATES, readMessage } from '../messages/reading.rules.js';
import type { Tools } from './step.js';
import { CallFailure } from './transport.js';

/** The document's state as a message for the inbox, or nothing while it is undecided. */
export async function lookUpDecision({ context, service }: Tools, documentId: string): Promise<Arrival | undefined> {
  const [body, format] = [await service.lookUp(documentId), context.messageFormat];
  let reading = readMessage(body, format);
  // The mapping's pointers may describe only what the service publishes.
  if (reading.fault?.field !== undefined && format.pointers)
    reading = readMessage(body, { ...format, pointers: undefined });
  if (reading.fault?.field !== undefined)
    throw new CallFailure(`The answer to the lookup cannot be read: ${describeFault(reading.fault)}`);
  if (reading.documentId !== documentId) throw new CallFailure('The answer to the lookup names another document');
  return PASSING_STATES.some((state) => state === reading.status) ? undefined : { body, reading };
}
