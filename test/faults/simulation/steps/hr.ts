// What HR does to the calendar, the leave types, the permits and the employees.
import { DAYS_GRANTED, isLeaving, OLD_DAYS, statusOf } from '../model/company.js';
import { someLeave } from './callers.js';
import { EMPLOYEE_IDS, WEEKDAYS, type Simulation } from './simulation.js';

const SHIFTS = ['09:00-12:00', '13:00-18:00'];
const weekOf = (...days: string[]) => Object.fromEntries(days.map((day) => [day, SHIFTS]));
/** Both have five days of eight hours, so a day is worth the same under either. */
const USUAL_WEEK = weekOf('mon', 'tue', 'wed', 'thu', 'fri');
const OTHER_WEEK = weekOf('mon', 'tue', 'wed', 'fri', 'sun');

const upload = (sim: Simulation, table: string, row: object) =>
  sim.call('POST', `/v1/imports/${table}`, Buffer.from(`${Object.keys(row)}\n${Object.values(row)}`));

export async function changeHoliday(sim: Simulation) {
  const date = sim.dice.pick([WEEKDAYS[2], WEEKDAYS[6]]);
  const path = `/v1/holidays/KR/${date}`;
  const answer = await (sim.company.holidays.has(date)
    ? sim.call('DELETE', path)
    : sim.call('PUT', path, { name: 'Free' }));
  const isDone = sim.company.toggleHoliday(date);
  sim.met.add(isDone ? 'a holiday changed' : 'a holiday had to stay');
  expect(answer).toHaveProperty(isDone ? 'recounted' : 'code');
}

export async function changeSchedule(sim: Simulation) {
  const employeeId = sim.dice.pick(EMPLOYEE_IDS);
  const workWeek = sim.company.onOtherSchedule.has(employeeId) ? USUAL_WEEK : OTHER_WEEK;
  const answer = await sim.call('PUT', `/v1/employees/${employeeId}`, { workWeek, workWeekSince: '2027-03-15' });
  const isDone = sim.company.toggleSchedule(employeeId);
  if (isDone) sim.met.add('a schedule changed');
  expect(answer).toMatchObject(isDone ? { employeeId } : { code: 'overlap' });
}

export async function importLeave(sim: Simulation) {
  const request = { ...someLeave(sim), approvalId: sim.newId('IMPORTED-') };
  const { employeeId, leaveType, dates, approvalId } = request;
  const status = sim.dice.pick(['Approved', 'InApproval']);
  const row = { employeeId, leaveType, startDate: dates[0], endDate: dates.at(-1), status, approvalId };
  const answer = await upload(sim, 'leave-plans', row);
  const plan = sim.inbox.submit(request, status);
  if (typeof plan === 'string') return expect(answer).toMatchObject({ errors: [{ problem: { code: plan } }] });

  const { items } = await sim.get(`/v1/leave-plans?approvalId=${approvalId}`);
  expect(items).toMatchObject([{ status: statusOf(plan) }]);
  plan.id = items[0].id;
  sim.approvals.add(approvalId);
  sim.met.add('an import made a plan');
}

export async function importPermit(sim: Simulation) {
  const employeeId = sim.dice.pick(EMPLOYEE_IDS);
  const added = (sim.company.daysAdded.get(employeeId) ?? 0) + 1;
  const answer = await upload(sim, 'permits', { employeeId, permit: 2027, year: 2027, days: DAYS_GRANTED + added });
  expect(answer).not.toHaveProperty('code');
  sim.company.daysAdded.set(employeeId, added);
}

/** With the same cap again, or a higher one. */
export async function carryOver(sim: Simulation) {
  const maxDays = Math.max(1, sim.company.daysCarried + sim.dice.below(2));
  const order = { leaveType: 'Annual', endedFrom: '2026-12-31', endedTo: '2026-12-31', maxDays, months: 6 };
  expect(await sim.call('POST', '/v1/carry-overs', order)).not.toHaveProperty('code');
  sim.company.daysCarried = Math.min(maxDays, OLD_DAYS);
  sim.met.add('days were carried');
}

export async function changeAdvance(sim: Simulation) {
  const advanceDays = sim.dice.below(3);
  expect(await sim.call('PUT', '/v1/leave-types/Annual', { advanceDays })).toMatchObject({ advanceDays });
  sim.company.advanceDays = advanceDays;
}

export async function changeLimit(sim: Simulation) {
  const limits = [{ days: 1 + sim.dice.below(3), per: 'year' }];
  expect(await sim.call('PUT', '/v1/leave-types/FamilyCare', { limits })).toMatchObject({ limits });
  sim.company.careLimit = limits[0].days;
}

export async function changeAttendance(sim: Simulation) {
  const attendance = sim.dice.pick(['attended', 'excluded', 'absent']);
  expect(await sim.call('PUT', '/v1/leave-types/Unpaid', { attendance })).toMatchObject({ attendance });
  sim.company.setAttendance(attendance === 'attended');
}

export async function setAccrual(sim: Simulation) {
  const employeeId = sim.dice.pick(EMPLOYEE_IDS.filter(isLeaving));
  const accrual = { accrual: 'kr-fiscal-year', accrualFrom: '2027-01-01' };
  expect(await sim.call('PUT', `/v1/employees/${employeeId}`, accrual)).toMatchObject(accrual);
  sim.company.accruing.add(employeeId);
}

export async function runAccrual(sim: Simulation) {
  expect(await sim.call('POST', '/v1/accruals/run')).toMatchObject({ created: 0, updated: 0, refused: [] });
}

/** The model never hears of this employee, so whatever is left of their plan or message differs from it. */
export async function eraseALeaver(sim: Simulation) {
  const employeeId = sim.newId('LEAVER-');
  const path = `/v1/employees/${employeeId}`;
  const leave = { employeeId, leaveType: 'Sick', startDate: '2026-06-01', endDate: '2026-06-02' };
  await sim.call('PUT', path, { lastWorkingDay: '2026-06-30' });
  await sim.call('POST', '/v1/leave-plans', { ...leave, approvalId: employeeId });
  await sim.call('POST', '/v1/approval-events', { documentId: employeeId, status: 'Approved' });
  expect((await sim.get(`/v1/leave-plans?employeeId=${employeeId}`)).items).toMatchObject([{ status: 'Approved' }]);

  await sim.call('DELETE', path);
  expect(await sim.call('GET', path)).toMatchObject({ status: 404 });
  sim.met.add('a leaver was erased');
}
