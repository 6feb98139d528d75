import { addDays, datesIn } from '../../../src/base/dates.js';
import { COVERS, endsWithFirstWindowOpen, firstWindow, secondWindow } from '../../../src/year/notices/windows.rules.js';

test.each([
  ['ordinary', '2027-12-31', '2027-07-01', '2027-07-10', '2027-10-31'],
  ['first-monthly', '2027-12-31', '2027-10-01', '2027-10-10', '2027-11-30'],
  ['last-monthly', '2027-12-31', '2027-12-01', '2027-12-05', '2027-12-21'],
  ['ordinary', '2028-04-10', '2027-10-11', '2027-10-20', '2028-02-10'],
  ['ordinary', '2027-08-30', '2027-03-01', '2027-03-10', '2027-06-30'],
] as const)('%s leave valid to %s: first notice %s to %s, dates set by %s', (covers, validTo, from, until, setBy) => {
  expect(firstWindow({ covers, validTo })).toMatchObject({ from, until });
  expect(secondWindow({ covers, validTo }, { issuedOn: from, signedOn: null })).toMatchObject({
    from: addDays(from, 11),
    until: setBy,
  });
});

const everyDay = datesIn({ startDate: '2027-03-01', endDate: '2028-03-01' });

test('the search by dates misses no open window', () => {
  for (const validTo of everyDay.filter((date) => /-(01|2[89]|3.)$/.test(date)))
    for (const covers of COVERS) {
      const { from, until } = firstWindow({ covers, validTo });
      for (const on of [from, until]) expect(endsWithFirstWindowOpen(on)).toContain(validTo);
    }
});
