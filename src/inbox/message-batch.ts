// Judging messages, whether new or held: lock, read, fold in memory, write each row once.
import type { Transaction } from '../base/database/database.js';
import { distinct } from '../base/lists.js';
import { attempt, factOf, Problem } from '../base/problem.js';
import { kindOf, type Context } from '../context.js';
import { lock, lockPlans, type Locks } from '../plans/locks.js';
import type { Plan } from '../plans/plan.js';
import { UnitOfWork } from '../plans/unit-of-work.js';
import { createPlan, openAdmission, readRules, type Admission, type Applicant } from '../plans/validate.js';
import { CarriedRequests, findSubjects } from './carried-plans.js';
import { APPLIED, causeOf, judge, PASSING, QUEUED } from './document.rules.js';
import { openParking, type Parking } from './held-messages.js';
import { QUEUED_MESSAGES, REFUSED_REQUESTS } from './message-queries.js';
import { isDecision, isEnding, type Message, type Outcome, type ParsedMessage } from './message.js';

const refused = (problem: Problem): Outcome => ({
  outcome: 'conflict',
  finding: { code: 'refused', problem: factOf(problem) },
});

const ALREADY_CANCELLED: Outcome = { outcome: 'ignored', finding: { code: 'already-so', planStatus: 'Cancelled' } };

export class Hearing {
  constructor(
    readonly desk: UnitOfWork,
    readonly parking: Parking,
    readonly admission: Admission,
    readonly requests: CarriedRequests,
  ) {}

  /** Gives the message its outcome, and does what it says if it should. */
  hear(message: Message): void {
    const { parking, desk } = this;
    parking.settle(message, this.judgementOf(message));
    if (message.finding === QUEUED.finding) parking.judgeLater(QUEUED_MESSAGES, message.documentId);
    if (!message.fault && !desk.planOf(message.documentId)) parking.keep(message);
  }

  private judgementOf(message: Message): Outcome {
    if (message.fault) return { outcome: 'invalid', finding: message.fault };
    const plan = this.desk.planOf(message.documentId);
    if (!plan) return this.parking.judgeIfEnded(message) ?? this.withoutPlan(message);
    // A Rejected or Cancel ends the document's plan, whatever it says that the plan is.
    if (!message.request || isEnding(message) || message.status === 'Draft') return judge(this.desk, message, plan);
    if (this.requests.isOutOfReach(message)) return QUEUED;
    const mismatch = this.requests.mismatchOf(this.admission, message, plan);
    return mismatch ? refused(mismatch) : judge(this.desk, message, plan);
  }

  private withoutPlan(message: Message): Outcome {
    if (!message.request || message.status === 'Draft')
      return isDecision(message) ? { outcome: 'parked', finding: { code: 'no-plan' } } : PASSING;
    if (this.requests.isOutOfReach(message)) return QUEUED;
    const plan = attempt(() => this.makePlan(message));
    if (plan instanceof Problem) return this.requests.isFulfilled(message, plan) ? ALREADY_CANCELLED : refused(plan);
    this.parking.release(plan, message);
    const judgement = judge(this.desk, message, plan);
    return judgement.outcome === 'conflict' ? judgement : APPLIED;
  }

  /** The plan that the message carries, InApproval. With an `id`, it takes over from another. A refusal is thrown. */
  makePlan(message: Message, cause = causeOf(message), id?: string): Plan {
    return this.requests.withFirstThatFits(message, (request) =>
      createPlan(this.desk, this.admission, request, { id, status: 'InApproval' }, { cause }),
    );
  }

  /** `heard` are the messages of this hearing. */
  save(tx: Transaction, heard: Message[], alongside?: (batch: Transaction) => Promise<unknown>[]): Promise<void> {
    // An original that was approved later in this hearing did not find these in the database.
    for (const { finding, original, documentId } of heard) {
      const problem = finding?.code === 'refused' ? finding.problem.code : undefined;
      const wasEarly = original && (problem === 'wrong-status' || problem === 'not-found');
      if (wasEarly && this.requests.wasApprovedMeanwhile(original))
        this.parking.judgeLater(REFUSED_REQUESTS, documentId);
    }
    return this.parking.save(tx, alongside);
  }
}

interface Extras<Read> {
  /** Plans that may come back to life, which takes their employees' locks. */
  reviving?: Plan[];
  /** Reads what else the caller needs, in the first batch after the locks. */
  read(batch: Transaction, desk: UnitOfWork): Promise<Read>;
}

/** A message with no document is locked by its identity. */
export async function openHearing<Read>(
  tx: Transaction,
  context: Context,
  readings: ParsedMessage[],
  extras: Extras<Read>,
) {
  const { reviving = [] } = extras;
  const subjects = await findSubjects(tx, context, readings);
  const documents = distinct(
    readings.flatMap(({ documentId, identity, original }) => [documentId || identity, original]),
  );
  const employees = distinct([...subjects.employeeIds, ...reviving.map(({ employeeId }) => employeeId)]);
  const locks: Locks = { calendar: employees.length > 0, documents, employees, plans: subjects.targetIds };
  const locked = await lock(tx, locks);
  const desk = new UnitOfWork(context, locked.plans);

  const unlinked = documents.filter((id) => !desk.planOf(id));
  const carrying = new Set(readings.flatMap(({ documentId, request }) => (request ? documentId : [])));
  const applicants: Applicant[] = [
    ...subjects.applicantsAmong(locked.employees),
    ...reviving.flatMap((plan) => {
      const employee = locked.employees.get(plan.employeeId);
      return employee ? { ...plan, kind: kindOf(context, plan), employee, asked: plan.details } : [];
    }),
  ];
  const [late, parking, rules, read] = await tx.batch((batch) => [
    lockPlans(batch, [], unlinked),
    openParking(
      batch,
      desk,
      unlinked.filter((id) => carrying.has(id)),
      unlinked.filter((id) => !carrying.has(id)),
    ),
    readRules(batch, applicants),
    extras.read(batch, desk),
  ]);
  desk.add(late);
  const admission = await openAdmission(tx, context, rules);
  if (applicants.length > 0) for (const plan of desk.plans) admission.know(plan);
  const requests = new CarriedRequests(desk, subjects, locked.employees);
  return { hearing: new Hearing(desk, parking, admission, requests), employees: locked.employees, read };
}
