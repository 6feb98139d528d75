// From the plans that messages carry to requests, whose employees and targets have been found.
import type { Sql } from '../base/database/sql.js';
import { ALL_TIME } from '../base/dates.js';
import { distinct } from '../base/lists.js';
import { attempt, notFound, Problem } from '../base/problem.js';
import type { Context } from '../context.js';
import { unknownEmployee, type Employee } from '../people/employees.js';
import { employeeIdsOf } from '../people/names.js';
import { plansOfDocuments, plansWithIds } from '../plans/plan-queries.js';
import type { Plan } from '../plans/plan.js';
import type { UnitOfWork } from '../plans/unit-of-work.js';
import { describes, targetIdOf, type Admission, type Applicant, type Request } from '../plans/validate.js';
import { readCarried, type Carried } from './carried-plan.rules.js';
import type { ParsedMessage } from './message.js';

const keyOf = ({ documentId, request }: ParsedMessage) => `${documentId}\n${request ?? ''}`;

const namedTargetOf = ({ original }: ParsedMessage, { kind, inputs }: Carried) =>
  original ? undefined : targetIdOf(kind, inputs[0] ?? {})?.toLowerCase();

/** Whom and what the messages' plans are about. It is read ahead of the locks, to know which to take. */
export async function findSubjects(sql: Sql, { kinds }: Context, readings: ParsedMessage[]) {
  const carried = new Map<string, Carried | Problem>();
  const readable = readings.flatMap((reading) => {
    const { documentId, request, fault } = reading;
    if (!request || fault) return [];
    const read = carried.get(keyOf(reading)) ?? attempt(() => readCarried(kinds, documentId, request));
    carried.set(keyOf(reading), read);
    return read instanceof Problem ? [] : { reading, ...read };
  });
  const targetIds = distinct(readable.map((each) => namedTargetOf(each.reading, each)));
  const [idsByName, originals, targets] = await sql.batch((batch) => [
    employeeIdsOf(batch, distinct(readable.map(({ reading }) => reading.requestFor))),
    plansOfDocuments(batch, distinct(readable.map(({ reading }) => reading.original))),
    plansWithIds(batch, targetIds, 'all'),
  ]);

  function employeeIdOf(reading: ParsedMessage, read: Carried): string | undefined {
    if (reading.requestFor) return idsByName.get(reading.requestFor);
    const targetId = namedTargetOf(reading, read);
    return (targetId ? targets.find(({ id }) => id === targetId) : originals.get(reading.original))?.employeeId;
  }
  const applicantsAmong = (employees: Map<string, Employee>): Applicant[] =>
    readable.flatMap(({ reading, kind, inputs }) => {
      const employee = employees.get(employeeIdOf(reading, { kind, inputs }) ?? '');
      const hasTarget = Boolean(reading.original ?? namedTargetOf(reading, { kind, inputs }));
      return employee
        ? inputs.map((input) => ({ kind, employee, hasTarget, asked: input, ...(kind.periodOf?.(input) ?? ALL_TIME) }))
        : [];
    });
  const employeeIds = distinct(readable.map((each) => employeeIdOf(each.reading, each)));
  return { carried, employeeIds, targetIds, employeeIdOf, applicantsAmong };
}

export class CarriedRequests {
  private readonly approvedAtFirst: Set<Plan>;

  constructor(
    private readonly desk: UnitOfWork,
    private readonly subjects: Awaited<ReturnType<typeof findSubjects>>,
    private readonly employees: Map<string, Employee>,
  ) {
    const plans = subjects.carried.size > 0 ? [...desk.plans] : [];
    this.approvedAtFirst = new Set(plans.filter(({ status }) => status === 'Approved'));
  }

  wasApprovedMeanwhile(documentId: string): boolean {
    const plan = this.desk.planOf(documentId);
    return plan?.status === 'Approved' && !this.approvedAtFirst.has(plan);
  }

  /** It names no employee, and its original has only just been made, so that employee's rules have not been read. */
  isOutOfReach(message: ParsedMessage): boolean {
    const carried = this.subjects.carried.get(keyOf(message));
    if (!carried || carried instanceof Problem || message.requestFor || !message.original) return false;
    return this.desk.planOf(message.original) !== undefined && !this.subjects.employeeIdOf(message, carried);
  }

  /** It was refused only because the plan that it asks to cancel is cancelled, which a sender may announce first. */
  isFulfilled(message: ParsedMessage, refusal: Problem): boolean {
    const carried = this.subjects.carried.get(keyOf(message));
    const original = this.desk.planOf(message.original ?? '');
    const onlyEnds = carried !== undefined && !(carried instanceof Problem) && carried.kind.lane === 'none';
    return onlyEnds && refusal.code === 'wrong-status' && original?.status === 'Cancelled' && !original.replacedBy;
  }

  /** One for each way to read the message's plan. A refusal is thrown. */
  private requestsOf(message: ParsedMessage): Request[] {
    const carried = this.subjects.carried.get(keyOf(message));
    if (!carried) throw new Error("A message's plan was not read");
    if (carried instanceof Problem) throw carried;
    const { original, requestFor } = message;
    const employee = this.employees.get(this.subjects.employeeIdOf(message, carried) ?? '');
    if (!employee && requestFor) throw unknownEmployee(requestFor);
    const targetId = namedTargetOf(message, carried);
    const target = original ? this.desk.planOf(original) : this.desk.planWithId(targetId ?? '');
    if (!employee || ((original ?? targetId) && target?.employeeId !== employee.employeeId))
      throw notFound(`plan of that employee ${original ? `with the approvalId ${original}` : 'with that id'}`);
    return carried.inputs.map((input) => ({ kind: carried.kind, input, employee, target }));
  }

  /** A reading whose count is not the one that the sender gave makes way for the next. */
  withFirstThatFits<Result>(message: ParsedMessage, use: (request: Request) => Result): Result {
    let misfit: Problem | undefined;
    for (const request of this.requestsOf(message)) {
      const result = attempt(() => use(request));
      if (!(result instanceof Problem)) return result;
      if (result.code !== 'leave-days-mismatch' && result.code !== 'no-working-days') throw result;
      misfit ??= result;
    }
    throw misfit as Problem;
  }

  /** Nothing if the message carries the plan that its document has. */
  mismatchOf(admission: Admission, message: ParsedMessage, plan: Plan): Problem | undefined {
    const requests = attempt(() => this.requestsOf(message));
    if (!(requests instanceof Problem) && requests.some((request) => describes(admission, request, plan)))
      return undefined;
    const cause = requests instanceof Problem ? ` ${requests.message}` : '';
    const detail = `The document's plan is not the one that this message describes. Apply the message to replace that plan, or dismiss it.${cause}`;
    return new Problem('approval-id-taken', detail, { planId: plan.id, planKind: plan.kind });
  }
}
