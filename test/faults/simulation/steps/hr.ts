// What HR does to the calendar, the leave types, the policy, the teams, the permits and the employees.
import { DAY_OFF, DAYS_GRANTED, isLeaving, OLD_DAYS, statusOf, TEAMS } from '../model/company.js';
import { someLeave } from './callers.js';
import { EMPLOYEE_IDS, WEEKDAYS, type Simulation } from './simulation.js';

const SHIFTS = ['09:00-12:00', '13:00-18:00'];
const weekOf = (...days: string[]) => Object.fromEntries(days.map((day) => [day, SHIFTS]));
/** Both have five days of eight hours, so a day is worth the same under either. */
const USUAL_WEEK = weekOf('mon', 'tue', 'wed', 'thu', 'fri');
const OTHER_WEEK = weekOf('mon', 'tue', 'wed', 'fri', 'sun');
/** The other week and the usual one in turn. */
const ROTA = { start: '2027-03-15', days: [...'xxx-x-xxxxxx--'].map((day) => (day === 'x' ? SHIFTS : [])) };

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
  const terms = sim.company.onOtherSchedule.has(employeeId)
    ? { workWeek: USUAL_WEEK }
    : sim.dice.pick([{ workWeek: OTHER_WEEK }, { rota: ROTA }]);
  const answer = await sim.call('PUT', `/v1/employees/${employeeId}`, { ...terms, workWeekSince: '2027-03-15' });
  const isDone = sim.company.toggleSchedule(employeeId);
  if (isDone) sim.met.add('rota' in terms ? 'a rota began' : 'a schedule changed');
  expect(answer).toMatchObject(isDone ? { employeeId } : { code: 'overlap' });
}

/** Mostly under someone's leave. */
export async function setSingleDate(sim: Simulation) {
  const { dice, company } = sim;
  const date = dice.pick([WEEKDAYS[3], DAY_OFF]);
  const plan = dice.pick(company.plans.filter(({ dates }) => dates.includes(date)));
  const employeeId = plan?.employeeId ?? dice.pick(EMPLOYEE_IDS);
  const shifts = dice.pick([[], [], SHIFTS, null]);
  const answer = await sim.call('PUT', `/v1/employees/${employeeId}/shifts`, { [date]: shifts });
  const held = company.held(company.liveOf(employeeId));
  const isDone = company.setSingleDate(employeeId, date, shifts ? shifts.length > 0 : undefined);
  if (company.held(company.liveOf(employeeId)) !== held) sim.met.add('a single date recounted leave');
  expect(answer.code).toBe(isDone ? undefined : 'overlap');
}

export async function changeMaxAway(sim: Simulation) {
  const team = sim.dice.pick(TEAMS);
  const maxAway = sim.dice.pick([1, 1, 2, null]);
  expect(await sim.call('PUT', `/v1/teams/${team}`, { maxAway })).toMatchObject({ maxAway });
  sim.company.maxAway.set(team, maxAway);
}

export const policyWith = (step: object) => ({
  leaveType: 'Annual',
  anchor: '2027-01-01',
  steps: [{ afterMonths: 0, ...step }],
});

/** It reaches the grant that is due, and may overdraw. */
export async function changePolicy(sim: Simulation) {
  const step = { days: 1 + sim.dice.below(2), cap: 3 + sim.dice.below(4) };
  const answer = await sim.call('PUT', '/v1/policies/Bonus', { ...policyWith(step), since: '2027-01-01' });
  expect(answer).not.toHaveProperty('code');
  sim.company.policy = step;
}

export function changeMembers(sim: Simulation) {
  const { dice, company } = sim;
  const spentUp = [...company.members].filter((id) => company.held(company.liveOf(id)) >= company.allowed(id));
  const employeeId = (dice.percent(70) && dice.pick(spentUp)) || dice.pick(EMPLOYEE_IDS);
  return joinOrLeave(sim, employeeId);
}

export async function joinOrLeave(sim: Simulation, employeeId: string) {
  const { company } = sim;
  const path = `/v1/employees/${employeeId}/policies/Bonus`;
  const answer = await (company.members.has(employeeId)
    ? sim.call('DELETE', path)
    : sim.call('PUT', path, { from: '2027-01-01', to: '2027-12-31' }));
  const isDone = company.toggleMember(employeeId);
  sim.met.add(isDone ? `a member ${company.members.has(employeeId) ? 'joined' : 'left'}` : 'a member had to stay');
  // A DELETE whose first answer was lost finds nothing the second time.
  expect(isDone ? [undefined, 'not-found'] : ['permit-in-use']).toContain(answer.code);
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
