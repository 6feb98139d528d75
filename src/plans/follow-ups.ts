// The jobs that a change to a plan calls for. `calls/` and `inbox/` run them.
import type { Transaction } from '../base/database/database.js';
import { fragment, nothing } from '../base/database/sql.js';
import { enqueueFound, type NewJob } from '../jobs/jobs.js';

export interface NewCall {
  planId: string;
  action: 'create' | 'recheck' | 'withdraw' | 'reconcile';
  documentId?: string;
  /** The documents that a recheck has dealt with. */
  seen?: string[];
}

export const jobKindOf = (action: string) => `call.${action}`;

/** A call to the approval system about a plan. */
export const callJob = ({ planId, action, ...payload }: NewCall): NewJob => ({
  kind: jobKindOf(action),
  key: payload.documentId ? `${planId} ${payload.documentId}` : planId,
  planId,
  payload,
});

/** The job that tries a document's refused plans again. Its key is the document. */
export const REFUSED_REQUESTS = 'refused-requests';

/** Another try for the requests that came before their original was approved, and for those whose time has been freed. */
export async function retryRefusedRequests(
  tx: Transaction,
  approvedDocuments: string[],
  freeingPlanIds: string[],
  at: string,
): Promise<void> {
  if (approvedDocuments.length + freeingPlanIds.length === 0) return;
  const aboutApproved = fragment`
    SELECT "documentId" FROM approval_messages WHERE original = ANY (${approvedDocuments}::text[]) AND outcome = 'conflict'`;
  const blocked = fragment`
    UNION ALL SELECT "documentId" FROM approval_messages WHERE outcome = 'conflict'
      AND finding -> 'problem' ->> 'code' = 'overlap' AND finding -> 'problem' ->> 'planId' = ANY (${freeingPlanIds}::text[])`;
  await enqueueFound(
    tx,
    REFUSED_REQUESTS,
    fragment`${aboutApproved} ${freeingPlanIds.length > 0 ? blocked : nothing}`,
    at,
  );
}
