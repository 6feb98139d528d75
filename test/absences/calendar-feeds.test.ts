import ICAL from 'ical.js';
import { unique } from '../support/machine.js';
import { useService } from '../support/service.js';

const service = useService();
beforeEach(() => void (service.now = new Date('2027-03-02T00:00:00Z')));

const subscribe = (subject, options?) => service.expect(201, 'POST', '/v1/calendar-feeds', subject, options);

async function member(fields) {
  const employeeId = await service.employee();
  await service.expect(200, 'PUT', `/v1/employees/${employeeId}`, fields);
  return employeeId;
}

async function approved(kind, fields) {
  const plan = await service.expect(201, 'POST', `/v1/${kind}-plans`, { ...fields, approvalId: unique('D') });
  await service.decide(plan.approvalId, 'Approved');
  return plan;
}

const leave = (employeeId, startDate, endDate, more = {}) =>
  approved('leave', { employeeId, leaveType: 'Sick', startDate, endDate, ...more });

/** As an independent parser reads it. */
async function fetchFeed(url) {
  const response = await fetch(url);
  expect(response.headers.get('content-type')).toBe('text/calendar; charset=utf-8');
  const text = await response.text();
  const events = new ICAL.Component(ICAL.parse(text))
    .getAllSubcomponents('vevent')
    .map((event) => new ICAL.Event(event));
  return { text, events, times: events.map(({ startDate, endDate }) => `${startDate} ${endDate}`) };
}

test('whole days are all-day events, parts have their working hours, and nothing says why', async () => {
  const employeeId = await member({ name: '직원 가' });
  await leave(employeeId, '2027-03-04', '2027-03-09', { startTime: '14:00', reason: 'Dentist' });
  await leave(employeeId, '2027-03-15', '2027-03-15', { part: 'am' });
  await approved('trip', { employeeId, startDate: '2027-03-19', endDate: '2027-03-21', destination: 'Busan' });
  await approved('overtime', { employeeId, date: '2027-03-23', startTime: '19:00', endTime: '21:00' });
  await service.submit(employeeId, '2027-03-25').expect(201);
  await leave(employeeId, '2025-03-04', '2025-03-04');

  const { text, events, times } = await fetchFeed((await subscribe({ employeeId })).url);
  expect(times).toEqual([
    '2027-03-04T05:00:00Z 2027-03-04T09:00:00Z',
    '2027-03-05 2027-03-06',
    '2027-03-08 2027-03-10',
    '2027-03-15T00:00:00Z 2027-03-15T05:00:00Z',
    '2027-03-19 2027-03-22',
  ]);
  expect(new Set(events.map(({ summary }) => summary))).toEqual(new Set(['직원 가: 부재']));
  expect(new Set(events.map(({ uid }) => uid)).size).toBe(5);
  expect(text).not.toMatch(/Dentist|Sick|Busan|trip/);
});

test("a team's feed follows its plans, and names stay text", async () => {
  const team = 'R&D, Seoul; \\n';
  const name = `a,b;c\\n END:VEVENT ${'가😀'.repeat(40)}`;
  const inside = await member({ team, name });
  const outside = await member({ team: 'Other' });
  const plan = await leave(inside, '2027-03-08', '2027-03-10');
  await leave(outside, '2027-03-08', '2027-03-10');
  const { url } = await subscribe({ team });

  const first = await fetchFeed(url);
  expect(first.events.map(({ summary }) => summary)).toEqual([`${name}: 부재`]);
  expect(first.text.split('\r\n').filter((line) => Buffer.byteLength(line) > 75 || line.includes('\n'))).toEqual([]);
  await service.expect(200, 'POST', `/v1/leave-plans/${plan.id}/cancel`, { dates: ['2027-03-09'] });
  const second = await fetchFeed(url);
  expect(second.times).toEqual(['2027-03-08 2027-03-09', '2027-03-10 2027-03-11']);
  expect(second.events[0]).toMatchObject({ uid: first.events[0].uid, sequence: first.events[0].sequence + 1 });
  await service.decide(plan.approvalId, 'Cancel');
  expect((await fetchFeed(url)).events).toEqual([]);
});

test('the URL is shown once, is kept nowhere, and ends with its feed', async () => {
  const employeeId = await service.employee();
  const { id, url } = await subscribe({ employeeId }, { headers: { 'Idempotency-Key': unique('K') } });
  const [, secret] = /([^/]+)\.ics$/.exec(url);
  await fetchFeed(`${url}?refresh=1`);
  const listed = await service.list('/v1/calendar-feeds');
  expect(listed).toContainEqual({ id, employeeId, team: null, createdAt: expect.any(String), ended: false });
  const { sql } = service.app.database;
  const stored = [await sql.rows`SELECT * FROM calendar_feeds`, await sql.rows`SELECT * FROM idempotency_keys`];

  await service.expect(204, 'DELETE', `/v1/calendar-feeds/${id}`);
  expect((await fetch(url)).status).toBe(404);
  await service.expect(404, 'DELETE', `/v1/calendar-feeds/${id}`);
  expect(JSON.stringify([listed, stored, service.logs])).not.toContain(secret);
});

test('a feed is for one employee or team that exists', async () => {
  for (const subject of [{}, { employeeId: 'A', team: 'B' }, { team: 'Nobody' }])
    await service.expect(400, 'POST', '/v1/calendar-feeds', subject);
  await service.expect(422, 'POST', '/v1/calendar-feeds', { employeeId: 'Nobody' });
});

describe("an employee's own feed", () => {
  const FEEDS = '/v1/calendar-feeds';
  async function employee() {
    const employeeId = await member({ team: 'Own', leads: ['Own'] });
    return { employeeId, as: { key: await service.key('employee', employeeId) } };
  }

  test("is made, listed and ended by them, and another's or a team's is not", async () => {
    const { employeeId, as } = await employee();
    const other = await service.employee();
    await leave(employeeId, '2027-03-08', '2027-03-08');
    const { id, url } = await subscribe({}, as);
    expect((await fetchFeed(url)).times).toEqual(['2027-03-08 2027-03-09']);
    for (const subject of [{ employeeId: other }, { team: 'Own' }]) {
      await service.expect(403, 'POST', FEEDS, subject, as);
      await service.expect(404, 'DELETE', `${FEEDS}/${(await subscribe(subject)).id}`, undefined, as);
    }
    expect(await service.list(FEEDS, as)).toMatchObject([{ id, employeeId }]);
    await service.expect(204, 'DELETE', `${FEEDS}/${id}`, undefined, as);
    expect((await fetch(url)).status).toBe(404);
  });

  test('is one of ten at most', async () => {
    const { employeeId, as } = await employee();
    for (let made = 0; made < 10; made++) await subscribe({ employeeId }, as);
    expect(await service.expect(403, 'POST', FEEDS, {}, as)).toMatchObject({ why: 'too-many-feeds' });
  });

  test('ends for good when they leave, unlike one that HR made', async () => {
    const { employeeId, as } = await employee();
    const feeds = [await subscribe({}, as), await subscribe({ employeeId })];
    const statusesOn = (date) => {
      service.now = new Date(date);
      return Promise.all(feeds.map(async ({ url }) => (await fetch(url)).status));
    };
    await service.expect(200, 'PUT', `/v1/employees/${employeeId}`, { lastWorkingDay: '2027-03-05' });
    expect(await statusesOn('2027-03-05')).toEqual([200, 200]);
    expect(await statusesOn('2027-03-06')).toEqual([404, 200]);
    await service.expect(200, 'POST', `/v1/employees/${employeeId}/rehire`, { hiredOn: '2027-04-01' });
    service.now = new Date('2027-04-01');
    feeds.push(await subscribe({}, as));
    expect(await statusesOn('2027-04-01')).toEqual([404, 200, 200]);
    expect((await service.list(FEEDS, as)).map(({ ended }) => ended)).toEqual([true, false, false]);
  });
});

test('a night off is its own date, and half of one has its hours', async () => {
  const nights = Object.fromEntries(['mon', 'tue', 'wed', 'thu', 'fri'].map((day) => [day, ['22:00-06:00']]));
  const employeeId = await member({ workWeek: nights });
  await leave(employeeId, '2027-03-08', '2027-03-09');
  await leave(employeeId, '2027-03-15', '2027-03-16', { startPart: 'pm', endPart: 'am' });
  const { times, events } = await fetchFeed((await subscribe({ employeeId })).url);
  expect(times).toEqual([
    '2027-03-08 2027-03-10',
    '2027-03-15T17:00:00Z 2027-03-15T21:00:00Z',
    '2027-03-16T13:00:00Z 2027-03-16T17:00:00Z',
  ]);
  expect(new Set(events.map(({ uid }) => uid)).size).toBe(3);
});

describe("a team's absences", () => {
  const MARCH = '/v1/team-absences?from=2027-03-01&to=2027-03-31';

  test('show a colleague who is away and when, and nothing else', async () => {
    const team = unique('T');
    const self = await member({ team });
    const away = await member({ team, name: '가' });
    const outside = await member({ team: 'B' });
    await leave(away, '2027-03-08', '2027-03-09', { startTime: '14:00', reason: 'Dentist' });
    await leave(away, '2027-04-05', '2027-04-05');
    await leave(outside, '2027-03-08', '2027-03-08');
    await service.submit(away, '2027-03-25').expect(201);
    const as = { key: await service.key('employee', self) };
    const who = { employeeId: away, name: '가' };
    expect(await service.list(MARCH, as)).toEqual([
      { ...who, startDate: '2027-03-08', endDate: '2027-03-08', startTime: '14:00', endTime: '18:00' },
      { ...who, startDate: '2027-03-09', endDate: '2027-03-09', startTime: null, endTime: null },
    ]);

    await service.expect(404, 'GET', `${MARCH}&team=B`, undefined, as);
    await service.expect(200, 'PUT', `/v1/employees/${self}`, { leads: ['B'] });
    expect(await service.list(`${MARCH}&team=B`, as)).toMatchObject([{ employeeId: outside }]);
  });

  test('do not make a team of those who have none', async () => {
    await leave(await service.employee(), '2027-03-08', '2027-03-08');
    expect(await service.list(MARCH, { key: await service.key('employee', await service.employee()) })).toEqual([]);
  });

  test.each([
    'from=2027-03-01&to=2027-03-31',
    'team=B&from=2027-03-02&to=2027-03-01',
    'team=B&from=2027-01-01&to=2027-04-03',
  ])('refuse an admin who asks %s', (query) => service.call('GET', `/v1/team-absences?${query}`).expect(400));
});
