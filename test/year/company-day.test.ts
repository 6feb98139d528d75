import { unique } from '../support/machine.js';
import { useService } from '../support/service.js';

const service = useService();
const DATE = '2027-05-04';
const book = async (body) => (await service.expect(200, 'POST', '/v1/company-days', { date: DATE, ...body })).items;
const outcomesOf = (items) =>
  Object.fromEntries(items.map(({ name, outcome, problem }) => [name, problem?.code ?? outcome]));

async function member(team, name, fields = {}, days = 15) {
  const employeeId = await service.employee(days);
  await service.expect(200, 'PUT', `/v1/employees/${employeeId}`, { team, name, ...fields });
  return employeeId;
}

test('a preview says who cannot and why, the others are booked, and a repeat books nobody twice', async () => {
  const team = unique('T');
  const free = await member(team, 'free');
  await member(team, 'spent', {}, 0);
  await member(team, 'off', { workWeek: { mon: ['09:00-18:00'] } });
  await member(team, 'left', { lastWorkingDay: '2027-04-30' });
  await service.approved(await member(team, 'away'), '2027-05-03', '2027-05-07');
  await service.approved(await member(team, 'half'), DATE, DATE, { part: 'am' });
  await service.submit(await member(team, 'waiting'), DATE).expect(201);
  const outsider = await service.employee();
  const expected = {
    free: 'done',
    spent: 'insufficient-balance',
    off: 'no-working-days',
    away: 'unchanged',
    half: 'overlap',
    waiting: 'overlap',
  };

  expect(outcomesOf(await book({ team, dryRun: true }))).toEqual(expected);
  expect(await service.balance(free)).toMatchObject({ used: 0 });
  const runs = await Promise.all([book({ team }), book({ team })]);
  expect(runs.map(outcomesOf)).toEqual(expect.arrayContaining([expected, { ...expected, free: 'unchanged' }]));
  expect(await service.balance(free)).toMatchObject({ used: 1, reserved: 0 });
  expect(await service.balance(outsider)).toMatchObject({ used: 0 });
  expect(await service.get('/v1/audit')).toMatchObject({ ok: true });
});

test('those who are not employed on the date are passed over, with the date that says why', async () => {
  const team = unique('T');
  await member(team, 'left', { hiredOn: '2020-01-01', lastWorkingDay: '2027-04-30' });
  await member(team, 'joins', { hiredOn: '2027-06-01', lastWorkingDay: '2027-12-31' });
  const { items, passedOver } = await service.expect(200, 'POST', '/v1/company-days', { date: DATE, team });
  expect(items).toEqual([]);
  expect(passedOver.map(({ name, hiredOn, lastWorkingDay }) => [name, hiredOn, lastWorkingDay]).sort()).toEqual([
    ['joins', '2027-06-01', null],
    ['left', null, '2027-04-30'],
  ]);
});

test('half a day of another type can be booked for some, also once', async () => {
  const order = { employeeIds: [await service.employee()], leaveType: '무급휴가', part: 'pm', reason: '창립 기념' };
  const [{ planId }] = await book(order);
  expect(await service.get(`/v1/leave-plans/${planId}`)).toMatchObject({
    status: 'Approved',
    leaveType: 'Unpaid',
    leaveDays: 0.5,
  });
  expect(await book(order)).toMatchObject([{ outcome: 'unchanged', planId }]);
});

test.each([
  [{ team: '' }, 'invalid-request'],
  [{ team: 'no such team' }, 'invalid-request'],
  [{ employeeIds: [] }, 'invalid-request'],
  [{ employeeIds: ['nobody'] }, 'unknown-employee'],
  [{ leaveType: 'Paternity' }, 'invalid-request'],
])('%j books nobody', async (body, code) => {
  expect((await service.call('POST', '/v1/company-days', { date: '2027-08-02', ...body })).body.code).toBe(code);
  expect(await service.list('/v1/leave-plans?from=2027-08-02&to=2027-08-02')).toEqual([]);
});
