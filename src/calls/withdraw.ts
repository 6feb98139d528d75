import { receiveMessages } from '../inbox/receive.js';
import { finishJob } from '../jobs/leases.js';
import { plansOfDocuments } from '../plans/plan-queries.js';
import { checked, withdrawal } from './answers.rules.js';
import type { CallAttempt } from './attempt.js';
import { CallFailure } from './failures.rules.js';
import { lookUpDecision } from './look-up.js';

export const withdrawDocument: CallAttempt = async (tools, call) => {
  const { database, context, connector, ask } = tools;
  const { documentId = '' } = call.payload;
  const finish = () => database.transaction((tx) => finishJob(tx, call));
  const owner = (await plansOfDocuments(database.sql, [documentId])).get(documentId);
  // While the call waited, an operator may have revived the plan, or a caller given the document to another.
  if ((owner && owner.status !== 'Cancelled') || !connector.withdraw) return finish();
  const answer = await ask('withdrawal', (http) => connector.withdraw?.(documentId, http));
  if (checked('withdrawal', withdrawal, answer) === 'withdrawn' || !connector.lookUp) return finish();

  const decision = await lookUpDecision(tools, documentId);
  if (!decision) throw new CallFailure({ code: 'still-undecided' });
  await database.transaction(async (tx) => {
    // That a second document is withdrawn already is no news, and would stay parked.
    if (owner || decision.parsed.status !== 'Cancel') await receiveMessages(tx, context, decision.arrivals);
    await finishJob(tx, call);
  });
};
