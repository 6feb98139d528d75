// One successful call of every operation, on top of what the examples made.
import { readdirSync } from 'node:fs';
import { unique } from '../../support/machine.js';
import type { TestService } from '../../support/service.js';
import type { DescribedApi } from './described-api.js';

const employeeId = 'E1001';
const reason = { reason: 'For the tour' };
const oneDay = (date: string) => ({ startDate: date, endDate: date });

const PLANS = {
  leave: (date: string) => ({ ...oneDay(date), leaveType: 'Sick', part: 'am' }),
  trip: (date: string) => ({ ...oneDay(date), destination: 'Busan' }),
  overtime: (date: string) => ({ date, startTime: '19:00', endTime: '20:00' }),
};

async function planLives(api: DescribedApi) {
  for (const [index, [kind, fieldsOn]] of Object.entries(PLANS).entries()) {
    const path = `/v1/${kind}-plans`;
    const submit = (day: number) =>
      api.ok(`post ${path}`, {}, { employeeId, ...fieldsOn(`2027-11-${day + index}`), ...reason });
    const first = await submit(15);
    const second = await submit(22);
    const third = await submit(10);
    await api.ok(`post ${path}/{id}/request-approval`, third);
    await api.ok(`put ${path}/{id}/approval`, first, { approvalId: unique('D') });
    await api.ok(`post ${path}/{id}/cancel`, first);
    await api.ok(`post ${path}/{id}/approve`, second, reason);
    for (const read of ['', '/history']) await api.ok(`get ${path}/{id}${read}`, second);
  }
}

async function heldMessages(api: DescribedApi) {
  const send = (message) => api.ok('post /v1/approval-events', {}, { documentId: 'DOC-2027-0042', ...message });
  const conflict = await send({ status: 'Rejected' });
  await api.ok('get /v1/approval-events/{id}', conflict);
  for (const action of ['retry', 'apply']) await api.ok(`post /v1/approval-events/{id}/${action}`, conflict);
  await api.ok(
    'post /v1/approval-events/{id}/apply',
    await send({ status: 'Approved', eventId: 2, occurredAt: 1804000000 }),
  );
  await api.ok('post /v1/approval-events/{id}/dismiss', await send({ documentId: 7, status: 'Odd' }), reason);
}

async function approvalCalls(api: DescribedApi, service: TestService) {
  const [create] = (await api.ok('get /v1/approval-calls')).items;
  await api.ok('post /v1/approval-calls/{id}/retry', create);
  const withdrawal = (await service.list('/v1/approval-calls')).find(({ action }) => action === 'withdraw');
  await api.ok('post /v1/approval-calls/{id}/dismiss', withdrawal);
}

async function administration(api: DescribedApi, service: TestService) {
  const holiday = { region: 'KR', date: '2027-03-09' };
  await api.ok('put /v1/holidays/{region}/{date}', holiday, { name: 'Founding day' });
  await api.ok('get /v1/holidays/{region}/{date}', holiday);
  await api.ok('delete /v1/holidays/{region}/{date}', holiday);
  await api.ok('put /v1/leave-types/{name}', { name: 'Study' }, { needsBalance: false, counts: 'working-days' });
  const accruing = {
    hiredOn: '2024-03-04',
    accrual: 'kr-hire-date',
    accrualFrom: '2026-01-01',
    workWeek: { mon: ['09:00-18:00'] },
  };
  await api.ok('put /v1/employees/{employeeId}', { employeeId: 'E1002' }, accruing);
  await api.ok('post /v1/accruals/run');
  const span = { endedFrom: '2027-12-31', endedTo: '2027-12-31' };
  await api.ok('post /v1/carry-overs', {}, { leaveType: 'Annual', ...span, maxDays: 5, months: 3, dryRun: true });
  await api.ok('post /v1/events/replay', {}, { since: '2020-01-01T00:00:00Z' });
  await api.ok('delete /v1/api-keys/{id}', await api.ok('post /v1/api-keys'));
  await api.ok('post /sign-in', {}, { code: service.app.signInCode.issue() }, { key: null });
}

const IMPORTS = {
  employees: 'employeeId,name\nE1003,Sample Employee',
  permits: 'employeeId,year,days\nE1003,2027,15',
  'leave-plans': 'employeeId,leaveType,startDate,endDate\nE1003,Annual,2027-03-08,2027-03-08',
  holidays: 'date,name\n2027-08-02,Summer break',
};

async function files(api: DescribedApi) {
  for (const [table, csv] of Object.entries(IMPORTS))
    await api.ok(`post /v1/imports/${table}`, { dryRun: false }, Buffer.from(csv));
  const feed = await api.ok('post /v1/calendar-feeds');
  await api.ok('get /calendars/{secret}.ics', { secret: /([\w-]+)\.ics$/.exec(feed.url)[1] });
  await api.ok('delete /v1/calendar-feeds/{id}', feed);
}

/** Last, so that lists have items to check. A reader gets some fields left out. */
async function reads(api: DescribedApi, service: TestService) {
  const key = await service.key('reader');
  for (const name of Object.keys(api.operations).filter(
    (name) => name.startsWith('get ') && !api.succeeded.has(name),
  )) {
    const values = { employeeId, on: '2027-06-01', limit: 1000, year: 2027 };
    const { items } = await api.ok(name, values);
    expect([name, items]).not.toEqual([name, []]);
    if (api.operations[name]['x-roles']?.includes('reader')) await api.ok(name, values, undefined, { key });
  }
}

export async function tour(api: DescribedApi, service: TestService) {
  for (const part of [planLives, heldMessages, approvalCalls, administration, files]) await part(api, service);
  for (const file of readdirSync('test/http/documents/tours').sort())
    await (await import(`./tours/${file}`)).default(api, service);
  await reads(api, service);
}
