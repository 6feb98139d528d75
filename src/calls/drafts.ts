// For a system in which the employee submits the document: Leavebook only opens its draft.
import type { Transaction } from '../base/database/database.js';
import type { Sql } from '../base/database/sql.js';
import { toInstant } from '../base/dates.js';
import { isSecretShaped, newSecret, sha256 } from '../base/secrets.js';
import type { Context, Parts } from '../context.js';
import { enqueue, finishJob, stillHolds } from '../jobs/jobs.js';
import type { JobKind } from '../jobs/worker.js';
import { beginWork, type UnitOfWork } from '../plans/unit-of-work.js';
import { CallFailure, checked, opening } from './answers.rules.js';
import type { CallTools, PlanCall } from './calls.js';
import type { NewDocument } from './connector-api.js';
import { failDraft, giveDocument, lockPlan } from './linking.js';
import { DRAFT_LIFE_MS } from './timing.rules.js';

const EXPIRE_DRAFT = 'expire-draft';

/** False if the draft, or the document, belongs to another already. `work` has locked the document. */
async function bind(work: UnitOfWork, tokenHash: string, planId: string, documentId: string): Promise<boolean> {
  const { draft } = work.tx.prisma;
  const owner = work.planOf(documentId);
  const other = await draft.findUnique({ where: { documentId } });
  if (other) return other.tokenHash === tokenHash;
  if (owner && owner.id !== planId) return false;
  return (await draft.updateMany({ where: { tokenHash, documentId: null }, data: { documentId } })).count > 0;
}

/** An attempt with an unknown result is simply repeated: a draft whose URL nobody has does no harm. */
export async function openDraft(tools: CallTools, call: PlanCall, document: NewDocument): Promise<void> {
  const { database, context, settings, connector, ask } = tools;
  const { planId } = call;
  const token = newSecret();
  const tokenHash = sha256(token);
  await database.sql.prisma.draft.create({ data: { tokenHash, planId } });
  const callbackUrl = `${settings.PUBLIC_URL ?? ''}/hooks/${token}`;
  const given = await ask('creation', (http) => connector.openDraft?.({ ...document, callbackUrl }, http));
  const answer = checked('creation', opening, given);
  if ('refused' in answer) {
    const { status, detail } = answer.refused;
    return failDraft(tools, call, { status, detail: detail?.replaceAll(token, '***') });
  }

  const { documentId, url } = answer;
  await database.transaction(async (tx) => {
    const { work, plan } = await lockPlan(tx, context, planId, [documentId]);
    if (!(await stillHolds(tx, call))) return;
    if (!(await bind(work, tokenHash, planId, documentId)))
      throw new CallFailure({ code: 'document-taken', documentId });
    work.apply(plan, { do: 'open-draft', draftUrl: url }, { cause: { code: 'approval-service' } });
    await work.commit();
    const nextAttemptAt = toInstant(Date.parse(work.at) + DRAFT_LIFE_MS);
    await enqueue(tx, [{ kind: EXPIRE_DRAFT, key: planId, planId, nextAttemptAt }], work.at);
    await finishJob(tx, call);
  });
}

/** The hash of the token, if a draft has it. */
export async function draftWithToken({ prisma }: Sql, token: string): Promise<string | undefined> {
  if (!isSecretShaped(token)) return undefined;
  return (await prisma.draft.findUnique({ where: { tokenHash: sha256(token) } }))?.tokenHash;
}

/**
 * A callback shows that the draft was submitted, so its plan gets the document. False if the callback came with the token
 * of another document's draft. Without a token, it came with the hook's own secret.
 */
export async function takeSubmitted(
  tx: Transaction,
  context: Context,
  { documentId, locator, tokenHash }: { documentId: string; locator?: string; tokenHash?: string },
): Promise<boolean> {
  const draft = await tx.prisma.draft.findUnique({ where: tokenHash ? { tokenHash } : { documentId } });
  if (!draft) return !tokenHash;
  const { work, plan } = await lockPlan(tx, context, draft.planId, [documentId]);
  if (!(await bind(work, draft.tokenHash, plan.id, documentId))) return false;
  if (locator) await tx.prisma.draft.update({ where: { documentId }, data: { locator } });
  if (!work.planOf(documentId)) await giveDocument(work, plan, documentId);
  return true;
}

/** The plan's days return. The draft's token stays, so that a late decision on it still counts. */
export const draftExpiry = ({ database, context }: Parts): JobKind => ({
  name: EXPIRE_DRAFT,
  run: (job) =>
    database.transaction(async (tx) => {
      const work = await beginWork(tx, context, { plans: [job.key] });
      const plan = work.planWithId(job.key);
      if (plan) work.apply(plan, { do: 'fail-draft' }, { cause: { code: 'draft-expired' } });
      await work.commit();
      await tx.prisma.draft.deleteMany({ where: { planId: job.key, documentId: null } });
      await finishJob(tx, job);
    }),
});
