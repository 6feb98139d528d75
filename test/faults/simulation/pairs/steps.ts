// Where a pair starts, and the steps that are paired. Balances and limits are tight, so that the order matters.
import type { Api } from '../../../support/api.js';

/** The grant for 2027 is not yet due, so a change of a type's attendance still reaches it. */
export const TODAY = new Date('2026-12-15T03:00:00Z');
/** Kim works here, in a team with Choi. Lee and Park have left, so they can be erased. */
export const NAMES = { Kim: '김재직', Lee: '이퇴사', Park: '박퇴사' };

const ACCRUAL = { accrual: 'kr-fiscal-year', accrualFrom: '2027-01-01' };
const HOLIDAY = '/v1/holidays/KR/2027-03-09';
const CARE_HOLIDAY = '/v1/holidays/KR/2027-04-14';
const SHIFTS = ['09:00-12:00', '13:00-18:00'];
const END_OF_2026 = { endedFrom: '2026-12-31', endedTo: '2026-12-31' };

const put = (api: Api, path: string, body) => api.call('PUT', `/v1/${path}`, body);
const post = (api: Api, path: string, body, key?: string) =>
  api.call('POST', `/v1/${path}`, body, { headers: key ? { 'Idempotency-Key': key } : {} });
const send = (api: Api, documentId: string, status: string, more = {}) =>
  post(api, 'approval-events', { documentId, status, ...more });
const upload = (api: Api, table: string, ...lines: string[]) =>
  post(api, `imports/${table}`, Buffer.from(lines.join('\n')));
const careLimit = (days: number) => ({ limits: [{ days, per: 'year' }] });
const cappedPolicy = (cap: number) => ({
  leaveType: 'Annual',
  every: { months: 6 },
  anchor: '2027-01-01',
  steps: [{ afterMonths: 0, days: 2, cap }],
  since: '2027-01-01',
});
const MEMBERSHIP = 'employees/Kim/policies/Capped';

/** Kim has one day of 2027 left and may take two in advance, and has one day of family care left. */
async function setUpCompany(api: Api) {
  const approve = async (employeeId, startDate, endDate, approvalId, more = {}) =>
    api.approved(employeeId, startDate, endDate, { approvalId, ...more });
  const submit = (employeeId, startDate, endDate, approvalId, more = {}) =>
    api.submit(employeeId, startDate, endDate, { approvalId, ...more }).expect(201);
  await put(api, 'leave-types/Annual', { advanceDays: 2 }).expect(200);
  await put(api, 'leave-types/FamilyCare', careLimit(3)).expect(200);
  for (const path of [HOLIDAY, CARE_HOLIDAY]) await api.expect(200, 'PUT', path, { name: 'Day off' });

  await put(api, 'employees/Kim', { name: NAMES.Kim, hiredOn: '2020-01-01', team: 'Desk' }).expect(201);
  for (const [year, days] of Object.entries({ 2026: 2, 2027: 4, 2028: 5 }))
    await api.permit('Kim', year, { days, year: Number(year) }).expect(201);
  await approve('Kim', '2027-03-08', '2027-03-10', 'LEAVE');
  await submit('Kim', '2027-04-05', '2027-04-05', 'WAITING');
  await submit('Kim', '2026-03-01', '2026-05-31', 'ABSENCE', { leaveType: 'Absent' });
  const care = await approve('Kim', '2027-04-13', '2027-04-15', 'CARE', { leaveType: 'FamilyCare' });
  await submit('Kim', '2027-04-20', '2027-04-21', 'CARE-CHANGE', { leaveType: 'FamilyCare', replaces: care.id });
  // This Sunday's second overtime passes the day's eighth hour only while the first is approved.
  for (const [approvalId, startTime, endTime] of [
    ['OVERTIME', '08:00', '15:00'],
    ['MORE-OVERTIME', '16:00', '20:00'],
  ]) {
    const overtime = { employeeId: 'Kim', date: '2027-01-10', startTime, endTime, compensation: 'leave', approvalId };
    await post(api, 'overtime-plans', overtime).expect(201);
  }
  await api.decide('OVERTIME', 'Approved');

  await put(api, 'policies/Capped', cappedPolicy(4)).expect(201);
  await put(api, 'employees/Choi', { team: 'Desk' }).expect(201);
  await api.permit('Choi', '2027', { days: 1, year: 2027 }).expect(201);
  await put(api, 'teams/Desk', { maxAway: 1 }).expect(201);

  for (const id of ['Lee', 'Park']) {
    await put(api, `employees/${id}`, { name: NAMES[id], lastWorkingDay: '2026-11-30' }).expect(201);
    await api.permit(id, '2026', { days: 5, year: 2026 }).expect(201);
    await submit(id, '2026-10-12', '2026-10-14', `OF-${id.toUpperCase()}`);
  }
  await bookCompanyDay(api, '2026-11-02', ['Lee', 'Park']).expect(200);
}

const bookCompanyDay = (api: Api, date: string, employeeIds?: string[]) =>
  post(api, 'company-days', { date, leaveType: 'Unpaid', employeeIds }, `company day ${date}`);

/** Each state builds on a new company. */
export const STARTS = {
  async 'absent, without accrual'(api: Api) {
    await setUpCompany(api);
    await api.approved('Kim', '2026-07-01', '2026-09-30', { leaveType: 'Absent', approvalId: 'EARLIER-ABSENCE' });
  },
  async accruing(api: Api) {
    await setUpCompany(api);
    await put(api, 'employees/Kim', ACCRUAL).expect(200);
  },
  async 'under a cap'(api: Api) {
    await setUpCompany(api);
    await put(api, MEMBERSHIP, { from: '2027-01-01' }).expect(200);
  },
};
export type StartName = keyof typeof STARTS;

const book =
  (approvalId: string, startDate: string, endDate: string, more = {}) =>
  (api: Api) =>
    api.submit('Kim', startDate, endDate, { approvalId, ...more });

export const STEPS = {
  'book a day': book('DAY', '2027-06-14', '2027-06-14'),
  'book with an advance': book('ADVANCE', '2027-06-15', '2027-06-17'),
  'book twelve days': book('TWELVE', '2027-06-15', '2027-06-30'),
  'book the old days': book('OLD', '2026-12-21', '2026-12-22'),
  'book family care': book('MORE-CARE', '2027-06-14', '2027-06-14', { leaveType: 'FamilyCare' }),
  'book compensatory leave': book('IN-LIEU', '2027-02-01', '2027-02-01', { leaveType: 'Compensatory' }),
  'book that day for a colleague': (api: Api) => api.submit('Choi', '2027-06-14', '2027-06-14', { approvalId: 'CHOI' }),
  'approve the waiting leave': (api: Api) => send(api, 'WAITING', 'Approved'),
  'write a change in the approval system': (api: Api) => {
    const dates = { startDate: '2027-03-10', endDate: '2027-03-12' };
    const plan = { kind: 'leave-plan', employeeId: 'Kim', leaveType: 'Annual', ...dates, original: 'LEAVE' };
    return send(api, 'WRITTEN', 'Approved', { plan });
  },
  'approve a day that may not be booked yet': (api: Api) => send(api, 'DAY', 'Approved'),
  'reject the waiting leave': (api: Api) => send(api, 'WAITING', 'Rejected'),
  'cancel the leave': (api: Api) => send(api, 'LEAVE', 'Cancel'),
  'approve the change': (api: Api) => send(api, 'CARE-CHANGE', 'Approved'),
  'approve the absence': (api: Api) => send(api, 'ABSENCE', 'Approved'),
  'approve overtime': (api: Api) => send(api, 'MORE-OVERTIME', 'Approved'),
  'cancel overtime': (api: Api) => send(api, 'OVERTIME', 'Cancel'),

  'set the accrual': (api: Api) => put(api, 'employees/Kim', ACCRUAL),
  'correct the hire date': (api: Api) => put(api, 'employees/Kim', { hiredOn: '2016-01-01' }),
  'set a last working day': (api: Api) => put(api, 'employees/Kim', { lastWorkingDay: '2027-06-30' }),
  'change the schedule': (api: Api) => {
    const workWeek = { mon: SHIFTS, tue: SHIFTS, thu: SHIFTS, sun: SHIFTS };
    return put(api, 'employees/Kim', { workWeek, workWeekSince: '2026-05-01' });
  },
  'start a rota': (api: Api) =>
    put(api, 'employees/Kim', {
      rota: { start: '2027-03-01', days: [SHIFTS, SHIFTS, []] },
      workWeekSince: '2027-03-01',
    }),
  'free single dates': (api: Api) => put(api, 'employees/Kim/shifts', { '2027-03-10': [], '2027-06-14': [] }),
  'move the leave year': (api: Api) => put(api, 'employees/Kim', { leaveYearStart: '05-01' }),
  'move to another team': (api: Api) => put(api, 'employees/Kim', { team: 'Field' }),
  'join the policy': (api: Api) => put(api, MEMBERSHIP, { from: '2027-01-01' }),
  'leave the policy': (api: Api) => api.call('DELETE', `/v1/${MEMBERSHIP}`),
  'shrink a permit': (api: Api) => api.permit('Kim', '2027', { days: 1, year: 2027 }),
  'pay out the old days': (api: Api) =>
    post(api, 'employees/Kim/permits/2026/adjustments', { days: -2, kind: 'payout', reason: 'Agreed' }, 'payout'),
  'carry over': (api: Api) => post(api, 'carry-overs', { leaveType: 'Annual', ...END_OF_2026, maxDays: 2, months: 6 }),
  'carry at year-end': (api: Api) => post(api, 'year-end', { ...END_OF_2026, action: 'carry', maxDays: 1, months: 6 }),
  'run the accrual': (api: Api) => post(api, 'accruals/run', {}),
  'book a company day': (api: Api) => bookCompanyDay(api, '2026-11-03'),

  'forbid advances': (api: Api) => put(api, 'leave-types/Annual', { advanceDays: 0 }),
  'raise the cap': (api: Api) => put(api, 'policies/Capped', cappedPolicy(5)),
  'let nobody be away': (api: Api) => put(api, 'teams/Desk', { maxAway: 0 }),
  'lower the limit': (api: Api) => put(api, 'leave-types/FamilyCare', careLimit(2)),
  "change a type's attendance": (api: Api) => put(api, 'leave-types/Absent', { attendance: 'attended' }),
  'add a holiday in the absence': (api: Api) => put(api, 'holidays/KR/2026-04-15', { name: 'Election' }),
  'add a holiday after the absence': (api: Api) => put(api, 'holidays/KR/2026-12-09', { name: 'Election' }),
  'add a holiday in the summer': (api: Api) => put(api, 'holidays/KR/2027-06-16', { name: 'Founding day' }),
  'remove a holiday': (api: Api) => api.call('DELETE', HOLIDAY),
  'remove a holiday in family care': (api: Api) => api.call('DELETE', CARE_HOLIDAY),

  'import leave': (api: Api) =>
    upload(
      api,
      'leave-plans',
      'employeeId,leaveType,startDate,endDate,status,approvalId',
      'Kim,Annual,2027-06-16,2027-06-18,Approved,IMPORTED',
    ),
  'import an absence': (api: Api) =>
    upload(
      api,
      'leave-plans',
      'employeeId,leaveType,startDate,endDate,status,approvalId',
      'Kim,Absent,2026-01-01,2026-02-28,Approved,IMPORTED-ABSENCE',
    ),
  'import permits': (api: Api) =>
    upload(api, 'permits', 'employeeId,permit,year,days', 'Kim,2027,2027,2', 'Lee,2026,2026,6'),
  'import holidays': (api: Api) => upload(api, 'holidays', 'date,name', '2026-08-12,Summer', '2027-03-10,Spring'),

  "approve a leaver's plan": (api: Api) => send(api, 'OF-LEE', 'Approved'),
  "approve a plan in a leaver's name": (api: Api) => send(api, 'WAITING', 'Approved', { approverId: 'Lee' }),
  'erase a leaver': (api: Api) => api.call('DELETE', '/v1/employees/Lee'),
  'erase another leaver': (api: Api) => api.call('DELETE', '/v1/employees/Park'),
};
export type StepName = keyof typeof STEPS;

export const isHolidayRemoval = (name: StepName) => name.startsWith('remove a holiday');

/** Runs a holiday's removal as if its check had passed before the days were spent. A lowered allowance cancels nothing. */
export async function withRoomToSpare<T>(api: Api, removal: () => Promise<T>): Promise<T> {
  const types = await api.list('/v1/leave-types');
  const { advanceDays } = types.find(({ name }) => name === 'Annual');
  const { limits } = types.find(({ name }) => name === 'FamilyCare');
  await put(api, 'leave-types/Annual', { advanceDays: 5 }).expect(200);
  await put(api, 'leave-types/FamilyCare', careLimit(10)).expect(200);
  const answer = await removal();
  await put(api, 'leave-types/Annual', { advanceDays }).expect(200);
  await put(api, 'leave-types/FamilyCare', careLimit(limits[0].days)).expect(200);
  return answer;
}
