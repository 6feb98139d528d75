import { getEmployee, languageOf } from '../../src/people/employees.js';
import { expectRefusal, THREE_DAY_WEEK, useLeave } from '../kinds/leave/support.js';
import { unique } from '../support/machine.js';

const service = useLeave();
afterEach(() => service.expectSoundBooks());

const TAKEN = { code: 'alias-taken' };

describe('an address and a language', () => {
  test('are kept by a PUT without them, are logged, and can be searched for and cleared', async () => {
    const employeeId = await service.hire();
    await service.update(employeeId, { email: ' Sample.A@example.com ', language: 'EN' }).expect(200);
    const given = { email: 'Sample.A@example.com', language: 'en' };
    expect((await service.update(employeeId, { name: 'Kept' })).body).toMatchObject(given);
    expect(await service.list('/v1/employees?search=sample.a@')).toMatchObject([{ employeeId }]);
    expect((await service.list(`/v1/edits?employeeId=${employeeId}`)).map(({ fields }) => fields)).toContainEqual({
      email: { from: null, to: given.email },
      language: { from: null, to: 'en' },
    });
    const cleared = { email: null, language: null };
    expect((await service.update(employeeId, cleared)).body).toMatchObject(cleared);
  });

  test.each([
    'a@example.com\r\nBcc: b@example.com',
    'a@example.com,b@example.com',
    'Sample <a@example.com>',
    'a@example',
    'a',
  ])('%j is no address', async (email) => {
    const { body } = await service.update(unique('E'), { email }).expect(400);
    expect(body.errors).toMatchObject([{ path: 'email', code: 'not-an-address' }]);
  });

  test.each([
    [{}, 'ko'],
    [{ region: 'US' }, 'en'],
    [{ region: 'US', language: 'ko' }, 'ko'],
  ])('with %j, mail is in %s', async (fields, language) => {
    const employee = await getEmployee(service.app.database.sql, await service.hire(fields), 'all');
    expect(languageOf(employee, service.app.context.clock.today())).toBe(language);
  });
});

describe('an alias', () => {
  test('is unique among all ids and aliases, until it is given up', async () => {
    const alias = unique('u');
    const holder = await service.hire({ aliases: [alias, alias] });
    const other = await service.hire();
    for (const name of [alias, holder])
      await expectRefusal(service.update(other, { aliases: [name] }), 409, { ...TAKEN, employeeId: holder });
    await expectRefusal(service.update(other, { aliases: [other] }), 409, TAKEN);
    await expectRefusal(service.update(alias, {}), 409, TAKEN);
    await expectRefusal(service.permit(alias, '2027', { days: 1, year: 2027 }), 409, TAKEN);

    expect((await service.update(holder, { name: 'Kept' })).body.aliases).toEqual([alias]);
    expect((await service.update(holder, { aliases: null })).body.aliases).toEqual([]);
    await service.update(other, { aliases: [alias] }).expect(200);
  });

  test('goes to exactly one of those who claim it at once', async () => {
    const staff = [await service.hire(), await service.hire()];
    for (let round = 0; round < 8; round++) {
      const a = unique('u');
      const b = unique('u');
      const answers = await Promise.all([
        service.update(staff[0], { aliases: [a, b] }),
        service.update(staff[1], { aliases: [b, a] }),
        round % 2 ? service.update(a, {}) : service.permit(a, '2027', { days: 1, year: 2027 }),
      ]);
      expect(answers.flatMap(({ body }) => body.code ?? [])).toEqual(['alias-taken', 'alias-taken']);
    }
  });

  test('finds its employee in a search, for those who may see it', async () => {
    const alias = `${unique('u')}@example.com`;
    const employeeId = await service.hire({ aliases: [alias] });
    expect(await service.list(`/v1/employees?search=${alias}`)).toMatchObject([{ employeeId }]);
    expect(await service.list(`/v1/employees?search=${alias}`, { key: await service.key('reader') })).toEqual([]);
  });
});

test('a reader or team lead sees no alias, no protected reduction and no event date', async () => {
  const team = unique('T');
  const employeeId = await service.hire({ team, aliases: [unique('u')], workWeek: THREE_DAY_WEEK });
  await service.update(employeeId, { reducedHours: true, workWeekSince: '2026-07-01' });
  const more = { leaveType: 'Paternity', eventDate: '2027-03-03' };
  const plan = await service.approved(employeeId, '2027-03-08', '2027-03-08', more);
  const read = async (key) => {
    const paths = [`/v1/employees/${employeeId}`, `/v1/employees?team=${team}`, `/v1/leave-plans/${plan.id}`];
    return JSON.stringify(await Promise.all(paths.map((path) => service.get(path, { key }))));
  };
  const lead = await service.hire({ leads: [team] });
  for (const key of [await service.key('reader'), await service.key('employee', lead)])
    expect(await read(key)).not.toMatch(/aliases|reducedHours|2026-07-01|2027-03-03/);
  expect(await read(await service.key('employee', employeeId))).toMatch(/aliases.*"reducedHours":true.*2027-03-03/);
  expect(JSON.stringify(await service.list('/v1/events'))).not.toContain('2027-03-03');
});

test('a repeat may name its type by a label, but not another event', async () => {
  const id = await service.hire();
  const approvalId = unique('D');
  const submit = (leaveType, eventDate) =>
    service.submit(id, '2027-03-08', '2027-03-09', { leaveType, eventDate, approvalId });
  await submit('Paternity', '2027-03-03').expect(201);
  await submit('배우자 출산휴가', '2027-03-03').expect(200);
  await expectRefusal(submit('Paternity', '2027-03-04'), 409, { code: 'approval-id-taken' });
});

describe('a rehire', () => {
  const rehire = (id, hiredOn) => service.call('POST', `/v1/employees/${id}/rehire`, { hiredOn });
  const unpaid = (id, first, last = first) => service.submit(id, first, last, { leaveType: 'Unpaid' });

  test('starts seniority again, keeps the old leave, and leaves a gap', async () => {
    const id = await service.hire({ hiredOn: '2023-01-02', accrual: 'kr-hire-date', accrualFrom: '2026-01-01' });
    const past = await service.approved(id, '2026-02-02', '2026-02-04');
    await service.update(id, { lastWorkingDay: '2026-03-31' }).expect(200);
    const { body } = await rehire(id, '2026-09-01').expect(200);
    expect(body).toMatchObject({
      hiredOn: '2026-09-01',
      lastWorkingDay: null,
      earlierEmployments: [{ hiredOn: '2023-01-02', lastWorkingDay: '2026-03-31' }],
    });
    await rehire(id, '2026-09-01').expect(200, body);
    expect(await service.balance(id, '2026-12-01')).toMatchObject({ granted: 3, available: 3 });
    expect(await service.reread(past)).toMatchObject({ status: 'Approved', leaveDays: 3 });
    await expectRefusal(unpaid(id, '2026-06-08'), 422, { code: 'not-employed' });
    await expectRefusal(unpaid(id, '2026-03-31', '2026-09-01'), 422, { code: 'not-employed' });
    await unpaid(id, '2026-03-31').expect(201);
    await service.update(id, { lastWorkingDay: '2027-06-30' }).expect(200);
  });

  test('needs someone who has left, and a later date', async () => {
    const id = await service.hire();
    await expectRefusal(rehire(id, '2026-09-01'), 409, { code: 'wrong-status', why: 'has-not-left' });
    await rehire(unique('E'), '2026-09-01').expect(404);
    await service.update(id, { lastWorkingDay: '2026-09-01' });
    await expectRefusal(rehire(id, '2026-09-01'), 400, { errors: [{ path: 'hiredOn' }] });
    await rehire(id, '2026-09-02').expect(200);
    for (const hiredOn of [null, '2026-08-01']) await service.update(id, { hiredOn }).expect(400);
  });
});

describe('taking back a rehire', () => {
  const LEAVER = { hiredOn: '2024-01-01', accrual: 'kr-fiscal-year', accrualFrom: '2025-01-01' };
  const pathOf = (employeeId) => `/v1/employees/${employeeId}`;
  const rehire = (employeeId, hiredOn = '2026-09-01') =>
    service.expect(200, 'POST', `${pathOf(employeeId)}/rehire`, { hiredOn });
  const takeBack = (employeeId) => service.call('DELETE', `${pathOf(employeeId)}/rehire`);
  const stateOf = async (employeeId) => ({
    employee: await service.get(pathOf(employeeId)),
    shifts: await service.list(`${pathOf(employeeId)}/shifts?from=2026-09-05&to=2026-09-06`),
    permits: (await service.list(`${pathOf(employeeId)}/permits`)).filter(({ granted }) => granted !== 0),
    entitlement: await service.get(`${pathOf(employeeId)}/entitlement`),
  });

  test('leaves the employee as they were, and explains the grants that go', async () => {
    const policy = { leaveType: 'Annual', every: { months: 12 }, steps: [{ afterMonths: 0, days: 2 }] };
    for (const name of ['Old', 'New']) await service.expect(201, 'PUT', `/v1/policies/${name}`, policy);
    const employeeId = await service.hire({ ...LEAVER, policies: [{ name: 'Old', from: '2025-01-01' }] });
    await service.permit(employeeId, 'next year', { days: 3, year: 2027 }).expect(201);
    await service.approved(employeeId, '2026-02-02', '2026-02-04');
    const plannedBefore = { fullTimeHours: 35, workWeekSince: '2027-02-01', shifts: { '2026-09-05': ['09:00-12:00'] } };
    await service.update(employeeId, { lastWorkingDay: '2026-03-31', ...plannedBefore }).expect(200);
    const before = await stateOf(employeeId);

    await rehire(employeeId);
    await service
      .update(employeeId, {
        workWeek: THREE_DAY_WEEK,
        workWeekSince: '2026-09-01',
        shifts: { '2026-09-05': [], '2026-09-06': ['10:00-12:00'] },
        leaveYearStart: '03-01',
        policies: ['New', 'Old'].map((name) => ({ name, from: '2026-09-01' })),
      })
      .expect(200);
    await takeBack(employeeId).expect(200);

    expect(await stateOf(employeeId)).toEqual(before);
    expect(await service.granted(employeeId)).not.toHaveProperty(['monthly-2026-10-01']);
    const ledger = await service.list(`${pathOf(employeeId)}/ledger`);
    for (const permit of ['monthly-2026-10-01', 'policy-New-2026-09-01'])
      expect(ledger.findLast((line) => line.permit === permit).note).toEqual({ code: 'rehire-taken-back' });
    expect((await service.list(`/v1/edits?employeeId=${employeeId}`)).at(-1).fields).toMatchObject({
      hiredOn: { from: '2026-09-01', to: '2024-01-01' },
      lastWorkingDay: { from: null, to: '2026-03-31' },
    });

    await rehire(employeeId);
    expect(await service.granted(employeeId)).toMatchObject({ 'monthly-2026-10-01': 1 });
  });

  test('goes back one employment at a time, and keeps an adjustment of the earlier one', async () => {
    const employeeId = await service.hire(LEAVER);
    await service.adjust(employeeId, 'accrued-2027-01-01', 3).expect(201);
    await service.update(employeeId, { lastWorkingDay: '2026-03-31' }).expect(200);
    const balance = await service.balance(employeeId, '2027-01-01');
    await rehire(employeeId, '2026-05-01');
    await service.update(employeeId, { lastWorkingDay: '2026-07-31' }).expect(200);
    const between = await stateOf(employeeId);
    await rehire(employeeId);

    await takeBack(employeeId).expect(200);
    expect(await stateOf(employeeId)).toEqual(between);
    await takeBack(employeeId).expect(200);
    expect((await service.balance(employeeId, '2027-01-01')).granted).toBe(balance.granted);
    await expectRefusal(takeBack(employeeId), 409, { code: 'wrong-status', why: 'not-rehired' });
  });

  test('also takes back the schedule and membership that came in the same request', async () => {
    const policy = { leaveType: 'Annual', every: { months: 12 }, steps: [{ afterMonths: 0, days: 2 }] };
    await service.expect(201, 'PUT', '/v1/policies/Both', policy);
    const left = { ...LEAVER, lastWorkingDay: '2026-03-31' };
    const employeeId = await service.hire({ ...left, policies: [{ name: 'Both', from: '2025-01-01' }] });
    const before = await stateOf(employeeId);
    const day = '2026-09-01';
    await service
      .update(employeeId, {
        earlierEmployments: [left],
        hiredOn: day,
        lastWorkingDay: null,
        accrualFrom: day,
        workWeek: THREE_DAY_WEEK,
        workWeekSince: day,
        policies: [{ name: 'Both', from: day }],
      })
      .expect(200);

    await takeBack(employeeId).expect(200);
    expect(await stateOf(employeeId)).toEqual(before);
  });

  test('is refused if it would leave an accrual without its start', async () => {
    const earlierEmployments = [{ hiredOn: '2024-01-01', lastWorkingDay: '2026-03-31', accrual: 'kr-hire-date' }];
    const employeeId = await service.hire({ hiredOn: '2026-09-01', earlierEmployments });
    await expectRefusal(takeBack(employeeId), 400, { errors: [{ path: 'accrualFrom' }] });
  });

  test('is refused until the new employment has no live plan, and no days that a person gave', async () => {
    const employeeId = await service.hire({ ...LEAVER, lastWorkingDay: '2026-03-31' });
    await rehire(employeeId);
    const { body: plan } = await service.submit(employeeId, '2026-12-07').expect(201);
    await service.permit(employeeId, 'welcome', { days: 2, year: 2026 }).expect(201);
    await service.adjust(employeeId, 'monthly-2026-10-01', 1).expect(201);

    await expectRefusal(takeBack(employeeId), 409, { why: 'rehire-has-plan', planId: plan.id });
    await service.cancel(plan);
    for (const [name, days] of [
      ['monthly-2026-10-01', -1],
      ['welcome', -2],
    ]) {
      await expectRefusal(takeBack(employeeId), 409, { why: 'rehire-has-permit', permit: { name } });
      await service.adjust(employeeId, name, days).expect(201);
    }
    await takeBack(employeeId).expect(200);
  });

  test('and a submission at the same time do not both succeed', async () => {
    for (let round = 0; round < 4; round++) {
      const employeeId = await service.hire({ ...LEAVER, lastWorkingDay: '2026-03-31' });
      await rehire(employeeId);
      const answers = await Promise.all([takeBack(employeeId), service.submit(employeeId, '2026-12-07')]);
      expect(['200,422', '409,201']).toContain(answers.map(({ status }) => status).join());
    }
  });
});

describe('an earlier hire date', () => {
  const policies = [{ name: 'Welcome', from: '2026-03-02' }];
  const FROM_HIRE = { hiredOn: '2026-03-02', accrual: 'kr-hire-date', accrualFrom: '2026-03-02', policies };
  const policy = { leaveType: 'Annual', every: { months: 12 }, steps: [{ afterMonths: 0, days: 2 }] };
  beforeAll(() => service.expect(201, 'PUT', '/v1/policies/Welcome', policy));

  test('keeps the first grants that ran from the hire date', async () => {
    const employeeId = await service.hire(FROM_HIRE);
    await service.update(employeeId, { hiredOn: '2026-01-15' }).expect(200);
    expect(await service.granted(employeeId)).toMatchObject({
      'policy-Welcome-2026-01-15': 2,
      'monthly-2026-02-15': 1,
    });
  });

  test.each([
    ['the request gives them', {}, { hiredOn: '2026-01-15', accrualFrom: '2026-03-02', policies }],
    ['they did not start on the hire date', { hiredOn: '2026-02-02' }, { hiredOn: '2026-01-15' }],
    ['it moves by a year', {}, { hiredOn: '2025-03-02' }],
  ])('leaves their starts if %s', async (_, added, change) => {
    const { body } = await service.update(await service.hire({ ...FROM_HIRE, ...added }), change).expect(200);
    expect(body).toMatchObject({ accrualFrom: '2026-03-02', policies });
  });
});
