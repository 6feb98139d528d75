import { v7 as newId } from 'uuid';
import type { Transaction } from '../base/database/database.js';
import { distinct } from '../base/lists.js';
import { attempt, invalidField, Problem } from '../base/problem.js';
import { lockEmployees, requireEmployed, unknownEmployee } from '../calendar/employees.js';
import { shareCalendar } from '../calendar/holidays.js';
import { openAdmission } from './admission.js';
import { Changes } from './changes.js';
import type { Context } from './context.js';
import { addCalls, type NewCall } from './drafting/calls.js';
import type { Kind, PlanRequest } from './kind.js';
import { openParking } from './messages/parking.js';
import { lockDocuments, plansOfDocuments } from './plan-queries.js';
import type { Plan, PlanStatus } from './plan.js';

export interface Submission<Input = PlanRequest> {
  input: Input;
  cause: string;
  /** It was decided elsewhere, and is brought in as history. */
  approved?: boolean;
}

export interface Submitted {
  plan: Plan;
  /** False for a repeat of its approvalId. */
  created: boolean;
}

export const approvalIdTaken = (approvalId: string) =>
  new Problem(
    'approval-id-taken',
    `The approvalId ${approvalId} belongs to another plan. Use a new one, or repeat the first request exactly.`,
  );

export function requireApprovalService(context: Context): void {
  if (context.canRequestApproval) return;
  throw new Problem(
    'no-approval-service',
    'No approval service is set up. Give an approvalId, or set APPROVAL_SERVICE_URL.',
  );
}

function firstStatus(context: Context, { input, approved }: Submission): PlanStatus {
  if (approved) return 'Approved';
  if (!input.requestApproval) return input.approvalId ? 'InApproval' : 'Planned';
  if (input.approvalId)
    throw invalidField('requestApproval', 'cannot go with an approvalId, which says that the document exists');
  requireApprovalService(context);
  return 'Drafting';
}

function repeatOf(plan: Plan, kind: Kind, input: PlanRequest): Submitted {
  const { startDate, endDate } = kind.periodOf(input);
  const samePlace =
    plan.kind === kind.name &&
    plan.employeeId === input.employeeId &&
    plan.startDate === startDate &&
    plan.endDate === endDate;
  if (samePlace && kind.isRepeat(plan, input)) return { plan: { ...plan }, created: false };
  throw approvalIdTaken(plan.approvalId ?? '');
}

/** Judges the submissions in order, each with its own result. One that is refused writes nothing. */
export async function submitPlans<Input extends PlanRequest, Details>(
  tx: Transaction,
  context: Context,
  kind: Kind<Input, Details>,
  submissions: Submission<Input>[],
): Promise<(Submitted | Problem)[]> {
  const inputs = submissions.map(({ input }) => input);
  const approvalIds = distinct(inputs.map(({ approvalId }) => approvalId));
  const employeeIds = inputs.map(({ employeeId }) => employeeId);
  const [, , employees] = await Promise.all([
    shareCalendar(tx),
    lockDocuments(tx, approvalIds),
    lockEmployees(tx, employeeIds),
  ]);

  const changes = new Changes(tx, context);
  const cases = inputs.flatMap((input) => {
    const employee = employees.get(input.employeeId);
    return employee ? { employee, ...kind.periodOf(input) } : [];
  });
  const [known, parking, { rules, admit }] = await Promise.all([
    plansOfDocuments(tx, approvalIds),
    openParking(tx, changes, approvalIds),
    openAdmission(tx, context, kind, cases),
  ]);
  const calls: NewCall[] = [];

  function submit(submission: Submission<Input>): Submitted {
    const { input, cause } = submission;
    const status = firstStatus(context, submission);
    const existing = input.approvalId && known.get(input.approvalId);
    if (existing) return repeatOf(existing, kind, input);

    const employee = employees.get(input.employeeId);
    if (!employee) throw unknownEmployee(input.employeeId);
    const { startDate, endDate } = kind.periodOf(input);
    requireEmployed(employee, { startDate, endDate });
    const plan: Plan<Details> = {
      id: newId(),
      kind: kind.name,
      employeeId: employee.employeeId,
      startDate,
      endDate,
      details: rules.detailsOf(input, employee),
      reason: input.reason ?? null,
      status,
      version: 1,
      approvalId: input.approvalId ?? null,
      approverId: null,
      approvedTime: status === 'Approved' ? changes.at : null,
      rejectReason: null,
      lastApprovalAt: null,
      cancelAt: null,
      createdAt: changes.at,
      statusAt: changes.at,
    };
    admit(plan, employee);
    changes.create(plan, { cause });
    if (plan.approvalId) known.set(plan.approvalId, plan);
    if (status === 'Drafting') calls.push({ planId: plan.id, action: 'create' });
    parking.release(plan);
    return { plan, created: true };
  }

  const results = submissions.map((submission) => attempt(() => submit(submission)));
  await Promise.all([changes.save(), parking.save()]);
  await addCalls(tx, calls, changes.at);
  return results;
}
