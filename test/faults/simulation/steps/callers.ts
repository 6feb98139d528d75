// What employees ask for, and what HR decides without a document.
import { isLeaving, statusOf, type Plan, type Request } from '../model/company.js';
import { EMPLOYEE_IDS, fieldsOf, pathOf, WEEKDAYS, type Simulation } from './simulation.js';

/** In different weeks, so that the weekly limit plays no part. */
const EVENINGS = ['2027-04-06', '2027-04-13', '2027-04-20'];

export function someLeave({ dice }: Simulation, employeeId = dice.pick(EMPLOYEE_IDS)): Request {
  const start = dice.below(WEEKDAYS.length);
  const dates = WEEKDAYS.slice(start, start + 1 + dice.below(3));
  return { kind: 'leave', employeeId, leaveType: dice.percent(20) ? 'FamilyCare' : 'Annual', dates };
}

/** A change or cancel request, mostly of a plan that can take one. */
export function someSecondRequest(sim: Simulation): Request | undefined {
  const { dice, company } = sim;
  const target = dice.pick(company.plans.filter((plan) => statusOf(plan) === 'Approved' || dice.percent(10)));
  if (!target) return undefined;
  if (target.kind === 'leave' && dice.percent(65))
    return { ...someLeave(sim, target.employeeId), leaveType: target.leaveType, target };
  const dates = target.kind === 'leave' && dice.percent(50) ? [dice.pick(target.dates)] : [];
  return { kind: 'cancel', employeeId: target.employeeId, dates, target };
}

function someRequest(sim: Simulation): Request {
  const { dice } = sim;
  if (dice.percent(10)) return { kind: 'overtime', employeeId: dice.pick(EMPLOYEE_IDS), dates: [dice.pick(EVENINGS)] };
  if (dice.percent(8))
    return {
      kind: 'absence',
      employeeId: dice.pick(EMPLOYEE_IDS.filter(isLeaving)),
      dates: ['2026-01-01', '2026-12-31'],
    };
  return (dice.percent(45) && someSecondRequest(sim)) || someLeave(sim);
}

export async function submitAs(sim: Simulation, request: Request, status: string, more = {}) {
  const { kind, target, approvalId } = request;
  const body = { ...fieldsOf(request), [kind === 'cancel' ? 'planId' : 'replaces']: target?.id, approvalId, ...more };
  const answer = await sim.call('POST', pathOf(request), body);
  const plan = sim.inbox.submit({ ...request, isSubmitted: true }, status);
  sim.met.add(typeof plan === 'string' ? plan : 'a plan');
  if (typeof plan === 'string') return void expect(answer).toMatchObject({ code: plan });
  plan.id ??= answer.id;
  if (approvalId && !sim.approvals.documents.has(approvalId)) sim.approvals.add(approvalId);
  expect(answer).toMatchObject({ id: plan.id, status: statusOf(plan), version: plan.history.length });
  return plan;
}

export function submit(sim: Simulation) {
  const { dice } = sim;
  if (dice.percent(15)) return submitAs(sim, someRequest(sim), 'Planned');
  const approvalId = dice.percent(85) ? `D${++sim.newestDocument}` : sim.someDocument();
  const written = sim.written.get(approvalId);
  if (written?.original) return undefined;
  return submitAs(sim, { ...(written ?? someRequest(sim)), approvalId }, 'InApproval');
}

export async function cancel(sim: Simulation, plan: Plan | undefined = sim.dice.pick(sim.company.plans.slice(-8))) {
  if (!plan) return;
  const isWhole = plan.kind !== 'leave' || statusOf(plan) === 'Drafting' || sim.dice.percent(60);
  const dates = isWhole ? undefined : [sim.dice.pick(plan.dates)];
  const answer = await sim.call('POST', `${pathOf(plan)}/${plan.id}/cancel`, { dates });
  expect(answer).toMatchObject(sim.company.cancel(plan, dates) ? { status: statusOf(plan) } : { code: 'wrong-status' });
}

export async function decideWithoutDocument(sim: Simulation) {
  const plan = sim.dice.pick(sim.company.plans.filter((each) => statusOf(each) === 'Planned'));
  if (!plan) return;
  const [action, status] = sim.dice.percent(75) ? ['approve', 'Approved'] : ['reject', 'Rejected'];
  expect(await sim.call('POST', `${pathOf(plan)}/${plan.id}/${action}`, { reason: 'By HR' })).toMatchObject({
    status,
  });
  sim.company.enter(plan, status);
}
