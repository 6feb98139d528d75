// Worked figures: a policy, an employee, and their balance on some dates.
import { OFFICE_DAY, THREE_DAY_WEEK, weekOf } from '../../kinds/leave/support.js';
import { giving, JANUARY, usePolicies, yearly } from './support.js';

const service = usePolicies();

const byStartedMonths = (days, roundUpTo) => yearly(days, { joining: 'started-months', roundUpTo });
const FORTNIGHTLY = { every: { weeks: 2 }, anchor: '2026-01-05', grantAt: 'end', validMonths: null };
const FOUR_HOURS = { ...FORTNIGHTLY, steps: [{ afterMonths: 0, hours: 4 }] };
const SIX_HOUR_DAYS = { workWeek: weekOf(['09:00-15:00']) };

// prettier-ignore
test.each([
  ['a day a month', yearly(1, { every: { months: 1 }, joining: 'days' }), '2023-03-15', {}, { '2023-03-14': 0, '2023-03-15': 0.5484, '2023-05-16': 2.5484 }],
  ['11 started months', byStartedMonths(30, 1), '2022-02-16', {}, { '2022-12-31': 28, '2023-01-01': 58 }],
  ['6 started months', byStartedMonths(30, 1), '2022-07-14', {}, { '2022-12-31': 15 }],
  ['1 started month', byStartedMonths(30, 1), '2022-12-31', {}, { '2022-12-31': 3 }],
  ['5 full months', yearly(30, { joining: 'full-months' }), '2027-07-15', {}, { '2027-12-31': 12.5 }],
  ['6 full months', yearly(30, { joining: 'full-months' }), '2027-07-01', {}, { '2027-12-31': 15 }],
  ['half days', byStartedMonths(28, 0.5), '2019-06-01', {}, { '2019-12-31': 16.5 }],
  ["a leaver's days", yearly(28, { leaving: 'days' }), '2019-01-01', { lastWorkingDay: '2019-06-01' }, { '2019-12-31': 11.6603 }],
  ["a leaver's full months", yearly(24, { leaving: 'full-months' }), '2019-01-01', { lastWorkingDay: '2019-06-29' }, { '2019-12-31': 10 }],
  ["a leaver's whole year", yearly(24), '2019-01-01', { lastWorkingDay: '2019-01-02' }, { '2020-12-31': 24 }],
  ['a year cut at both ends', yearly(24, { joining: 'started-months', leaving: 'full-months' }), '2019-03-20', { lastWorkingDay: '2019-06-10' }, { '2019-12-31': 6 }],
  ['the end of a fortnight', FOUR_HOURS, '2026-01-05', {}, { '2026-01-18': 0, '2026-01-19': 0.5, '2026-02-02': 1 }],
  ['hours in a shorter day', FOUR_HOURS, '2026-01-05', SIX_HOUR_DAYS, { '2026-01-19': 0.6667 }],
  ['a fortnight that a leaver cuts', FOUR_HOURS, '2026-01-05', { lastWorkingDay: '2026-01-31' }, { '2026-12-31': 0.5 }],
  ['a fortnight that a leaver completes', FOUR_HOURS, '2026-01-05', { lastWorkingDay: '2026-02-01' }, { '2026-01-31': 0.5, '2026-02-01': 1 }],
  ['two grants on the last day', { ...FOUR_HOURS, leaving: 'days' }, '2026-01-05', { lastWorkingDay: '2026-01-19' }, { '2026-01-18': 0, '2026-01-19': 0.5357 }],
  ['a waiting time', yearly(12, { joining: 'full-months', steps: [{ afterMonths: 3, days: 12 }] }), '2026-02-01', {}, { '2026-04-30': 0, '2026-05-01': 8 }],
  ['a step within a period', yearly(0, { steps: [...giving(10), { afterMonths: 12, days: 20 }] }), '2025-03-01', {}, { '2026-12-31': 20, '2027-01-01': 40 }],
  ['an anchor on the 31st', { every: { months: 1 }, anchor: '2030-01-31', steps: giving(1) }, '2026-01-31', {}, { '2026-02-28': 1, '2026-03-01': 2, '2026-03-31': 3 }],
])('%s', async (_, policy, hiredOn, fields, closings) => {
  const member = await service.member(hiredOn, policy, fields);
  expect(await service.closings(member, Object.keys(closings))).toEqual(closings);
});

const RISING = [10, 11, 12, 14, 16, 18, 20].map((days, year) => ({ afterMonths: 6 + 12 * year, days }));
const ONCE = [
  { afterMonths: 36, days: 5, once: true },
  { afterMonths: 60, days: 10, once: true },
];

// prettier-ignore
test.each([
  ['by working days, to 31 March', yearly(30, { byWorkingDays: true, validMonths: 15 }), '2026-01-01', { workWeek: THREE_DAY_WEEK },
    ['2026-01-01 2027-03-31 18', '2027-01-01 2028-03-31 18']],
  ['six working days', yearly(20, { byWorkingDays: true }), '2027-01-01', { workWeek: weekOf(OFFICE_DAY, 'mon tue wed thu fri sat') },
    ['2027-01-01 2027-12-31 24']],
  ['once, for long service', { steps: ONCE }, '2020-04-01', {}, ['2023-04-01 2024-03-31 5', '2025-04-01 2026-03-31 10']],
  ['for the summer', { anchor: '2020-07-01', validMonths: 2, steps: giving(3) }, '2026-10-05', {}, ['2027-07-01 2027-08-31 3']],
  ['rising, for two years', { steps: RISING, validMonths: 24 }, '2020-04-01', {}, [
    '2020-10-01 2022-09-30 10', '2021-10-01 2023-09-30 11', '2022-10-01 2024-09-30 12', '2023-10-01 2025-09-30 14',
    '2024-10-01 2026-09-30 16', '2025-10-01 2027-09-30 18', '2026-10-01 2028-09-30 20', '2027-10-01 2029-09-30 20',
  ]],
  ['from 29 February, with no day on which two meet under the cap', { steps: giving(10, { cap: 10 }) }, '2020-02-29', { lastWorkingDay: '2024-12-31' }, [
    '2020-02-29 2021-02-28 10', '2021-03-01 2022-02-28 10', '2022-03-01 2023-02-28 10', '2023-03-01 2024-02-28 10',
    '2024-02-29 2025-02-28 10',
  ]],
  ['for ever', { anchor: JANUARY, validMonths: null, steps: giving(3) }, '2027-06-01', {}, ['2027-06-01 2999-12-31 3']],
])('grants %s, as their preview says', async (_, policy, hiredOn, fields, grants) => {
  const member = await service.member(hiredOn, policy, fields);
  expect(await service.grants(member)).toEqual(grants);
  if ('workWeek' in fields) return;
  const asked = { policy: { ...policy, leaveType: 'Annual' }, hiredOn, ...fields, through: '2027-12-01' };
  const { items } = await service.expect(200, 'POST', '/v1/policy-previews', asked);
  expect(items.map(({ validFrom, validTo, days }) => `${validFrom} ${validTo} ${days}`)).toEqual(grants);
});

test('a grant explains its size', async () => {
  const policy = yearly(28, { joining: 'started-months', leaving: 'days', byWorkingDays: true, roundUpTo: 0.5 });
  const fields = { workWeek: THREE_DAY_WEEK, lastWorkingDay: '2026-12-21' };
  const member = await service.member('2026-06-15', { ...policy, steps: giving(28, { cap: 8 }) }, fields);
  expect(await service.permitsOf(member)).toMatchObject([
    {
      name: `policy-${member.name}-2026-06-15`,
      policy: member.name,
      days: 8,
      basis: {
        earnedFrom: '2026-06-15',
        earnedTo: '2026-12-21',
        step: { afterMonths: 0, days: 28 },
        joining: { by: 'started-months', counted: 7, of: 12 },
        leaving: { by: 'days', counted: 355, of: 365 },
        workingDays: 3,
        roundUpTo: 0.5,
        days: 9.5,
        cap: { days: 8, held: 0 },
      },
    },
  ]);
});

test('a cap stops the accrual until leave is taken', async () => {
  const member = await service.member('2026-01-05', { ...FORTNIGHTLY, steps: [{ afterMonths: 0, hours: 4, cap: 2 }] });
  const expectClosings = async (closings) => {
    await service.derive();
    expect(await service.closings(member, Object.keys(closings))).toEqual(closings);
  };
  await expectClosings({ '2026-03-01': 1.5, '2026-03-02': 2, '2026-06-01': 2 });
  const plan = await service.approved(member.employeeId, '2026-04-07', '2026-04-08', { leaveType: member.leaveType });
  await expectClosings({ '2026-04-12': 0, '2026-04-13': 0.5, '2026-05-25': 2, '2026-12-01': 2 });
  await service.cancel(plan);
  await expectClosings({ '2026-04-13': 2, '2026-06-01': 2 });
});

test('the audit derives them all again, and agrees', () => service.settle());
