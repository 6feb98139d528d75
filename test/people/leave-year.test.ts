// A leave year that does not start on 1 January.
import { readFirstOfMonth } from '../../src/files/cells/dates.rules.js';
import { download, imported, lines, refused, rowsOf, saying } from '../files/support.js';
import { expectRefusal, useLeave } from '../kinds/leave/support.js';
import { unique } from '../support/machine.js';

const service = useLeave();
afterEach(() => service.expectSoundBooks());

const FISCAL = { hiredOn: '2025-09-01', accrual: 'kr-fiscal-year', accrualFrom: '2025-09-01' };
const TEACHER = { ...FISCAL, leaveYearStart: '03-01' };

async function yearlyGrants(employeeId) {
  const permits = await service.list(`/v1/employees/${employeeId}/permits`);
  return permits
    .filter(({ origin, days }) => origin === 'yearly' && days > 0)
    .map(({ validFrom, validTo, days }) => `${validFrom} ${validTo} ${days}`);
}

test('the fiscal basis counts from it, in grants and in a settlement', async () => {
  service.setToday('2028-03-01');
  const employeeId = await service.hire(TEACHER);
  expect(await yearlyGrants(employeeId)).toEqual([
    '2026-03-01 2027-02-28 7.44',
    '2027-03-01 2028-02-29 15',
    '2028-03-01 2029-02-28 15',
    '2029-03-01 2030-02-28 16',
  ]);
  await service.update(employeeId, { lastWorkingDay: '2027-02-28' }).expect(200);
  expect(await service.get(`/v1/employees/${employeeId}/entitlement`)).toMatchObject({
    fiscalYearBasis: 18.44,
    hireDateBasis: 26,
    topUp: 7.56,
  });
});

test('a change derives the grants again and is logged, unless booked leave depends on them', async () => {
  const employeeId = await service.hire({ ...FISCAL, hiredOn: '2020-01-01', accrualFrom: '2027-01-01' });
  const plan = await service.approved(employeeId, '2027-01-12');
  await expectRefusal(service.update(employeeId, { leaveYearStart: '03-01' }), 409, { code: 'permit-in-use' });
  await service.decide(plan.approvalId, 'Cancel');
  await service.update(employeeId, { leaveYearStart: '03-01' }).expect(200);
  expect(await yearlyGrants(employeeId)).toEqual(['2027-03-01 2028-02-29 18']);
  const edits = await service.list(`/v1/edits?employeeId=${employeeId}`);
  expect(edits.at(-1).fields).toEqual({ leaveYearStart: { from: null, to: '03-01' } });
});

test.each(['03-02', '13-01', '3-1', 3])('%s is refused', async (leaveYearStart) => {
  await expectRefusal(service.update(unique('E'), { leaveYearStart }), 400, { errors: [{ path: 'leaveYearStart' }] });
});

test('a yearly limit runs from it', async () => {
  const employeeId = await service.hire({ leaveYearStart: '03-01' });
  const take = (date) => service.submit(employeeId, date, date, { leaveType: 'FamilyCare' });
  await service.approved(employeeId, '2026-12-07', '2026-12-18', { leaveType: 'FamilyCare' });
  await expectRefusal(take('2027-02-26'), 422, { code: 'type-limit', until: '2027-02-28' });
  await take('2027-03-02').expect(201);
  expect((await service.get(`/v1/employees/${employeeId}/leave-limits?on=2027-01-15`)).items).toContainEqual(
    expect.objectContaining({ leaveType: 'FamilyCare', taken: 10, until: '2027-02-28' }),
  );
});

test("a permit's year is the leave year, in a PUT and in a file", async () => {
  const employeeId = await service.hire({ leaveYearStart: '03-01' });
  await service.permit(employeeId, 'Extra', { days: 2, year: 2026 }).expect(201);
  const file = lines('employeeId,year,days', `${employeeId},2027,15`);
  await imported(service, 'permits', file);
  expect(await imported(service, 'permits', file)).toMatchObject({ unchanged: 1 });
  expect(await service.list(`/v1/employees/${employeeId}/permits`)).toMatchObject([
    { name: 'Annual-2027', validFrom: '2027-03-01', validTo: '2028-02-29' },
    { name: 'Extra', validFrom: '2026-03-01', validTo: '2027-02-28' },
  ]);
});

test('a file cannot bring in a leave year that the accrual grants', async () => {
  // The anniversary of 2028-01-10 lies in the leave year 2027.
  const terms = { hiredOn: '2020-01-10', accrual: 'kr-hire-date', accrualFrom: '2028-01-01', leaveYearStart: '09-01' };
  const file = lines('employeeId,year,days', `${await service.hire(terms)},2027,15`);
  expect(await refused(service, 'permits', file)).toEqual([[2, 'days', saying('2028-01-10')]]);
});

test('an earlier employment keeps its own, also through a file', async () => {
  const employeeId = await service.hire({ ...TEACHER, lastWorkingDay: '2026-02-27' });
  await service.expect(200, 'POST', `/v1/employees/${employeeId}/rehire`, { hiredOn: '2026-10-01' });
  await service.update(employeeId, { leaveYearStart: '04-01' }).expect(200);
  const earlier = await service.get(`/v1/employees/${employeeId}/entitlement?on=2026-02-27`);
  expect(earlier).toMatchObject({ fiscalYearBasis: 5 });

  const row = rowsOf(await download(service, 'employees.csv')).find((each) => each.employeeId === employeeId);
  const copy = unique('E');
  const header = 'employeeId,hiredOn,회계연도 시작일,earlierEmployments';
  await imported(
    service,
    'employees',
    lines(header, [copy, row.hiredOn, row.leaveYearStart, row.earlierEmployments].join()),
  );
  expect(await service.get(`/v1/employees/${copy}`)).toMatchObject({
    leaveYearStart: '04-01',
    earlierEmployments: [{ leaveYearStart: '03-01' }],
  });
});

test.each(['03-01', '3/1', '3', '3월', '03월 01일', 'March', '1-Mar', 'Mar-01', '2026-03-01', '2026. 3. 1.'])(
  'a cell with %s means 1 March',
  (cell) => expect(readFirstOfMonth(cell, {})).toBe('03-01'),
);
