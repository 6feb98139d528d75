// What employees and HR ask for.
import { accrues, statusOf, type Plan, type Request } from '../model/books.js';
import { EMPLOYEE_IDS, fieldsOf, pathOf, WEEKDAYS, type Stage } from './stage.js';

/** In different weeks, so that the weekly limit plays no part. */
const EVENINGS = ['2027-04-06', '2027-04-13', '2027-04-20'];

export function someLeave({ dice }: Stage, employeeId = dice.pick(EMPLOYEE_IDS)): Request {
  const start = dice.below(WEEKDAYS.length);
  return { kind: 'leave', employeeId, dates: WEEKDAYS.slice(start, start + 1 + dice.below(3)) };
}

/** A change or cancel request, mostly of a plan that can take one. */
export function someSecondRequest(stage: Stage): Request | undefined {
  const { dice, books } = stage;
  const target = dice.pick(books.plans.filter((plan) => statusOf(plan) === 'Approved' || dice.percent(10)));
  if (!target) return undefined;
  if (target.kind === 'leave' && dice.percent(65)) return { ...someLeave(stage, target.employeeId), target };
  const dates = target.kind === 'leave' && dice.percent(50) ? [dice.pick(target.dates)] : [];
  return { kind: 'cancel', employeeId: target.employeeId, dates, target };
}

function someRequest(stage: Stage): Request {
  const { dice } = stage;
  if (dice.percent(10)) return { kind: 'overtime', employeeId: dice.pick(EMPLOYEE_IDS), dates: [dice.pick(EVENINGS)] };
  if (dice.percent(8))
    return {
      kind: 'absence',
      employeeId: dice.pick(EMPLOYEE_IDS.filter(accrues)),
      dates: ['2026-01-01', '2026-12-31'],
    };
  return (dice.percent(45) && someSecondRequest(stage)) || someLeave(stage);
}

export async function submitAs(stage: Stage, request: Request, status: string, more = {}) {
  const { kind, target, approvalId } = request;
  const body = { ...fieldsOf(request), [kind === 'cancel' ? 'planId' : 'replaces']: target?.id, approvalId, ...more };
  const answer = await stage.call('POST', pathOf(request), body);
  const plan = stage.inbox.submit(request, status);
  stage.met.add(typeof plan === 'string' ? plan : 'a plan');
  if (typeof plan === 'string') return void expect(answer).toMatchObject({ code: plan });
  plan.id ??= answer.id;
  if (approvalId && !stage.approvals.documents.has(approvalId)) stage.approvals.add(approvalId);
  expect(answer).toMatchObject({ id: plan.id, status: statusOf(plan), version: plan.history.length });
  return plan;
}

export function submit(stage: Stage) {
  const { dice } = stage;
  if (dice.percent(15)) return submitAs(stage, someRequest(stage), 'Planned');
  const approvalId = dice.percent(85) ? `D${++stage.newestDocument}` : stage.someDocument();
  const written = stage.written.get(approvalId);
  if (written?.original) return undefined;
  return submitAs(stage, { ...(written ?? someRequest(stage)), approvalId }, 'InApproval');
}

export async function cancel(stage: Stage, plan: Plan | undefined = stage.dice.pick(stage.books.plans.slice(-8))) {
  if (!plan) return;
  const isWhole = plan.kind !== 'leave' || statusOf(plan) === 'Drafting' || stage.dice.percent(60);
  const dates = isWhole ? undefined : [stage.dice.pick(plan.dates)];
  const answer = await stage.call('POST', `${pathOf(plan)}/${plan.id}/cancel`, { dates });
  expect(answer).toMatchObject(stage.books.cancel(plan, dates) ? { status: statusOf(plan) } : { code: 'wrong-status' });
}

export async function decideWithoutDocument(stage: Stage) {
  const plan = stage.dice.pick(stage.books.plans.filter((each) => statusOf(each) === 'Planned'));
  if (!plan) return;
  const [action, status] = stage.dice.percent(75) ? ['approve', 'Approved'] : ['reject', 'Rejected'];
  expect(await stage.call('POST', `${pathOf(plan)}/${plan.id}/${action}`, { reason: 'By HR' })).toMatchObject({
    status,
  });
  stage.books.enter(plan, status);
}

export async function changeHoliday(stage: Stage) {
  const date = stage.dice.pick([WEEKDAYS[2], WEEKDAYS[6]]);
  const path = `/v1/holidays/KR/${date}`;
  const answer = await (stage.books.holidays.has(date)
    ? stage.call('DELETE', path)
    : stage.call('PUT', path, { name: 'Free' }));
  const isDone = stage.books.toggleHoliday(date);
  stage.met.add(isDone ? 'a holiday changed' : 'a holiday had to stay');
  expect(answer).toHaveProperty(isDone ? 'recounted' : 'code');
}

export async function runAccrual(stage: Stage) {
  expect(await stage.call('POST', '/v1/accruals/run')).toMatchObject({ created: 0, updated: 0, refused: [] });
}
