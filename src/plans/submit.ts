import type { Cause } from '../base/causes.js';
import type { Transaction } from '../base/database/database.js';
import { distinct, indexBy } from '../base/lists.js';
import { attempt, invalidField, notFound, Problem } from '../base/problem.js';
import type { Context } from '../context.js';
import { openParking } from '../inbox/held-messages.js';
import { unknownEmployee } from '../people/employees.js';
import type { Kind, PlanRequest } from './kind.js';
import { lock, lockPlans } from './locks.js';
import { plansWithIds } from './plan-queries.js';
import type { Plan } from './plan.js';
import { UnitOfWork } from './unit-of-work.js';
import {
  approvalIdTaken,
  createPlan,
  describes,
  openAdmission,
  periodOf,
  readRules,
  targetIdOf,
  type Request,
  type Start,
} from './validate.js';

export interface Submission<Input = PlanRequest, Details = unknown> {
  input: Input;
  cause: Cause;
  /** Set for a caller who may act for this employee only. */
  onlyFor?: string | null;
  /** For a plan that was decided elsewhere, and is brought in as history. */
  start?: Start<Input, Details>;
}

export interface Submitted {
  plan: Plan;
  /** False for a repeat of its approvalId. */
  created: boolean;
}

export function requireApprovalService({ system }: Context): void {
  if (system.createsDocuments) return;
  throw new Problem(
    'no-approval-service',
    'No approval service that Leavebook can ask for a document is set up. Give an approvalId, or set up a service or connector that creates documents.',
  );
}

function startOf(context: Context, input: PlanRequest): Pick<Plan, 'status'> {
  if (!input.requestApproval) return { status: input.approvalId ? 'InApproval' : 'Planned' };
  if (input.approvalId)
    throw invalidField('requestApproval', 'cannot go with an approvalId, which says that the document exists');
  requireApprovalService(context);
  return { status: 'Drafting' };
}

/** Judges the submissions in order, each with its own result. One that is refused writes nothing. */
export async function submitPlans<Input extends PlanRequest, Details>(
  tx: Transaction,
  context: Context,
  kind: Kind<Input, Details>,
  submissions: Submission<Input, Details>[],
): Promise<(Submitted | Problem)[]> {
  const inputs = submissions.map(({ input }) => input);
  const documents = distinct(inputs.map(({ approvalId }) => approvalId));
  const targetIds = distinct(inputs.map((input) => targetIdOf(kind, input)));
  // A plan's employee never changes, so it can be read ahead of the lock.
  const targets = indexBy(await plansWithIds(tx, targetIds, 'all'), ({ id }) => id);
  const employeeIdOf = (input: Input) =>
    input.employeeId ?? targets.get(targetIdOf(kind, input)?.toLowerCase() ?? '')?.employeeId;
  const employees = distinct(inputs.map(employeeIdOf));
  const locked = await lock(tx, { calendar: true, documents, employees, plans: targetIds });
  const desk = new UnitOfWork(context, locked.plans);

  function requestOf({ input, onlyFor }: Submission<Input, Details>): Request<Input, Details> {
    const targetId = targetIdOf(kind, input);
    const target = targetId === undefined ? undefined : desk.planWithId(targetId);
    const employeeId = employeeIdOf(input);
    const isHidden = targetId !== undefined && target?.employeeId !== (onlyFor ?? employeeId);
    if (!employeeId || isHidden) throw notFound('such plan of that employee');
    const employee = locked.employees.get(employeeId);
    if (!employee) throw unknownEmployee(employeeId);
    return { kind, input, employee, target };
  }
  const requests = submissions.map((submission) => attempt(() => requestOf(submission)));
  const applicants = requests.flatMap((request) =>
    request instanceof Problem
      ? []
      : { ...request, ...periodOf(request), asked: request.input, hasTarget: Boolean(request.target) },
  );

  const unlinked = documents.filter((id) => !desk.planOf(id));
  const [late, parking, rules] = await tx.batch((batch) => [
    lockPlans(batch, [], unlinked),
    openParking(batch, desk, unlinked),
    readRules(batch, applicants),
  ]);
  desk.add(late);
  const admission = await openAdmission(tx, context, rules);
  for (const plan of desk.plans) admission.know(plan);

  function submit({ input, cause, start }: Submission<Input, Details>, request: Request<Input, Details> | Problem) {
    const firstState = start ?? startOf(context, input);
    const existing = input.approvalId && desk.planOf(input.approvalId);
    if (existing) {
      const sameTarget = Boolean(existing.targetId) === Boolean(targetIdOf(kind, input));
      if (request instanceof Problem || !sameTarget || !describes(admission, request, existing))
        throw approvalIdTaken(input.approvalId ?? '');
      return { plan: { ...existing }, created: false };
    }
    if (request instanceof Problem) throw request;
    const plan = createPlan(desk, admission, request, firstState, { cause });
    parking.release(plan);
    return { plan, created: true };
  }

  const results = submissions.map((submission, index) =>
    attempt(() => submit(submission, requests[index] as (typeof requests)[number])),
  );
  await parking.save(tx);
  return results;
}
