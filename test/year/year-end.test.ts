import { useService } from '../support/service.js';
import { hrAt } from './notices/support.js';

const service = useService();
const { moveTo, hire, issue } = hrAt(service);
const YEAR = { endedFrom: '2027-01-01', endedTo: '2027-12-31' };

const lapsing = async (employeeId) =>
  (await service.list(`/v1/year-end?${new URLSearchParams(YEAR)}`)).filter((item) => item.employeeId === employeeId);
const close = async (action, employeeId, more = {}) =>
  (await service.expect(200, 'POST', '/v1/year-end', { ...YEAR, action, employeeIds: [employeeId], ...more })).items[0];

/** They had both notices, and then worked on the dates that were set. */
async function toldTwice(days) {
  const employeeId = await service.employee(days);
  await issue('2027-07-02', 'first', employeeId);
  await issue('2027-10-29', 'second', employeeId);
  const [{ id }] = await service.list(`/v1/leave-plans?employeeId=${employeeId}`);
  await service.expect(200, 'POST', `/v1/leave-plans/${id}/cancel`, {});
  return employeeId;
}

test('it shows what lapses, and whether both notices were in time', async () => {
  const twice = await toldTwice(4);
  const once = await service.employee();
  await issue('2027-07-02', 'first', once);
  await service.approved(once, '2027-08-02', '2027-08-04');
  expect(await lapsing(twice)).toMatchObject([
    { days: 4, noticesInTime: true, notices: [{ step: 'first' }, { step: 'second', issuedOn: '2027-10-29' }] },
  ]);
  expect(await lapsing(once)).toMatchObject([
    { days: 12, hours: 96, noticesInTime: false, notices: [{ step: 'first' }] },
  ]);
});

test('a payout is previewed, and made once', async () => {
  const employeeId = await service.employee(6.5);
  expect(await close('payout', employeeId, { dryRun: true })).toMatchObject({ outcome: 'done', days: 6.5, hours: 52 });
  expect(await service.balance(employeeId)).toMatchObject({ available: 6.5 });
  const both = await Promise.all([close('payout', employeeId), close('payout', employeeId)]);
  expect(both.map(({ outcome, days }) => [outcome, days]).sort()).toEqual([
    ['done', 6.5],
    ['unchanged', 0],
  ]);
  expect(await lapsing(employeeId)).toEqual([]);
  expect(await service.get('/v1/audit')).toMatchObject({ ok: true });
});

test('leave is written off only after it has ended, and only if both notices were in time', async () => {
  const told = await toldTwice(4);
  const untold = await service.employee();
  moveTo('2027-12-31');
  expect(await close('write-off', told)).toMatchObject({ problem: { code: 'not-due', why: 'still-valid' } });
  moveTo('2028-01-01');
  expect(await close('write-off', told)).toMatchObject({ outcome: 'done', days: 4 });
  expect(await close('write-off', untold)).toMatchObject({ problem: { code: 'not-due', why: 'no-notices' } });
  expect(await service.balance(untold)).toMatchObject({ available: 15 });
  expect(await close('write-off', untold, { notifiedElsewhere: true })).toMatchObject({ outcome: 'done', days: 15 });
});

test('only the dates that were set and not taken are written off, and the rest is left to pay', async () => {
  const employeeId = await toldTwice(4.25);
  await service.permit(employeeId, 'extra', { days: 1, year: 2027 }).expect(201);
  await service.approved(employeeId, '2027-12-31', '2027-12-31', { leaveType: 'Sick' });
  moveTo('2028-01-01');
  expect(await lapsing(employeeId)).toMatchObject([{ days: 5.25, noticesInTime: true, forfeited: 3 }]);
  expect(await close('write-off', employeeId)).toMatchObject({ outcome: 'done', days: 3 });
  expect(await close('write-off', employeeId)).toMatchObject({ problem: { why: 'not-set', days: 2.25 } });
  expect(await close('payout', employeeId)).toMatchObject({ days: 2.25 });
});

test('a grant that is not yet earned is not paid out', async () => {
  const employeeId = await hire({ hiredOn: '2020-01-01', accrual: 'kr-hire-date', accrualFrom: '2027-01-01' });
  const body = { ...YEAR, endedTo: '2028-12-31', action: 'payout', employeeIds: [employeeId] };
  expect((await service.expect(200, 'POST', '/v1/year-end', body)).items).toMatchObject([
    { outcome: 'done', days: 18 },
    { outcome: 'refused', problem: { why: 'not-earned', date: '2028-01-01' } },
  ]);
});

test('some days are carried, once, and the rest can be paid out', async () => {
  const employeeId = await service.employee();
  const other = await service.employee();
  const cap = { maxDays: 5, months: 3 };
  expect(await close('carry', employeeId, cap)).toMatchObject({ outcome: 'done', days: 5 });
  expect(await close('carry', employeeId, cap)).toMatchObject({ outcome: 'unchanged', days: 0 });
  expect(await close('payout', employeeId)).toMatchObject({ days: 10 });
  expect(await service.balance(employeeId, '2028-03-31')).toMatchObject({ available: 5 });
  expect(await service.balance(other)).toMatchObject({ available: 15 });
});
