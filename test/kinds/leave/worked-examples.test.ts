// The manual's tables of charges and statutory grants, row by row.
import { readFileSync } from 'node:fs';
import { expectRefusal, useLeave } from './support.js';

const service = useLeave();

const tables = ['docs/leave-rules.md', 'docs/statutory-leave.md', 'docs/leavers.md']
  .flatMap((page) => readFileSync(page, 'utf8').split('\n\n'))
  .filter((block) => block.startsWith('|'))
  .map((block) => block.trim().split('\n'))
  .map((lines) =>
    lines.map((line) =>
      line
        .split('|')
        .slice(1, -1)
        .map((cell) => cell.trim()),
    ),
  );
const tableWith = (heading: string) => tables.find(([head]) => head.includes(heading));
const rowsUnder = (heading: string) => tableWith(heading).slice(2);
const pairsIn = (cell: string) =>
  cell
    .split(', ')
    .filter(Boolean)
    .map((pair) => pair.split(' '));

test.each(rowsUnder('Charged'))(
  'with %s, leave from %s to %s is charged: %s',
  async (permits, first, last, charged) => {
    const employeeId = await service.hire();
    for (const [, name, days, validFrom, validTo] of permits.matchAll(/(\w+): (\S+) from (\S+) to ([\d-]+)/g))
      await service.permit(employeeId, name, { days: Number(days), validFrom, validTo }).expect(201);
    const submission = service.submit(employeeId, first, last);
    if (charged === 'refused') return expectRefusal(submission, 422, { code: 'insufficient-balance', available: 0 });
    await submission.expect(201);
    expect({ ...(await service.charged(employeeId, first)), ...(await service.charged(employeeId, last)) }).toEqual(
      Object.fromEntries(pairsIn(charged).map(([name, days]) => [name, Number(days)])),
    );
  },
);

test('each anniversary brings its days', async () => {
  const [[, ...anniversaries], , [, ...days]] = tableWith('Anniversary');
  const employeeId = await service.hire({ hiredOn: '2020-03-02', accrual: 'kr-hire-date', accrualFrom: '2020-03-02' });
  service.setToday('2050-01-01');
  await service.runLoop('accrual');
  const granted = await service.granted(employeeId);
  expect(anniversaries.map((n) => granted[`accrued-${2020 + Number(n)}-03-02`])).toEqual(days.map(Number));
});

test.each(rowsUnder('Grant'))(
  'hired %s on %s, %s brings %s, valid to %s',
  async (hiredOn, accrual, due, days, validTo) => {
    const employeeId = await service.hire({ hiredOn, accrual, accrualFrom: hiredOn });
    const permits = await service.list(`/v1/employees/${employeeId}/permits`);
    expect(permits.filter(({ validFrom }) => validFrom === due)).toContainEqual(
      expect.objectContaining({ granted: Number(days), validTo }),
    );
  },
);

test.each(rowsUnder('Last working day'))(
  'employed %s to %s earns %s or %s',
  async (hiredOn, lastWorkingDay, byHire, byYear) => {
    const employeeId = await service.hire({ hiredOn, lastWorkingDay });
    expect(await service.get(`/v1/employees/${employeeId}/entitlement?on=2030-01-01`)).toMatchObject({
      hireDateBasis: Number(byHire),
      fiscalYearBasis: Number(byYear),
    });
  },
);

test.each(rowsUnder('Days granted'))('%s from %s to %s leaves a grant of %s', async (leaveType, first, last, days) => {
  const employeeId = await service.hire({ hiredOn: '2020-01-01', accrual: 'kr-hire-date', accrualFrom: '2027-01-01' });
  await service.approved(employeeId, first, last, { leaveType });
  await service.runLoop('follow-ups');
  expect(await service.granted(employeeId)).toEqual({ 'accrued-2027-01-01': Number(days) });
});
