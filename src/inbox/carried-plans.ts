// Checking the plans that messages carry, as a caller's submissions are checked.
import type { Sql } from '../base/database/sql.js';
import { ALL_TIME } from '../base/dates.js';
import { distinct, indexBy } from '../base/lists.js';
import { attempt, notFound, Problem } from '../base/problem.js';
import type { Context } from '../context.js';
import { unknownEmployee } from '../people/employees.js';
import { employeeIdsOf } from '../people/names.js';
import { plansOfDocuments, plansWithIds } from '../plans/plan-queries.js';
import type { Plan } from '../plans/plan.js';
import { changePending } from '../plans/scenarios.rules.js';
import type { UnitOfWork } from '../plans/unit-of-work.js';
import {
  asksForSamePlan,
  targetIdOf,
  validatePlan,
  type ProposedOfKind,
  type ResolvedRequest,
  type RulesOf,
} from '../plans/validate.js';
import { readCarried, type Carried } from './carried-plan.rules.js';
import type { ProposalCheck } from './document.rules.js';
import type { ParsedMessage } from './message.js';

const keyOf = ({ documentId, request }: ParsedMessage) => `${documentId}\n${request ?? ''}`;

/** A carried plan, with whom and what it is about. */
interface Subject extends Carried {
  documentId: string;
  employeeId: string | undefined;
  /** The plan that it names by id, in place of an `original`. */
  targetId: string | undefined;
  hasTarget: boolean;
}

type Subjects = Awaited<ReturnType<typeof findSubjects>>;

/** It is read ahead of the locks, to know which to take. If no message carries a plan, it asks the database nothing. */
export async function findSubjects(sql: Sql, { kinds }: Context, messages: ParsedMessage[]) {
  const carriers = messages.filter(({ request, fault }) => request && !fault);
  const byMessage = new Map<string, Subject | Problem>();
  const readable = [...indexBy(carriers, keyOf)].flatMap(([key, { documentId, request, requestFor, original }]) => {
    const carried = attempt(() => readCarried(kinds, documentId, request ?? ''));
    if (carried instanceof Problem) {
      byMessage.set(key, carried);
      return [];
    }
    const targetId = original ? undefined : targetIdOf(carried.kind, carried.inputs[0] ?? {});
    return { key, documentId, carried, requestFor, original, targetId };
  });
  if (readable.length === 0) return { byMessage, employeeIds: [], targetIds: [] };

  const targetIds = distinct(readable.map(({ targetId }) => targetId));
  const [idsByName, originals, targets] = await sql.batch((batch) => [
    employeeIdsOf(batch, distinct(readable.map(({ requestFor }) => requestFor))),
    plansOfDocuments(batch, distinct(readable.map(({ original }) => original))),
    plansWithIds(batch, targetIds, 'all'),
  ]);
  const employeeIds = readable.map(({ key, documentId, carried, requestFor, original, targetId }) => {
    const target = targetId ? targets.find(({ id }) => id === targetId) : originals.get(original);
    const employeeId = requestFor ? idsByName.get(requestFor) : target?.employeeId;
    byMessage.set(key, { ...carried, documentId, employeeId, targetId, hasTarget: Boolean(original ?? targetId) });
    return employeeId;
  });
  return { byMessage, employeeIds, targetIds };
}

export function proposalsOf({ byMessage }: Subjects, work: UnitOfWork): ProposedOfKind[] {
  return [...byMessage.values()].flatMap((subject) => {
    if (subject instanceof Problem) return [];
    const { kind, inputs, documentId } = subject;
    const employee = work.employees.get(subject.employeeId ?? '');
    if (!employee) return [];
    const hasTarget = subject.hasTarget || work.planOf(documentId)?.status === 'Approved';
    return inputs.map((asked) => ({ kind, employee, hasTarget, asked, ...(kind.periodOf?.(asked) ?? ALL_TIME) }));
  });
}

export class CarriedPlans {
  constructor(
    private readonly work: UnitOfWork,
    private readonly rulesOf: RulesOf,
    private readonly subjects: Subjects,
  ) {}

  private subjectOf(message: ParsedMessage): Subject | Problem {
    const subject = this.subjects.byMessage.get(keyOf(message));
    if (!subject) throw new Error("A message's plan was not read");
    return subject;
  }

  /** `present` is the plan that the message's document has. */
  check(message: ParsedMessage, present: Plan | undefined): ProposalCheck {
    const subject = this.subjectOf(message);
    const readable = subject instanceof Problem ? undefined : subject;
    const original = this.work.planOf(message.original);
    // It names no employee, and its original has only just been made.
    if (readable && original && !message.requestFor && !readable.employeeId) return { is: 'unchecked' };

    const requests = attempt(() => this.requestsOf(message));
    if (present && this.describes(message, present)) return { is: 'same' };
    if (present && readable?.employeeId !== present.employeeId)
      return { is: 'unrelated', why: requests instanceof Problem ? requests.message : '' };
    const plan = attempt(() => this.validate(message, present));
    if (!(plan instanceof Problem)) return { is: 'valid', plan };
    const isCancelled = original?.status === 'Cancelled' && !original.replacedBy;
    const isFulfilled = !present && isCancelled && readable?.kind.lane === 'none' && plan.code === 'wrong-status';
    return isFulfilled ? { is: 'fulfilled' } : { is: 'refused', problem: plan };
  }

  /** One for each way to read the message's dates. A refusal is thrown. */
  private requestsOf(message: ParsedMessage): ResolvedRequest[] {
    const subject = this.subjectOf(message);
    if (subject instanceof Problem) throw subject;
    const { original, requestFor } = message;
    const employee = this.work.employees.get(subject.employeeId ?? '');
    if (!employee && requestFor) throw unknownEmployee(requestFor);
    const target = original ? this.work.planOf(original) : this.work.planWithId(subject.targetId ?? '');
    if (!employee || (subject.hasTarget && target?.employeeId !== employee.employeeId))
      throw notFound(original ? { why: 'original', name: original } : { why: 'target' });
    const { kind, inputs } = subject;
    const rules = this.rulesOf(kind);
    return inputs.map((input) => ({ kind, input: rules.interpret?.(input, employee) ?? input, employee, target }));
  }

  /** Gives the message's plan, InApproval, or throws why it is refused. It may use the time and days of `replaced`. */
  validate(message: ParsedMessage, replaced?: Plan): Plan {
    const { livePlans } = this.work;
    const requests = this.requestsOf(message);
    if (!replaced) return this.firstThatFits(requests);
    // That request's approval would find its target gone, and leave the new plan standing.
    const rival = livePlans.waitingRequestsOf(replaced.employeeId).find(({ targetId }) => targetId === replaced.id);
    if (rival) throw changePending(rival);
    return livePlans.without(replaced, () => this.firstThatFits(requests, replaced));
  }

  /** Dates that do not count as the sender says make way for the next way to read them. */
  private firstThatFits(requests: ResolvedRequest[], replaced?: Plan): Plan {
    let misfit: Problem | undefined;
    for (const request of requests) {
      const initial = { status: 'InApproval', targetMayHaveEnded: request.target?.id === replaced?.targetId } as const;
      const plan = attempt(() => validatePlan(this.work, this.rulesOf, request, initial));
      if (!(plan instanceof Problem)) return plan;
      if (plan.code !== 'leave-days-mismatch' && plan.code !== 'no-working-days') throw plan;
      misfit ??= plan;
    }
    throw misfit as Problem;
  }

  /** Whether the message carries this plan. */
  describes(message: ParsedMessage, plan: Plan): boolean {
    const requests = attempt(() => this.requestsOf(message));
    return !(requests instanceof Problem) && requests.some((request) => asksForSamePlan(this.rulesOf, request, plan));
  }
}
