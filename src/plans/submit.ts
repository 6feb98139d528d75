// A submission, from top to bottom.
import type { Transaction } from '../base/database/database.js';
import { distinct } from '../base/lists.js';
import { attempt, invalidField, notFound, Problem } from '../base/problem.js';
import type { Cause } from '../base/sentences/history.js';
import { unknownEmployee } from '../people/employees.js';
import type { Kind, PlanRequest, Requester } from './kind.js';
import { plansWithIds } from './plan-queries.js';
import type { Plan } from './plan.js';
import { beginWork, type PlanContext, type UnitOfWork } from './unit-of-work.js';
import {
  asksForSamePlan,
  proposalOf,
  readLivePlans,
  readRules,
  targetIdOf,
  validatePlan,
  type InitialState,
  type ResolvedRequest,
  type RulesOf,
} from './validate.js';

export interface Submission<Input = PlanRequest, Details = unknown> {
  input: Input;
  cause: Cause;
  traceparent?: string;
  /** Set for a caller who may act for this employee only. */
  onlyFor?: string | null;
  requester?: Requester;
  /** For a plan that was decided elsewhere, and is brought in as history. */
  initial?: InitialState<Input, Details>;
}

interface Submitted {
  plan: Plan;
  /** False for a repeat of its approvalId. */
  created: boolean;
}

/** Takes the submissions in order, each with its own result. One that is refused writes nothing. */
export async function submitPlans<Input extends PlanRequest, Details>(
  tx: Transaction,
  context: PlanContext,
  kind: Kind<Input, Details>,
  submissions: Submission<Input, Details>[],
): Promise<(Submitted | Problem)[]> {
  // Lock. A request that names no employee is for its target's, which never changes and so can be read first.
  const inputs = submissions.map(({ input }) => input);
  const documents = distinct(inputs.map(({ approvalId }) => approvalId));
  const targetIds = distinct(inputs.map((input) => targetIdOf(kind, input)));
  const targets = await plansWithIds(tx, targetIds, 'all');
  const employees = distinct([...inputs, ...targets].map(({ employeeId }) => employeeId));
  const work = await beginWork(tx, context, { calendar: 'shared', documents, employees, plans: targetIds });

  // Read.
  const requests = submissions.map((submission) => attempt(() => requestOf(work, kind, submission)));
  const proposed = requests.flatMap((request) => (request instanceof Problem ? [] : proposalOf(request)));
  const [rulesOf, heldMessages] = await tx.batch((batch) => [
    readRules(batch, proposed),
    context.readHeldMessages(batch, work, documents),
  ]);
  await readLivePlans(work, rulesOf, proposed);

  // Check and decide. Each new plan counts against those after it.
  const results = submissions.map(({ input, cause, traceparent, initial }, index) =>
    attempt((): Submitted => {
      const state = initial ?? initialStateOf(context, input);
      const request = requests[index] as ResolvedRequest<Input, Details> | Problem;
      const existing = input.approvalId && work.planOf(input.approvalId);
      if (existing) return repeatOf(rulesOf, request, existing);
      if (request instanceof Problem) throw request;

      const plan = validatePlan(work, rulesOf, request, state);
      work.create(plan, { cause, traceparent });
      heldMessages.applyTo(plan);
      return { plan, created: true };
    }),
  );

  await work.commit();
  return results;
}

function requestOf<Input extends PlanRequest, Details>(
  work: UnitOfWork,
  kind: Kind<Input, Details>,
  { input, onlyFor, requester }: Submission<Input, Details>,
): ResolvedRequest<Input, Details> {
  const targetId = targetIdOf(kind, input);
  const target = targetId ? work.planWithId(targetId) : undefined;
  const employeeId = input.employeeId ?? target?.employeeId;
  const isHidden = targetId && target?.employeeId !== (onlyFor ?? employeeId);
  if (!employeeId || isHidden) throw notFound({ why: 'target' });
  const employee = work.employees.get(employeeId);
  if (!employee) throw unknownEmployee(employeeId);
  return { kind, input, employee, target, requester };
}

function initialStateOf(context: PlanContext, input: PlanRequest): Pick<Plan, 'status'> {
  if (!input.requestApproval) return { status: input.approvalId ? 'InApproval' : 'Planned' };
  if (input.approvalId) throw invalidField('requestApproval', { code: 'malformed', why: 'has-document' });
  requireApprovalService(context);
  return { status: 'Drafting' };
}

/** A second submission of an approvalId gets the plan as it stands, if it asks for the same. */
function repeatOf(rulesOf: RulesOf, request: ResolvedRequest | Problem, existing: Plan): Submitted {
  const isSame =
    !(request instanceof Problem) &&
    (request.target?.id ?? null) === existing.targetId &&
    asksForSamePlan(rulesOf, request, existing);
  if (!isSame) throw approvalIdTaken(existing.approvalId ?? '');
  return { plan: { ...existing }, created: false };
}

export const approvalIdTaken = (approvalId: string) => new Problem('approval-id-taken', { approvalId });

export function requireApprovalService({ system }: PlanContext): void {
  if (!system.createsDocuments) throw new Problem('no-approval-service', {});
}
