import { useService } from '../../support/service.js';
import { hrAt } from './support.js';

const service = useService();
const { moveTo, hire, dueFor, issue } = hrAt(service);

test('the first notice is due in its window, for Korean employees with days left', async () => {
  const [employeeId, spent, abroad, leaver] = await Promise.all([15, 3, 15, 15].map((days) => service.employee(days)));
  await service.expect(200, 'PUT', `/v1/employees/${abroad}`, { region: 'none' });
  await service.expect(200, 'PUT', `/v1/employees/${leaver}`, { lastWorkingDay: '2027-06-30' });
  for (const id of [employeeId, spent]) await service.approved(id, '2027-03-08', '2027-03-10');

  for (const on of ['2027-06-30', '2027-07-11']) expect(await dueFor(employeeId, on)).toEqual([]);
  for (const on of ['2027-07-01', '2027-07-10'])
    expect(await dueFor(employeeId, on)).toMatchObject([
      { step: 'first', validTo: '2027-12-31', days: 12, hours: 96, from: '2027-07-01', until: '2027-07-10' },
    ]);
  for (const id of [spent, abroad, leaver]) expect(await dueFor(id, '2027-07-05')).toEqual([]);
});

test("a recruit's monthly days have two windows of their own", async () => {
  const recruit = await hire({ hiredOn: '2027-01-01', accrual: 'kr-hire-date', accrualFrom: '2027-01-01' });
  expect(await dueFor(recruit, '2027-07-05')).toEqual([]);
  expect(await dueFor(recruit, '2027-10-01')).toMatchObject([
    { covers: 'first-monthly', days: 9, until: '2027-10-10' },
  ]);
  expect(await dueFor(recruit, '2027-12-01')).toMatchObject([{ covers: 'last-monthly', days: 2, until: '2027-12-05' }]);
  await issue('2027-12-05', 'first', recruit);
  expect(await dueFor(recruit, '2027-12-16')).toMatchObject([{ step: 'second', days: 2, until: '2027-12-21' }]);
});

test("a recruit's imported days have the window of the first nine", async () => {
  const recruit = await hire({ hiredOn: '2026-07-01' });
  const file = `employeeId,validFrom,validTo,days\n${recruit},2026-08-01,2027-06-30,8\n`;
  await service.expect(200, 'POST', '/v1/imports/permits', file, { headers: { 'Content-Type': 'text/csv' } });
  expect(await dueFor(recruit, '2027-01-05')).toEqual([]);
  expect(await dueFor(recruit, '2027-04-01')).toMatchObject([{ covers: 'first-monthly', days: 8 }]);
});

test('the due list pages without a gap or a repeat', async () => {
  await Promise.all([1, 2, 3].map(() => service.employee()));
  const path = '/v1/leave-notices/due?on=2027-07-01';
  const paged = [];
  for (let cursor = ''; cursor !== null;) {
    const page = await service.get(`${path}&limit=2&cursor=${cursor}`);
    paged.push(...page.items);
    cursor = page.next;
  }
  expect(paged.length).toBeGreaterThan(2);
  expect(paged).toEqual(await service.list(path));
});

test('a notice is previewed, issued once, published, and never changed', async () => {
  const employeeId = await service.employee();
  const stored = () => service.list(`/v1/leave-notices?employeeId=${employeeId}`);
  expect(await issue('2027-06-30', 'first', employeeId)).toMatchObject({ problem: { code: 'not-due' } });
  expect(await issue('2027-07-02', 'first', employeeId, { dryRun: true })).toMatchObject({ outcome: 'done' });
  expect(await stored()).toEqual([]);

  const both = await Promise.all([1, 2].map(() => issue('2027-07-02', 'first', employeeId, { employer: '한빛상사' })));
  expect(both.map(({ outcome }) => outcome).sort()).toEqual(['done', 'unchanged']);
  const [{ notice }] = both;
  expect(notice).toMatchObject({ days: 15, replyBy: '2027-07-12', issuedAt: '2027-07-02T03:00:00.000Z' });
  expect(notice.letter.closing).toEqual(['2027년 7월 2일', '한빛상사']);
  expect(await dueFor(employeeId)).toEqual([]);

  await service.approved(employeeId, '2027-08-02');
  await service.expect(200, 'PUT', `/v1/employees/${employeeId}`, { name: '새 이름' });
  expect(await stored()).toEqual([notice]);
  const { sql } = service.app.database;
  await expect(sql.run`UPDATE leave_notices SET "issuedOn" = '2027-07-01'`).rejects.toThrow('append-only');
  await expect(sql.run`DELETE FROM leave_notices`).rejects.toThrow('append-only');
  const events = (await service.list('/v1/events')).filter(({ subject }) => subject === notice.id);
  expect(events).toMatchObject([{ type: 'leave-notice.issued', data: { employeeId, step: 'first', days: 15 } }]);
  expect(events[0].data).not.toHaveProperty('letter');
});

test('only its employee reads and acknowledges it, unless HR records that', async () => {
  const employeeId = await service.employee();
  const other = await service.employee();
  const own = await issue('2027-07-02', 'first', employeeId);
  const others = await issue('2027-07-02', 'first', other);
  const asEmployee = { key: await service.key('employee', employeeId) };
  const acknowledge = ({ notice }, options?) =>
    service.call('POST', `/v1/leave-notices/${notice.id}/acknowledge`, {}, options);

  expect(await service.list('/v1/leave-notices?acknowledged=false', asEmployee)).toEqual([own.notice]);
  await acknowledge(others, asEmployee).expect(404);
  const { body } = await acknowledge(own, asEmployee).expect(200);
  expect(body).toMatchObject({ acknowledgedAt: '2027-07-02T03:00:00.000Z', recordedBy: null });
  moveTo('2027-07-09');
  expect((await acknowledge(own).expect(200)).body).toEqual(body);
  expect((await acknowledge(others).expect(200)).body.recordedBy).toBe(others.notice.issuedBy);
  const events = (await service.list('/v1/events')).filter(({ subject }) => subject === own.notice.id);
  expect(events.map(({ type }) => type)).toEqual(['leave-notice.issued', 'leave-notice.acknowledged']);
});

const sign = ({ notice }, signedOn, options?) =>
  service.call('POST', `/v1/leave-notices/${notice.id}/acknowledge`, { signedOn }, options);

test('the ten days count from the date on a signed receipt, which lies between the issue and today', async () => {
  const employeeId = await service.employee();
  const first = await issue('2027-07-02', 'first', employeeId);
  moveTo('2027-07-09');
  expect((await sign(first, '2027-07-01').expect(400)).body.errors).toMatchObject([{ code: 'too-early' }]);
  expect((await sign(first, '2027-07-10').expect(400)).body.errors).toMatchObject([{ code: 'too-late' }]);
  const own = await sign(first, '2027-07-09', { key: await service.key('employee', employeeId) }).expect(400);
  expect(own.body.errors).toMatchObject([{ path: 'signedOn', code: 'malformed', why: 'own-receipt' }]);

  const signed = { signedOn: '2027-07-06', replyBy: '2027-07-16', letter: first.notice.letter };
  expect((await sign(first, '2027-07-06').expect(200)).body).toMatchObject(signed);
  expect((await sign(first, '2027-07-08').expect(200)).body).toMatchObject(signed);
  expect(await dueFor(employeeId, '2027-07-16')).toEqual([]);
  expect(await dueFor(employeeId, '2027-07-17')).toMatchObject([{ step: 'second', from: '2027-07-17' }]);
});

test('HR corrects the date on a receipt, and the notice keeps the earlier dates', async () => {
  const employeeId = await service.employee();
  const first = await issue('2027-07-02', 'first', employeeId);
  const path = `/v1/leave-notices/${first.notice.id}/receipt`;
  moveTo('2027-07-20');
  const { acknowledgedAt } = await service.expect(200, 'PUT', path, { signedOn: '2027-07-16' });
  expect(await dueFor(employeeId, '2027-08-02')).toMatchObject([{ step: 'second', firstCameLate: true }]);

  moveTo('2027-07-21');
  await service.expect(400, 'PUT', path, { signedOn: '2027-07-01' });
  for (const signedOn of ['2027-07-05', '2027-07-06']) await service.expect(200, 'PUT', path, { signedOn });
  expect(await service.expect(200, 'PUT', path, { signedOn: '2027-07-06' })).toMatchObject({
    acknowledgedAt,
    signedOn: '2027-07-06',
    corrections: [
      { at: '2027-07-21T03:00:00.000Z', by: first.notice.issuedBy, from: '2027-07-16', to: '2027-07-05' },
      { from: '2027-07-05', to: '2027-07-06' },
    ],
  });
  expect(await dueFor(employeeId, '2027-08-02')).toMatchObject([{ from: '2027-07-17', firstCameLate: false }]);
  const events = (await service.list('/v1/events')).filter(({ subject }) => subject === first.notice.id);
  expect(events.map(({ data }) => data.signedOn)).toEqual([null, '2027-07-16', '2027-07-05', '2027-07-06']);
});

test.each([
  ['2027-07-10', '2027-07-21', '2027-10-31', 1],
  ['2027-07-11', '2027-07-22', '2027-10-31', 0],
  ['2027-07-10', '2027-07-20', '2027-10-31', 0],
  ['2027-07-10', '2027-07-21', '2027-11-01', 0],
])(
  'first signed %s, second issued %s and signed %s: %d to write off',
  async (firstSigned, issuedOn, secondSigned, forfeited) => {
    const employeeId = await service.employee(1);
    const first = await issue('2027-07-02', 'first', employeeId);
    const second = await issue(issuedOn, 'second', employeeId);
    const [{ id }] = await service.list(`/v1/leave-plans?employeeId=${employeeId}`);
    await service.expect(200, 'POST', `/v1/leave-plans/${id}/cancel`, {});
    moveTo('2028-01-03');
    await sign(first, firstSigned).expect(200);
    await sign(second, secondSigned).expect(200);
    const lapsing = await service.list('/v1/year-end?endedFrom=2027-01-01&endedTo=2027-12-31');
    expect(lapsing.find((row) => row.employeeId === employeeId)).toMatchObject({
      noticesInTime: forfeited > 0,
      forfeited,
    });
  },
);

test('leave is unplanned from a first notice until it is asked for, set or lapsed', async () => {
  const employeeId = await service.employee(2);
  const unplanned = () => service.list(`/v1/employees/${employeeId}/unplanned-leave`);
  expect(await unplanned()).toEqual([]);
  const { notice } = await issue('2027-07-02', 'first', employeeId);
  const left = { noticeId: notice.id, validTo: '2027-12-31', replyBy: '2027-07-12', days: 2, hours: 16 };
  expect(await unplanned()).toEqual([left]);
  const { body: plan } = await service.submit(employeeId, '2027-08-02', '2027-08-03').expect(201);
  expect(await unplanned()).toEqual([]);
  await service.expect(200, 'POST', `/v1/leave-plans/${plan.id}/reject`, { reason: 'Busy' });
  expect(await unplanned()).toEqual([left]);
  moveTo('2027-12-31');
  expect(await unplanned()).toEqual([]);

  await issue('2027-10-29', 'second', employeeId);
  const [set] = await service.list(`/v1/leave-plans?employeeId=${employeeId}&status=Approved`);
  await service.expect(200, 'POST', `/v1/leave-plans/${set.id}/cancel`, {});
  expect(await unplanned()).toEqual([]);
});

test('a letter writes part of a day in hours and minutes', async () => {
  const { letter } = (await issue('2027-07-02', 'first', await service.employee(7.56))).notice;
  expect(letter.facts).toContainEqual({ label: '발생 일수', value: '7일 4시간 29분' });
  expect(letter.facts).toContainEqual({ label: '미사용 일수', value: '7일 4시간 29분 (60시간 29분)' });
  expect(JSON.stringify(letter)).not.toContain('7.56');
});

test('the second step is due from the end of the ten days, for what is still unplanned', async () => {
  const [idle, planner, untold] = await Promise.all([3, 3, 3].map((days) => service.employee(days)));
  for (const employeeId of [idle, planner]) await issue('2027-07-02', 'first', employeeId);
  await service.submit(planner, '2027-08-02', '2027-08-04').expect(201);

  for (const on of ['2027-07-12', '2027-11-01']) expect(await dueFor(idle, on)).toEqual([]);
  for (const on of ['2027-07-13', '2027-10-31'])
    expect(await dueFor(idle, on)).toMatchObject([
      { step: 'second', days: 3, from: '2027-07-13', until: '2027-10-31' },
    ]);
  for (const id of [planner, untold]) expect(await dueFor(id, '2027-08-01')).toEqual([]);
});

test('a second notice books the last free working days, and a morning for half a day', async () => {
  const employeeId = await service.employee(4.5);
  await issue('2027-07-02', 'first', employeeId);
  await service.approved(employeeId, '2027-12-30');
  await issue('2027-10-29', 'second', employeeId, { dryRun: true });
  expect(await service.balance(employeeId)).toMatchObject({ used: 1 });

  const { notice } = await issue('2027-10-29', 'second', employeeId);
  expect(notice.dates.map(({ date, part }) => `${date} ${part}`)).toEqual([
    '2027-12-24 am',
    '2027-12-28 null',
    '2027-12-29 null',
    '2027-12-31 null',
  ]);
  expect(await issue('2027-10-29', 'second', employeeId)).toMatchObject({ outcome: 'unchanged' });
  expect(await service.balance(employeeId)).toMatchObject({ used: 4.5, available: 0 });
  expect(await service.get('/v1/audit')).toMatchObject({ ok: true });
});

test('HR may choose the dates, which must be free and within the days left', async () => {
  const employeeId = await service.employee(2);
  await issue('2027-07-02', 'first', employeeId);
  const choose = (dates, validTo?) =>
    issue('2027-10-29', 'second', employeeId, { choices: [{ employeeId, dates, validTo }] });
  for (const date of ['2027-11-06', '2027-10-29', '2028-01-03'])
    expect(await choose([date])).toMatchObject({ problem: { code: 'no-working-days', date } });
  expect(await choose(['2027-11-01', '2027-11-02', '2027-11-03'])).toMatchObject({
    problem: { code: 'insufficient-balance' },
  });
  expect(await choose(['2027-11-01'], '2027-12-30')).toMatchObject({ problem: { code: 'not-due' } });
  expect(await service.balance(employeeId)).toMatchObject({ used: 0 });

  expect(await choose(['2027-12-06', '2027-11-01'])).toMatchObject({
    notice: { dates: [{ date: '2027-11-01' }, { date: '2027-12-06' }] },
  });
  expect(await service.list(`/v1/leave-plans?employeeId=${employeeId}`)).toMatchObject([
    { status: 'Approved', leaveDays: 2 },
  ]);
});

test('the last free working days are added to the dates that HR chose', async () => {
  const employeeId = await service.employee(4.5);
  await issue('2027-07-02', 'first', employeeId);
  const choices = [{ employeeId, dates: ['2027-11-01', '2027-12-30'] }];
  const preview = await issue('2027-10-29', 'second', employeeId, { choices, dryRun: true });
  expect(preview.addedDates).toEqual(['2027-12-28', '2027-12-29', '2027-12-31']);
  const { notice } = await issue('2027-10-29', 'second', employeeId, { choices });
  expect(notice.dates).toEqual(preview.notice.dates);
  expect(await service.balance(employeeId)).toMatchObject({ used: 4.5, available: 0 });
});

test('no notice is due from someone who has no free working day left', async () => {
  const [away, leaving, told] = await Promise.all([1, 2, 3].map(() => service.employee()));
  await service.approved(away, '2027-06-01', '2027-12-31', { leaveType: 'Parental' });
  // A Friday.
  await service.expect(200, 'PUT', `/v1/employees/${leaving}`, { lastWorkingDay: '2027-07-02' });
  expect(await dueFor(leaving, '2027-07-01')).toHaveLength(1);
  for (const id of [away, leaving]) expect(await dueFor(id, '2027-07-02')).toEqual([]);
  expect(await issue('2027-07-02', 'first', away)).toMatchObject({ problem: { code: 'not-due', why: 'no-free-day' } });

  await issue('2027-07-02', 'first', told);
  await service.approved(told, '2027-10-01', '2027-12-31', { leaveType: 'Parental' });
  expect(await dueFor(told, '2027-09-29')).toMatchObject([{ step: 'second' }]);
  expect(await dueFor(told, '2027-09-30')).toEqual([]);
});

test('the windows and the gauges warn until everyone has been told', async () => {
  const employeeId = await hire({});
  await service.permit(employeeId, 'own', { days: 5, validFrom: '2030-01-01', validTo: '2030-12-31' }).expect(201);
  async function gaugesOn(date) {
    moveTo(date);
    await service.runLoop('notice-watch');
    const text = await service.app.metrics.scrape();
    return ['due', 'closing'].map((name) => Number(new RegExp(`notices_${name}{step="first"} (\\d+)`).exec(text)[1]));
  }
  expect(await gaugesOn('2030-07-01')).toEqual([1, 0]);
  expect(await gaugesOn('2030-07-06')).toEqual([1, 1]);
  expect((await service.get('/v1/leave-notices/windows')).items).toEqual([
    { step: 'first', until: '2030-07-10', employees: 1 },
  ]);
  await service.expect(200, 'POST', '/v1/leave-notices', { step: 'first' });
  expect(await gaugesOn('2030-07-06')).toEqual([0, 0]);
});

test('if Annual is confidential, a reader sees no notice, and a team lead only their own', async () => {
  const member = await service.employee();
  const lead = await hire({ leads: ['Sales'] });
  await service.expect(200, 'PUT', `/v1/employees/${member}`, { team: 'Sales' });
  const { notice } = await issue('2027-07-02', 'first', member);
  const asReader = { key: await service.key('reader') };
  const asLead = { key: await service.key('employee', lead) };
  expect(await service.list('/v1/leave-notices', asLead)).toEqual([notice]);

  await service.expect(200, 'PUT', '/v1/leave-types/Annual', { confidential: true });
  for (const path of ['', '/due', '/windows', `/${notice.id}`])
    await service.expect(403, 'GET', `/v1/leave-notices${path}`, undefined, asReader);
  expect(await service.list('/v1/leave-notices', asLead)).toEqual([]);
  await service.expect(404, 'GET', `/v1/leave-notices/${notice.id}`, undefined, asLead);
  expect(await service.list('/v1/leave-notices', { key: await service.key('employee', member) })).toEqual([notice]);
});
