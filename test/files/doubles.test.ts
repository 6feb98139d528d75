// No import counts a day twice, or gives a taken one back.
import { unique } from '../support/machine.js';
import { useService } from '../support/service.js';
import { download, imported, lines, refused, rowsOf, saying } from './support.js';

const service = useService();
const other = useService();
beforeEach(() => void (service.now = new Date('2027-07-01T00:00:00Z')));
afterEach(async () => expect(await service.get('/v1/audit')).toMatchObject({ ok: true, problems: [] }));

function someone() {
  const id = unique('E');
  const fileOf =
    (header) =>
    (...rows) =>
      lines(`employeeId,${header}`, ...rows.map((row) => `${id},${row}`));
  return {
    id,
    permits: fileOf('validFrom,validTo,days,used,usedThrough,permit'),
    plans: fileOf('startDate,endDate,leaveType,status'),
  };
}
const YEAR = '2027-01-01,2027-12-31';

test('a dry run and the import list each balance that changes', async () => {
  const { id, permits, plans } = someone();
  const file = permits(`${YEAR},18,2.5`, '2028-01-01,2028-12-31,10');
  const balances = [{ employeeId: id, leaveType: 'Annual', before: 0, after: 25.5 }];
  for (const route of ['permits?dryRun=true', 'permits'])
    expect((await imported(service, route, file)).balances).toMatchObject(balances);
  expect((await imported(service, 'permits', file)).balances).toEqual([]);
  const leave = plans('2027-07-05,2027-07-06,연차,Approved', '2027-07-07,2027-07-07,병가,Approved');
  expect((await imported(service, 'leave-plans', leave)).balances).toMatchObject([{ before: 25.5, after: 23.5 }]);
});

test('those balances follow accrual and attendance', async () => {
  const { id, plans } = someone();
  const staff = lines(
    'employeeId,hiredOn,accrual,accrualFrom,lastWorkingDay',
    `${id},2020-01-01,kr-hire-date,2027-01-01,2027-12-30`,
  );
  expect((await imported(service, 'employees', staff)).balances).toMatchObject([{ before: 0, after: 18 }]);
  const away = await imported(service, 'leave-plans?dryRun=true', plans('2026-03-01,2026-10-31,Unpaid,Approved'));
  expect(away.balances).toMatchObject([{ before: 18, after: 5.96 }]);
});

test('corrected dates add no second permit, and the message gives both ways out', async () => {
  const { id, permits } = someone();
  await imported(service, 'permits', permits(`${YEAR},13`));
  expect(await refused(service, 'permits', permits('2027-01-01,2027-11-30,13'))).toEqual([
    [2, 'permit', saying('put Annual-2027 in a column permit')],
  ]);
  expect(await imported(service, 'permits', permits('2027-01-01,2027-11-30,13,,,Annual-2027'))).toMatchObject({
    updated: 1,
    balances: [],
  });
  await imported(service, 'permits', permits('2027-03-01,2027-08-31,1,,,extra'));
  expect(await service.balance(id)).toMatchObject({ available: 14 });
});

test('a second permit may overlap one that the file lists, or that no file made', async () => {
  const { id, permits } = someone();
  await service.permit(id, 'by hand', { days: 1, year: 2027 }).expect(201);
  await imported(service, 'permits', permits(`${YEAR},13`));
  expect(await refused(service, 'permits', permits(`${YEAR},many`, '2027-03-01,2027-08-31,2'))).toEqual([
    [2, 'days', saying('not a number')],
  ]);
  expect(await imported(service, 'permits', permits(`${YEAR},13`, '2027-03-01,2027-08-31,2'))).toMatchObject({
    created: 1,
  });
});

test('a blank or missing used leaves it, and the ledger shows it', async () => {
  const { id, permits } = someone();
  await imported(service, 'permits', permits(`${YEAR},18,2.5`));
  expect(await imported(service, 'permits', permits(`${YEAR},18,`))).toMatchObject({ unchanged: 1 });
  await imported(service, 'permits', lines('employeeId,year,days', `${id},2027,19`));
  expect(await service.balance(id)).toMatchObject({ granted: 16.5, available: 16.5 });
  expect((await service.list(`/v1/employees/${id}/ledger`)).map(({ kind, days }) => `${kind} ${days}`)).toEqual([
    'grant 18',
    'use 2.5',
    'grant 1',
  ]);
  expect(await refused(service, 'permits', permits(`${YEAR},2,`))).toEqual([[2, 'used', saying('2.5 used')]]);
  expect((await imported(service, 'permits', permits(`${YEAR},19,0`))).balances).toMatchObject([{ after: 19 }]);
});

test('used counts the leave up to the day before it was first imported', async () => {
  const { permits, plans } = someone();
  await imported(service, 'permits', permits(`${YEAR},15,4`));
  service.now = new Date('2027-09-01T00:00:00Z');
  expect(await imported(service, 'permits', permits(`${YEAR},15,4`))).toMatchObject({ unchanged: 1 });
  const sound = [
    '2027-07-05,2027-07-05,Annual,Approved',
    '2027-04-05,2027-04-05,Sick,Approved',
    '2027-04-06,2027-04-06,Annual,Cancelled',
  ];
  expect(await refused(service, 'leave-plans', plans('2027-06-30,2027-07-01,Annual,Approved', ...sound))).toEqual([
    [2, 'startDate', saying('up to 2027-06-30')],
  ]);
  expect(await imported(service, 'leave-plans', plans(...sound))).toMatchObject({ created: 3 });
  expect(await imported(service, 'permits', permits(`${YEAR},15,5`))).toMatchObject({ updated: 1 });
});

test('a total is refused over leave that was imported first', async () => {
  const { id, permits, plans } = someone();
  await imported(service, 'permits', permits(`${YEAR},15,0`));
  await imported(service, 'leave-plans', plans('2027-04-05,2027-04-05,Annual,Approved'));
  expect(await refused(service, 'permits', permits(`${YEAR},15,4`))).toEqual([[2, 'used', saying('2027-04-05')]]);
  await imported(service, 'permits', permits(`${YEAR},15,3,2027-04-04`));
  expect(await refused(service, 'permits', permits(`${YEAR},15,,2027-04-05`))).toEqual([
    [2, 'used', saying('2027-04-05')],
  ]);
  expect(await service.balance(id)).toMatchObject({ available: 11 });
});

test('a row whose used was once only taken off its days is dated by that import', async () => {
  const { id, permits, plans } = someone();
  await imported(service, 'permits', permits(`${YEAR},15.5`));
  await imported(service, 'leave-plans', plans('2027-07-05,2027-07-05,Annual,Approved'));
  service.now = new Date('2027-09-01T00:00:00Z');
  expect((await imported(service, 'permits', permits(`${YEAR},18,2.5`))).balances).toEqual([]);
  expect(rowsOf(await download(service, 'permits.csv'))).toContainEqual(
    expect.objectContaining({ employeeId: id, used: '2.5', usedThrough: '2027-06-30' }),
  );
});

test("another installation's export cannot spend the days of a total again", async () => {
  const { id, permits } = someone();
  other.now = service.now;
  await imported(other, 'permits', permits(`${YEAR},15`));
  await other.submit(id, '2027-03-08', '2027-03-10').expect(201);
  await imported(service, 'permits', permits(`${YEAR},15,3`));
  expect(await refused(service, 'leave-plans', await download(other, 'leave-plans.csv'))).toEqual([
    [2, 'startDate', saying('up to 2027-06-30')],
  ]);
  expect(await service.balance(id)).toMatchObject({ available: 12 });

  // Leave that was booked beside a total is no part of it, and moves with it.
  const late = someone();
  await imported(other, 'permits', late.permits(`${YEAR},15,3`));
  await other.submit(late.id, '2027-04-05').expect(201);
  await imported(service, 'permits', late.permits(`${YEAR},15,3`));
  await imported(service, 'leave-plans', await download(other, 'leave-plans.csv?from=2027-04-01&to=2027-04-30'));
  expect(await service.balance(late.id)).toMatchObject({ available: 11 });
});
