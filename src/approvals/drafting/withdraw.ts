import { receiveMessages } from '../messages/inbox.js';
import { plansOfDocuments } from '../plan-queries.js';
import { finishCall } from './leases.js';
import { lookUpDecision } from './look-up.js';
import type { Step } from './step.js';
import { CallFailure } from './transport.js';

export const withdrawDocument: Step = async (tools, call) => {
  const { database, context, service } = tools;
  const owner = (await plansOfDocuments(database.sql, [call.documentId])).get(call.documentId);
  // While the call waited, an operator may have revived the plan, or a caller given the document to another.
  const isWanted = owner && owner.status !== 'Cancelled';
  if (isWanted || (await service.withdraw(call.documentId)) === 'withdrawn')
    return database.transaction((tx) => finishCall(tx, call));

  const decision = await lookUpDecision(tools, call.documentId);
  if (!decision) throw new CallFailure('The withdrawal was answered with 409, yet the document is undecided');
  await database.transaction(async (tx) => {
    // That a second document is withdrawn already is no news, and would stay parked.
    if (owner || decision.reading.status !== 'Cancel') await receiveMessages(tx, context, [decision]);
    await finishCall(tx, call);
  });
};
