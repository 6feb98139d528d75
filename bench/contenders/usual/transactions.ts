import { y2027 } from '@hyunbinseo/holidays-kr/all';
import { type Decision, eventOf, shown, type StoredPlan, type Submission } from '../shapes.js';
import type { Prisma } from './generated/client.js';

const DAY_MS = 86_400_000;

type Transaction = Prisma.TransactionClient;

async function writeEvent(tx: Transaction, plan: StoredPlan, previousStatus: string | null) {
  const event = eventOf(plan, previousStatus);
  await tx.outbox.createMany({ data: { eventId: event.id, type: event.type, body: JSON.stringify(event) } });
}

export async function decide(tx: Transaction, { documentId, status, approverId, occurredAt }: Decision) {
  const plan = await tx.plan.findUnique({ where: { approvalId: documentId } });
  if (plan?.status !== 'InApproval') return;
  const data = { status, approverId, approvedTime: new Date(occurredAt), version: plan.version + 1 };
  const { count } = await tx.plan.updateMany({ where: { id: plan.id, version: plan.version }, data });
  if (count === 1) await writeEvent(tx, { ...plan, ...data }, plan.status);
}

function workingDays(startDate: Date, endDate: Date) {
  let days = 0;
  for (let time = startDate.getTime(); time <= endDate.getTime(); time += DAY_MS) {
    const day = new Date(time);
    if (day.getUTCDay() % 6 !== 0 && !(day.toISOString().slice(0, 10) in y2027)) days++;
  }
  return days;
}

const refusal = (status: number, code: string) => ({ status, body: { code } });

/** Leavebook's checks in Leavebook's order: a repeat, the count, overlap, balance. */
export async function submit(tx: Transaction, input: Submission) {
  const { employeeId, leaveType, approvalId } = input;
  const startDate = new Date(input.startDate);
  const endDate = new Date(input.endDate);
  const year = startDate.getUTCFullYear();

  const [employee] = await tx.$queryRaw<{ granted: number | null }[]>`
    SELECT p.days AS granted FROM "Employee" e
    LEFT JOIN "Permit" p ON p."employeeId" = e.id AND p."leaveType" = ${leaveType} AND p.year = ${year}
    WHERE e.id = ${employeeId} FOR NO KEY UPDATE OF e`;
  if (!employee) return refusal(422, 'unknown-employee');

  const plans = await tx.plan.findMany({ where: { OR: [{ approvalId }, { employeeId }] } });
  const earlier = plans.find((plan) => plan.approvalId === approvalId);
  if (earlier) {
    return earlier.employeeId === employeeId
      ? { status: 200, body: shown(earlier) }
      : refusal(409, 'approval-id-taken');
  }

  const leaveDays = workingDays(startDate, endDate);
  if (leaveDays === 0) return refusal(422, 'no-working-days');

  const live = plans.filter(({ status }) => status === 'InApproval' || status === 'Approved');
  if (live.some((plan) => plan.startDate <= endDate && plan.endDate >= startDate)) return refusal(409, 'overlap');

  const taken = live
    .filter((plan) => plan.leaveType === leaveType && plan.startDate.getUTCFullYear() === year)
    .reduce((sum, plan) => sum + plan.leaveDays, 0);
  if (taken + leaveDays > (employee.granted ?? 0)) return refusal(422, 'insufficient-balance');

  const plan = await tx.plan.create({ data: { ...input, startDate, endDate, leaveDays, status: 'InApproval' } });
  await writeEvent(tx, plan, null);
  return { status: 201, body: shown(plan) };
}
