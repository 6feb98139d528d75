// What a released version is made to store, and what is read back from it.
import type { Api } from '../support/api.js';

export const READS = [
  ...['leave-plans', 'trip-plans', 'overtime-plans', 'employees', 'approval-events', 'events', 'api-keys'],
  'holidays?region=KR&year=2027',
  ...['Office', 'Uneven', 'Accruing'].map((id) => `employees/${id}/balances?on=2026-12-15`),
  ...['Office', 'Uneven'].flatMap((id) => [`employees/${id}/ledger`, `employees/${id}/permits`]),
];

export const REPEATED = [
  '/v1/trip-plans',
  { employeeId: 'Office', startDate: '2027-04-05', endDate: '2027-04-06', destination: '부산' },
  { headers: { 'Idempotency-Key': 'trip' } },
] as const;

export async function tell(api: Api) {
  const put = (path: string, body) => api.call('PUT', `/v1/${path}`, body);
  const post = (path: string, body?) => api.call('POST', `/v1/${path}`, body, { headers: { 'Idempotency-Key': path } });
  const send = async (documentId, status) =>
    (await api.call('POST', '/v1/approval-events', { documentId, status })).body.id;
  const submit = async (employeeId, startDate, endDate, approvalId, more = {}) =>
    (await api.submit(employeeId, startDate, endDate, { approvalId, ...more }).expect(201)).body;

  await put('employees/Office', { name: '사무직', team: '영업' });
  await put('employees/Uneven', { workWeek: { mon: ['09:00-17:00'], wed: ['09:00-11:00'] } });
  await put('employees/Accruing', { hiredOn: '2020-01-01', accrual: 'kr-fiscal-year', accrualFrom: '2026-01-01' });
  await put('employees/Office/permits/2026', { days: 7.5, validFrom: '2026-01-01', validTo: '2026-11-30' });
  await put('employees/Office/permits/2027', { days: 15, year: 2027 });
  await api.call('POST', '/v1/imports/permits', Buffer.from('employeeId,year,days,used\nUneven,2026,5,2')).expect(200);
  await post('employees/Accruing/permits/accrued-2026-01-01/adjustments', {
    days: -2,
    kind: 'correction',
    reason: 'Absent',
  });
  await post('carry-overs', {
    leaveType: 'Annual',
    endedFrom: '2026-11-30',
    endedTo: '2026-11-30',
    maxDays: 5,
    months: 6,
  });

  await submit('Uneven', '2026-04-06', '2026-04-08', 'UNEVEN');
  await submit('Accruing', '2025-03-01', '2025-10-31', 'UNPAID', { leaveType: 'Unpaid' });
  const shortened = await submit('Office', '2027-06-11', '2027-06-16', 'SHORTENED', { reason: '여행' });
  for (const documentId of ['UNEVEN', 'UNPAID', 'SHORTENED']) await send(documentId, 'Approved');
  await post(`leave-plans/${shortened.id}/cancel`, { dates: ['2027-06-15'] });
  await put('holidays/KR/2027-06-14', { name: '창립기념일' });
  await post('overtime-plans', { employeeId: 'Office', date: '2027-04-12', startTime: '17:00', endTime: '21:00' });
  const trip = (await api.call('POST', ...REPEATED)).body;

  await submit('Office', '2027-03-08', '2027-03-08', 'CONFLICT');
  await submit('Office', '2027-03-09', '2027-03-09', 'OVERRULED');
  for (const documentId of ['CONFLICT', 'OVERRULED']) await send(documentId, 'Rejected');
  await send('CONFLICT', 'Approved');
  await post(`approval-events/${await send('OVERRULED', 'Approved')}/apply`);
  for (const status of ['InProgress', 'Approved', 'Escalated']) await send('EARLY', status);
  await post(`approval-events/${await send('DISMISSED', 'Approved')}/dismiss`, { reason: 'Not ours (yet)' });

  const key = await api.key('reader');
  const calendarPath = new URL((await post('calendar-feeds', { team: '영업' })).body.url).pathname;
  const { next: cursor } = await api.get('/v1/events?limit=3');
  const answers = Object.fromEntries(
    await Promise.all(READS.map(async (path) => [path, await api.list(`/v1/${path}`)])),
  );
  return { at: new Date().toISOString(), key, calendarPath, cursor, tripId: trip.id, answers };
}
