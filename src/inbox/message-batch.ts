// Giving messages their outcomes in one transaction, whether they are new or held.
import type { Transaction } from '../base/database/database.js';
import type { Sql } from '../base/database/sql.js';
import { distinct } from '../base/lists.js';
import type { Context } from '../context.js';
import { idsOf } from '../people/employees.js';
import { REFUSED_REQUESTS } from '../plans/follow-ups.js';
import type { Plan } from '../plans/plan.js';
import { beginWork, type UnitOfWork } from '../plans/unit-of-work.js';
import { proposalOfStored, readLivePlans, readRules, type RulesOf } from '../plans/validate.js';
import { withRevision } from './carried-plan.rules.js';
import { CarriedPlans, findSubjects, proposalsOf } from './carried-plans.js';
import { decideMessage } from './document.rules.js';
import { readMessages, type HeldMessages } from './held-messages.js';
import { isRefused, proposesPlan, type Message, type ParsedMessage } from './message.js';
import { announceRefusals } from './refusals.js';

export type LockedBatch = Awaited<ReturnType<typeof lockBatch>>;

interface AlsoLocked {
  /** Plans that an operator may bring back to life, or replace. */
  reviving?: Plan[];
  /** The ids of plans that were in the messages' way. */
  blockers?: string[];
}

/** A plain decision takes no days, so it locks no employee. */
export async function lockBatch(
  tx: Transaction,
  context: Context,
  messages: ParsedMessage[],
  { reviving = [], blockers = [] }: AlsoLocked = {},
) {
  const subjects = await findSubjects(tx, context, messages);
  const employees = distinct([...subjects.employeeIds, ...idsOf(reviving)]);
  const documents = distinct([
    // A message with no document is locked by its identity.
    ...messages.map(({ documentId, identity }) => documentId || identity),
    ...messages.map(({ original }) => original),
  ]);
  const calendar = employees.length > 0 ? 'shared' : undefined;
  const plans = [...subjects.targetIds, ...blockers];
  const work = await beginWork(tx, context, { calendar, documents, employees, plans });
  return { work, messages, documents, subjects, reviving };
}

/** Its first reads fit into a batch. */
export async function readBatch(sql: Sql, { work, messages, documents, subjects, reviving }: LockedBatch) {
  const proposed = proposalsOf(subjects, work);
  for (const plan of reviving) {
    const employee = work.employees.get(plan.employeeId);
    if (employee) proposed.push({ ...proposalOfStored(work.context, plan, employee), hasTarget: true });
  }
  const carrying = distinct(messages.filter(({ request }) => request).map(({ documentId }) => documentId));
  const [held, rulesOf] = await sql.batch((batch) => [
    readMessages(batch, work, carrying, documents),
    readRules(batch, proposed),
  ]);
  if (proposed.length > 0) await readLivePlans(work, rulesOf, proposed);
  return new MessageBatch(work, held, rulesOf, new CarriedPlans(work, rulesOf, subjects));
}

export class MessageBatch {
  /** Refused requests about a plan that was not Approved then. */
  private readonly tooEarly: Message[] = [];

  constructor(
    readonly work: UnitOfWork,
    readonly held: HeldMessages,
    readonly rulesOf: RulesOf,
    readonly carriedPlans: CarriedPlans,
  ) {}

  /** Does what the message says, if it should. Gives it with its outcome. */
  decide(given: Message): Message {
    const { work, held } = this;
    const message = withRevision(work.context.kinds, given);
    const { documentId, original } = message;
    const document = { plan: work.planOf(documentId), messages: held.of(documentId) };
    const proposal = proposesPlan(message) ? this.carriedPlans.check(message, document.plan) : undefined;
    held.carryOut(documentId, decideMessage(work.context, document, message, proposal));

    const decided = held.latest(message);
    if (original && isRefused(decided) && !this.isApproved(original)) this.tooEarly.push(decided);
    return decided;
  }

  private isApproved(documentId: string | null): boolean {
    return this.work.planOf(documentId)?.status === 'Approved';
  }

  async commit(): Promise<void> {
    // An original's approval asks for another try of its stored requests, and these are not stored yet.
    for (const { original, documentId } of this.tooEarly)
      if (this.isApproved(original)) this.work.enqueue({ kind: REFUSED_REQUESTS, key: documentId });
    await announceRefusals(this.work, this.held.unwritten);
    await this.work.commit();
  }
}
