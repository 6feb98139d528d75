import { describeProblem } from '../../../src/base/sentences/problems.js';
import { Reader } from '../../../src/base/sentences/reader.js';
import { setUpLeaveTypes } from '../../../src/policies/korea/leave-types.js';
import { imported, lines, refused, saying } from '../../files/support.js';
import { unique } from '../../support/machine.js';
import { useService } from '../../support/service.js';

const service = useService();
// A Monday.
beforeAll(() => (service.now = new Date('2027-01-04T12:00:00+09:00')));

const SUMMER = { from: '07-01', to: '08-31' };
const putType = (name, body) => service.call('PUT', `/v1/leave-types/${name}`, body);
const deleteType = (name) => service.call('DELETE', `/v1/leave-types/${name}`);
const typeNames = async () => (await service.list('/v1/leave-types')).map(({ name }) => name);

/** A new type and a new employee. `ask` gives the rule that refuses a request, or else its status. */
async function typeWith(rules, employee = {}, traits = {}) {
  const leaveType = unique('T');
  const employeeId = unique('E');
  await putType(leaveType, { needsBalance: false, rules, ...traits }).expect(201);
  await service.expect(201, 'PUT', `/v1/employees/${employeeId}`, employee);
  const submit = (from, to = from, more = {}, key?) =>
    service.submit(employeeId, from, to, { leaveType, ...more }, { key });
  const ask = async (...given: Parameters<typeof submit>) => {
    const { body, status } = await submit(...given);
    return body.rule ?? status;
  };
  const approved = (from, to = from, more = {}) => service.approved(employeeId, from, to, { leaveType, ...more });
  return { leaveType, employeeId, submit, ask, approved };
}

test.each([
  [
    '7 minutes of leave',
    { unit: 'hour' },
    ['2027-03-08', '2027-03-08', { startTime: '09:00', endTime: '09:07' }],
    /is taken in whole days or whole hours, and this takes 0.0145 days on 2027-03-08/,
  ],
  ['summer leave in February', { season: SUMMER }, ['2027-02-15'], /only from 07-01 to 08-31.*2027-02-15/],
  [
    'leave backdated ten months',
    { noticeDays: -30 },
    ['2026-03-04'],
    /at most 30 days.*2026-03-04.*2026-12-05 or later/,
  ],
  ['leave for another country', { regions: ['DE', 'US'] }, ['2027-03-08'], /in DE, US, and this employee is in KR/],
])('%s is refused, with what would be allowed', async (_, rules, [from, to, more], detail) => {
  const { body } = await (await typeWith(rules)).submit(from, to as string, more).expect(422);
  expect(body).toMatchObject({
    code: 'company-rule',
    rule: Object.keys(rules)[0],
    detail: expect.stringMatching(detail),
  });
  expect(describeProblem(body, new Reader('ko'))).toContain(body.leaveType);
});

describe('unit', () => {
  const LENGTHS = [{}, { part: 'am' }, { startTime: '14:00' }, { startTime: '16:00' }, { startTime: '16:30' }];
  test.each([
    ['day', [201, 'unit', 'unit', 'unit', 'unit']],
    ['half-day', [201, 201, 201, 'unit', 'unit']],
    ['hour', [201, 201, 201, 201, 'unit']],
  ])('%s, for a day, a half, 4 hours, 2 hours and 90 minutes', async (unit, expected) => {
    const { ask } = await typeWith({ unit });
    const dates = ['08', '09', '10', '11', '12'].map((day) => `2027-03-${day}`);
    expect(await Promise.all(LENGTHS.map((length, index) => ask(dates[index], dates[index], length)))).toEqual(
      expected,
    );
  });

  test('a whole day need not be whole hours, and each day of a plan counts by itself', async () => {
    const { ask } = await typeWith({ unit: 'hour' }, { workWeek: { mon: ['09:00-16:30'], tue: ['09:00-16:30'] } });
    expect(await ask('2027-03-08', '2027-03-09', { startTime: '16:00', endTime: '09:30' })).toBe('unit');
    expect(await ask('2027-03-08', '2027-03-09', { endTime: '10:00' })).toBe(201);
  });

  test('what half a holiday leaves is a whole day', async () => {
    await service.expect(200, 'PUT', '/v1/holidays/KR/2027-04-07', { name: 'Sports', part: 'pm' });
    expect(await (await typeWith({ unit: 'day' })).ask('2027-04-06', '2027-04-08')).toBe(201);
  });
});

test.each([
  [3, '2027-01-06', '2027-01-07'],
  [0, '2026-12-31', '2027-01-04'],
  [-5, '2026-12-29', '2026-12-30'],
])('a notice of %i days refuses %s and allows %s', async (noticeDays, early, first) => {
  const { ask } = await typeWith({ noticeDays });
  expect([await ask(early), await ask(first)]).toEqual(['noticeDays', 201]);
});

test('a season holds for every day, and may span the new year', async () => {
  const summer = await typeWith({ season: SUMMER });
  expect([await summer.ask('2027-08-31', '2027-09-01'), await summer.ask('2027-07-01', '2027-08-31')]).toEqual([
    'season',
    201,
  ]);
  const winter = await typeWith({ season: { from: '12-20', to: '01-10' } });
  expect(await winter.ask('2027-01-08', '2027-12-21')).toBe('season');
  expect(await winter.ask('2027-12-20', '2028-01-10')).toBe(201);
});

test("the region is the employee's on each day, and a country includes its states", async () => {
  const { ask, employeeId } = await typeWith({ regions: ['de'] }, { region: 'DE-BW' });
  await service.expect(200, 'PUT', `/v1/employees/${employeeId}`, { region: 'DK', workWeekSince: '2027-03-10' });
  expect([await ask('2027-03-09', '2027-03-10'), await ask('2027-03-09')]).toEqual(['regions', 201]);
});

test('without self-service an employee can neither request, change nor cancel, and staff can', async () => {
  const { employeeId, ask, submit, approved } = await typeWith({ selfService: false });
  const key = await service.key('employee', employeeId);
  const waiting = (await submit('2027-03-08', undefined, {}, await service.key('service')).expect(201)).body;
  const { id } = await approved('2027-03-09');
  const post = async (path, body) => (await service.call('POST', `/v1/${path}`, body, { key })).body.rule;
  expect([
    await ask('2027-03-10', undefined, {}, key),
    await ask('2027-03-10', undefined, { leaveType: 'Absent' }, key),
    await ask('2027-03-09', undefined, { leaveType: 'Unpaid', replaces: id }, key),
    await post(`leave-plans/${waiting.id}/cancel`, {}),
    await post(`leave-plans/${id}/cancel`, {}),
    await post('cancel-requests', { planId: id }),
  ]).toEqual(Array(6).fill('selfService'));
  await service.expect(201, 'POST', '/v1/cancel-requests', { planId: id });
  await service.expect(200, 'POST', `/v1/leave-plans/${waiting.id}/cancel`, {});
});

test('only the new days of a change are bound', async () => {
  const { leaveType, ask, approved } = await typeWith({});
  const past = await approved('2026-12-28', '2026-12-30', { startPart: 'pm' });
  const other = await approved('2027-03-08', undefined, { leaveType: 'Unpaid' });
  await putType(leaveType, { rules: { noticeDays: 0, unit: 'day', season: { from: '12-30', to: '01-31' } } });
  const change = (from, to, more = {}) => ask(from, to, { replaces: past.id, ...more });

  expect(await change('2026-12-28', '2026-12-30')).toBe('season');
  expect(await change('2026-12-29', '2026-12-31')).toBe('noticeDays');
  expect(await change('2026-12-29', '2026-12-30', { endPart: 'am' })).toBe('unit');
  expect(await ask('2027-03-08', undefined, { replaces: other.id })).toBe('season');
  expect(await change('2026-12-28', '2027-01-05', { startPart: 'pm', skipDates: ['2026-12-31'] })).toBe(201);
});

test('a preview is bound, and documents, imports and company days are not', async () => {
  const { leaveType, employeeId } = await typeWith({ season: SUMMER });
  const on = (date) => ({ employeeId, leaveType, startDate: date, endDate: date });
  expect(await service.expect(422, 'POST', '/v1/leave-plans/preview', on('2027-03-08'))).toMatchObject({
    rule: 'season',
  });
  await service.decide(unique('D'), 'Approved', { plan: { kind: 'leave-plan', ...on('2027-03-08') } });
  await imported(
    service,
    'leave-plans',
    lines('employeeId,leaveType,startDate,endDate', Object.values(on('2027-03-09')).join()),
  );
  await service.expect(200, 'POST', '/v1/company-days', { date: '2027-03-10', leaveType, employeeIds: [employeeId] });
  expect(await service.list(`/v1/leave-plans?employeeId=${employeeId}`)).toHaveLength(3);
});

test('HR is bound too unless it overrides, which the history records and nobody else may do', async () => {
  const { employeeId, ask, submit } = await typeWith({ season: SUMMER });
  const override = { override: true };
  for (const key of [await service.key('employee', employeeId), await service.key('service')])
    expect(await ask('2027-07-05', undefined, override, key)).toBe(403);

  const hr = await service.key('hr');
  expect(await ask('2027-03-08', undefined, { override: false }, hr)).toBe('season');
  const { body } = await submit('2027-03-08', undefined, override, hr).expect(201);
  expect(await service.list(`/v1/leave-plans/${body.id}/history`)).toMatchObject([
    { cause: saying('override of company rules by hr'), because: { code: 'override' } },
  ]);
  expect(await ask('2027-03-08', undefined, override, hr)).toBe(409);
});

test('rules stay when a PUT leaves them out, are replaced whole, and are logged', async () => {
  const { leaveType } = await typeWith({ unit: 'day', noticeDays: 0, season: null });
  const first = { unit: 'day', noticeDays: 0 };
  expect((await putType(leaveType, { retired: true })).body).toMatchObject({ rules: first });
  expect((await putType(leaveType, { rules: {} })).body).toEqual(expect.objectContaining({ rules: {}, retired: true }));
  await deleteType(leaveType).expect(204);
  const edits = (await service.list('/v1/edits?record=leave-type')).filter(({ key }) => key === leaveType);
  expect(edits).toMatchObject([
    { action: 'added', fields: { rules: { from: null, to: first } } },
    { fields: { retired: { from: false, to: true } } },
    { fields: { rules: { from: first, to: null } } },
    { action: 'removed' },
  ]);
});

test.each([
  [{ unit: 'week' }, 'rules.unit'],
  [{ noticeDays: 1.5 }, 'rules.noticeDays'],
  [{ season: { from: '02-30', to: '02-29' } }, 'rules.season.from'],
  [{ regions: ['Atlantis'] }, 'rules.regions.0'],
  [{ regions: [] }, 'rules.regions'],
  [{ maxAway: 1 }, 'rules.maxAway'],
])('the rules %j are refused', async (rules, path) => {
  expect((await putType('Unpaid', { rules }).expect(400)).body.errors).toMatchObject([{ path }]);
});

test('a retired type takes no new plan by any way, and its stored plans go on', async () => {
  const { leaveType, employeeId, submit } = await typeWith({});
  const { body: plan } = await submit('2027-06-14', '2027-06-16', { approvalId: unique('D') });
  await putType(leaveType, { retired: true }).expect(200);

  const refusal = { code: 'unknown-leave-type', why: 'retired' };
  expect((await submit('2027-03-08', undefined, { override: true }).expect(422)).body).toMatchObject(refusal);
  const asked = { employeeId, leaveType, startDate: '2027-03-08', endDate: '2027-03-08' };
  expect(await service.decide(unique('D'), 'Approved', { plan: { kind: 'leave-plan', ...asked } })).toBe('conflict');
  expect(await refused(service, 'leave-plans', lines(Object.keys(asked).join(), Object.values(asked).join()))).toEqual([
    [2, 'leaveType', saying('retired')],
  ]);

  await submit('2027-06-14', '2027-06-16', { approvalId: plan.approvalId }).expect(200);
  expect(await service.decide(plan.approvalId, 'Approved')).toBe('applied');
  await service.expect(200, 'PUT', '/v1/holidays/KR/2027-06-15', { name: 'Founding day' });
  await service.expect(200, 'DELETE', '/v1/holidays/KR/2027-06-15');
  const shortened = await service.expect(200, 'POST', `/v1/leave-plans/${plan.id}/cancel`, { dates: ['2027-06-16'] });
  expect(shortened).toMatchObject({ leaveDays: 2, version: 5 });

  await putType(leaveType, { retired: false }).expect(200);
  await submit('2027-03-08').expect(201);
});

describe('deleting a type', () => {
  test('a built-in one does not come back at the next start', async () => {
    await deleteType('Menstrual').expect(204);
    await setUpLeaveTypes(service.app);
    expect(await typeNames()).not.toContain('Menstrual');
    await deleteType('Menstrual').expect(404);
  });

  test('is refused after a plan, even a cancelled one, and after a permit, even one that is now of another type', async () => {
    const planned = await typeWith({});
    await service.expect(200, 'POST', `/v1/leave-plans/${(await planned.submit('2027-03-08')).body.id}/cancel`, {});
    const { leaveType, employeeId } = await typeWith({}, {}, { needsBalance: true });
    const refusal = { code: 'wrong-status', why: 'type-was-used' };
    expect((await deleteType(planned.leaveType)).body).toMatchObject(refusal);
    for (const type of [leaveType, 'Annual']) {
      await service.permit(employeeId, 'extra', { days: 1, year: 2027, leaveType: type });
      expect((await deleteType(leaveType)).body).toMatchObject(refusal);
    }
  });

  test('is refused while a policy grants it, though that has no members', async () => {
    const { leaveType } = await typeWith({}, {}, { needsBalance: true });
    await service.expect(201, 'PUT', '/v1/policies/Refresh', { leaveType, steps: [{ afterMonths: 36, days: 5 }] });
    expect((await deleteType(leaveType).expect(409)).body.why).toBe('type-was-used');
    await service.expect(204, 'DELETE', '/v1/policies/Refresh');
    await deleteType(leaveType).expect(204);
  });

  test('is refused for one that Leavebook grants', async () => {
    expect((await deleteType('Compensatory').expect(409)).body.why).toBe('type-is-granted');
  });
});
