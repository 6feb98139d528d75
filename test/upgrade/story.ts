// What a release is made to store, and what is read back from it. The story grows with each release.
import type { Api } from '../support/api.js';
import { finishJobs, waitingJobs } from '../support/jobs.js';
import type { TestService } from '../support/service.js';

const BALANCES = [
  ...['Office', 'Uneven', 'Accruing', 'Closed'].map((id) => `employees/${id}/balances?on=2026-12-15`),
  ...['Office', 'Accruing', 'Closed', 'Waiting'].map((id) => `employees/${id}/balances?on=2027-06-01`),
  ...['Accruing', 'Closed', 'Waiting', 'Leaver'].map((id) => `employees/${id}/permits`),
];
export const READS_AFTER_JOBS = [...BALANCES, 'leave-plans?employeeId=Waiting'];
const READS = [
  ...['leave-plans', 'trip-plans', 'overtime-plans', 'cancel-requests', 'employees', 'approval-events', 'events'],
  ...['api-keys', 'leave-notices', 'leave-types', 'holidays?region=KR&year=2027'],
  ...['Office', 'Uneven', 'Accruing', 'Closed'].map((id) => `employees/${id}/ledger`),
  ...BALANCES,
];

export const REPEATED_TRIP = [
  '/v1/trip-plans',
  { employeeId: 'Office', startDate: '2027-04-05', endDate: '2027-04-06', destination: '부산' },
  { headers: { 'Idempotency-Key': 'trip' } },
] as const;

export const REPEATED_COMPANY_DAY = [
  '/v1/company-days',
  { date: '2026-06-01', leaveType: 'Unpaid', employeeIds: ['Office', 'Departed'] },
  { headers: { 'Idempotency-Key': 'company day' } },
] as const;

export const CARRY = {
  endedFrom: '2026-12-31',
  endedTo: '2026-12-31',
  action: 'carry',
  maxDays: 3,
  months: 6,
  employeeIds: ['Closed'],
};

export async function readAll(api: Api, paths: string[]) {
  const answers = {};
  for (const path of paths) answers[path] = await api.list(`/v1/${path}`);
  return answers;
}

/** Calls that must succeed. */
function callsTo(api: Api) {
  async function call(method: string, path: string, body?, options?) {
    const response = await api.call(method, `/v1/${path}`, body, options);
    if (!response.ok) throw new Error(`${method} ${path}: ${response.text}`);
    return response.body;
  }
  const send = async (documentId: string, status: string, plan?) =>
    (await call('POST', 'approval-events', { documentId, status, plan })).id;
  const submit = async (employeeId, startDate, endDate, approvalId, more = {}) =>
    (await api.submit(employeeId, startDate, endDate, { approvalId, ...more }).expect(201)).body;
  return {
    put: (path: string, body) => call('PUT', path, body),
    post: (path: string, body?, options?) => call('POST', path, body, options),
    send,
    submit,
    async approve(employeeId, startDate, endDate, approvalId, more = {}) {
      const plan = await submit(employeeId, startDate, endDate, approvalId, more);
      await send(approvalId, 'Approved');
      return plan;
    },
    async approveOvertime(employeeId: string, date: string, approvalId: string) {
      const overtime = { employeeId, date, startTime: '18:00', endTime: '22:00', compensation: 'leave' };
      await call('POST', 'overtime-plans', { ...overtime, approvalId });
      await send(approvalId, 'Approved');
    },
  };
}

const ACCRUING = { hiredOn: '2020-01-01', accrual: 'kr-fiscal-year', accrualFrom: '2026-01-01' };

async function storePlansAndMessages(api: Api) {
  const { put, post, send, submit, approve } = callsTo(api);
  await put('employees/Office', { name: '사무직', team: '영업' });
  await put('employees/Uneven', { workWeek: { mon: ['09:00-17:00'], wed: ['09:00-11:00'] } });
  await put('employees/Office/permits/2026', { days: 7.5, validFrom: '2026-01-01', validTo: '2026-11-30' });
  await put('employees/Office/permits/2027', { days: 15, year: 2027 });
  await post('imports/permits', Buffer.from('employeeId,year,days,used\nUneven,2026,5,2'));
  await post('carry-overs', {
    leaveType: 'Annual',
    endedFrom: '2026-11-30',
    endedTo: '2026-11-30',
    maxDays: 5,
    months: 6,
  });

  await approve('Uneven', '2026-04-06', '2026-04-08', 'UNEVEN');
  const shortened = await approve('Office', '2027-06-11', '2027-06-16', 'SHORTENED', { reason: '여행' });
  await post(`leave-plans/${shortened.id}/cancel`, { dates: ['2027-06-15'] });
  await put('holidays/KR/2027-06-14', { name: '창립기념일' });

  await submit('Office', '2027-03-08', '2027-03-08', 'CONFLICT');
  await submit('Office', '2027-03-09', '2027-03-09', 'OVERRULED');
  for (const documentId of ['CONFLICT', 'OVERRULED']) await send(documentId, 'Rejected');
  await send('CONFLICT', 'Approved');
  await post(`approval-events/${await send('OVERRULED', 'Approved')}/apply`);
  for (const status of ['InProgress', 'Approved', 'Escalated']) await send('EARLY', status);
  await post(`approval-events/${await send('DISMISSED', 'Approved')}/dismiss`, { reason: 'Not ours (yet)' });

  const changed = await approve('Office', '2027-09-06', '2027-09-07', 'CHANGED');
  await submit('Office', '2027-09-07', '2027-09-09', 'CHANGE', { replaces: changed.id });
  const unpaidFor = { employeeId: 'Uneven', leaveType: 'Annual', startDate: '2027-10-18', endDate: '2027-10-18' };
  await send('CARRIED', 'Approved', { kind: 'leave-plan', ...unpaidFor });
}

async function storeGrants(service: TestService) {
  const { put, post, approve, approveOvertime } = callsTo(service);
  await put('employees/Accruing', ACCRUING);
  const correction = { days: -2, kind: 'correction', reason: 'Agreed' };
  const once = { headers: { 'Idempotency-Key': 'correction' } };
  await post('employees/Accruing/permits/accrued-2026-01-01/adjustments', correction, once);
  await approve('Accruing', '2026-03-01', '2026-05-31', 'ABSENT', { leaveType: 'Absent' });
  await approveOvertime('Office', '2027-04-12', 'OVERTIME');

  await put('leave-types/Annual', { advanceDays: 2 });
  await put('employees/Leaver', { lastWorkingDay: '2027-03-31' });
  await put('employees/Leaver/permits/2028', { days: 15, year: 2028 });
  await approve('Leaver', '2027-03-08', '2027-03-09', 'ADVANCE');

  await put('employees/Departed', { name: '퇴사자', lastWorkingDay: '2026-06-30' });
}

async function storeAYear(service: TestService) {
  const { put, post } = callsTo(service);
  service.now = new Date('2026-07-02T03:00:00Z');
  await put('employees/Closed/permits/2026', { days: 10, year: 2026 });
  await post('leave-notices', { step: 'first', employeeIds: ['Closed'] });
  service.now = new Date('2027-01-04T03:00:00Z');
  await post('year-end', CARRY);
  await post('year-end', { ...CARRY, action: 'payout', maxDays: null, months: null });
}

/** Stops a holiday change as a crash would, once the calendar has taken it and before any plan is recounted. */
async function interrupt(service: TestService, method: string, date: string, body?) {
  const { database } = service.app;
  const snapshot = database.snapshot;
  const before = await waitingJobs(service);
  database.snapshot = async (...given) => {
    if ((await waitingJobs(service)).length > before.length) throw new Error('Interrupted');
    return snapshot.apply(database, given);
  };
  await service.call(method, `/v1/holidays/KR/${date}`, body).expect(500);
  database.snapshot = snapshot;
}

async function leaveJobsWaiting(service: TestService) {
  const { put, approve, approveOvertime } = callsTo(service);
  await put('employees/Waiting', ACCRUING);
  await put('holidays/KR/2027-11-17', { name: 'Removed' });
  await approve('Waiting', '2027-11-08', '2027-11-10', 'GAINS-A-HOLIDAY');
  await approve('Waiting', '2027-11-16', '2027-11-17', 'LOSES-A-HOLIDAY');
  await finishJobs(service);

  await approve('Waiting', '2026-03-01', '2026-05-31', 'ABSENT-WAITING', { leaveType: 'Absent' });
  await approveOvertime('Waiting', '2027-04-12', 'OVERTIME-WAITING');
  await interrupt(service, 'PUT', '2027-11-09', { name: 'Added' });
  await interrupt(service, 'DELETE', '2027-11-17');
}

export async function tell(service: TestService) {
  await storeAYear(service);
  await storePlansAndMessages(service);
  await storeGrants(service);
  const trip = (await service.call('POST', ...REPEATED_TRIP).expect(201)).body;
  const companyDay = (await service.call('POST', ...REPEATED_COMPANY_DAY).expect(200)).body;
  for (const loop of service.app.loops) await loop.runOnce();
  await leaveJobsWaiting(service);

  const feed = await callsTo(service).post('calendar-feeds', { team: '영업' });
  return {
    at: service.now.toISOString(),
    key: await service.key('reader'),
    calendarPath: new URL(feed.url).pathname,
    cursor: (await service.get('/v1/events?limit=3')).next,
    tripId: trip.id,
    companyDay,
    jobs: await waitingJobs(service),
    answers: await readAll(service, READS),
  };
}
