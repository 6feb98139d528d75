// A company's holiday and a public one on the same date.
import { useService } from '../support/service.js';
import { download, imported, lines, rowsOf } from './support.js';

const service = useService();
const other = useService();

const holidaysOn = async (api, date) =>
  (await api.list('/v1/holidays?region=KR&year=2027')).filter((each) => each.date === date);

test("a removal takes the company's holiday and leaves the public one, however often it is sent", async () => {
  const date = '2027-05-05';
  const file = lines('date,name', '2027-05-05,(clear)');
  await service.expect(200, 'PUT', `/v1/holidays/KR/${date}`, { name: 'Picnic' });
  for (const updated of [1, 0]) {
    expect(await imported(service, 'holidays', file)).toMatchObject({
      updated,
      warnings: [expect.stringContaining('public holiday stays')],
    });
    expect(await holidaysOn(service, date)).toMatchObject([{ source: 'public' }]);
    await service.expect(200, 'PUT', '/v1/holidays/KR/2027-11-09', { name: 'Another day' });
  }
  expect(rowsOf(await download(service, 'holidays.csv'))).toMatchObject([{ date: '2027-11-09' }]);
  await imported(service, 'holidays', lines('date,name,hidesPublic', `${date},(clear),yes`));
  expect(await holidaysOn(service, date)).toEqual([]);
});

test('a removed public holiday stays removed elsewhere, also under half a company day', async () => {
  await imported(service, 'holidays', lines('date,name', '2027-03-01,(clear)', '2027-10-04,(clear)'));
  await service.expect(200, 'PUT', '/v1/holidays/KR/2027-03-01', { name: 'Early close', part: 'pm' });
  await other.expect(200, 'PUT', '/v1/holidays/KR/2027-10-04', { name: 'Picnic' });
  const file = await download(service, 'holidays.csv');
  await imported(other, 'holidays', file);
  expect(await holidaysOn(other, '2027-03-01')).toMatchObject([{ name: 'Early close', part: 'pm' }]);
  expect(await holidaysOn(other, '2027-10-04')).toEqual([]);
  expect(await imported(other, 'holidays', file)).toMatchObject({ created: 0, updated: 0, warnings: [] });
});
