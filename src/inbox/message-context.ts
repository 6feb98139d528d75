// What the rest of its document says about a listed message, for the person who must settle it.
import type { Sql } from '../base/database/sql.js';
import { distinct, groupBy } from '../base/lists.js';
import type { Kind } from '../plans/kind.js';
import type { PlanStatus } from '../plans/plan.js';
import { effectOf } from '../plans/state-table.rules.js';
import { History } from './history.rules.js';
import { earlierMessages, type ListedMessage } from './message-queries.js';
import { isDecision, type Message } from './message.js';

export interface MessageInContext extends ListedMessage {
  revisionNumber?: number;
  overtaker?: Message;
  /** For a conflict: the message whose plan the document would get, if not its present one, and that plan's status. */
  ifItWins?: { carrier?: Message; planStatus: PlanStatus; staysCancelled?: string };
}

function effectOfWinning(history: History, conflict: Message, { planStatus, replacedPlanId }: ListedMessage) {
  const found = history.carrierFor(conflict, planStatus !== null);
  const carrier = found && planStatus && history.describesPresentPlan(found) ? undefined : found;
  if (isDecision(conflict)) {
    const { status } = effectOf(conflict);
    const endsChange = planStatus === 'Approved' && status !== 'Approved' && replacedPlanId !== null;
    return { carrier, planStatus: status, staysCancelled: endsChange ? replacedPlanId : undefined };
  }
  const isApproved =
    history.approvalsOf(conflict).some(({ outcome }) => outcome !== 'dismissed') ||
    history.heldRepeatsOf(conflict).some(isDecision);
  return { carrier, planStatus: isApproved ? ('Approved' as const) : ('InApproval' as const) };
}

export async function inContext(sql: Sql, kinds: Kind[], listed: ListedMessage[]): Promise<MessageInContext[]> {
  const telling = listed.filter(({ outcome, request }) => outcome === 'conflict' || request !== null);
  const stored = await earlierMessages(sql, kinds, distinct(telling.map(({ documentId }) => documentId)));
  const documents = new Map(
    Array.from(
      groupBy(stored, ({ documentId }) => documentId),
      ([documentId, messages]) => {
        const history = new History(messages);
        return [documentId, { history, numbers: history.revisionNumbers() }];
      },
    ),
  );
  return listed.map((row) => {
    const { history, numbers } = documents.get(row.documentId) ?? {};
    const conflict = row.outcome === 'conflict' ? history?.find(row.id) : undefined;
    return {
      ...row,
      revisionNumber: numbers?.get(row.id),
      overtaker: conflict && history?.overtakerOf(conflict),
      ifItWins: conflict && history && effectOfWinning(history, conflict, row),
    };
  });
}
