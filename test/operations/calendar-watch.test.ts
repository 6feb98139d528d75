import { useService } from '../support/service.js';

const service = useService({ REGION: 'none', TIME_ZONE: 'Asia/Seoul' });

async function watchAt(instant: string) {
  service.now = new Date(instant);
  service.logs.length = 0;
  await service.runLoop('calendar-watch');
  const warnings = service.logs.filter(({ regions }) => regions).map(({ year, regions }) => `${regions} ${year}`);
  const metrics = await service.app.metrics.scrape();
  return { warnings, covered: /^leavebook_next_year_covered\{region="US"\} (\d)$/m.exec(metrics)?.[1] };
}

test('a year without holidays is announced from the New Year before it, until it is imported or nobody needs it', async () => {
  await service.expect(201, 'PUT', '/v1/employees/E1', { region: 'US' });
  expect(await watchAt('2074-12-31T23:59:00+09:00')).toEqual({ warnings: [], covered: '1' });
  expect(await watchAt('2075-01-01T00:00:00+09:00')).toEqual({ warnings: ['US 2076'], covered: '0' });

  await service.app.database.sql.run`INSERT INTO imported_years VALUES ('US', 2077)`;
  expect(await watchAt('2076-06-01T00:00:00Z')).toEqual({ warnings: ['US 2076'], covered: '0' });
  await service.app.database.sql.run`INSERT INTO imported_years VALUES ('US', 2076)`;
  expect(await watchAt('2076-06-01T00:00:00Z')).toEqual({ warnings: [], covered: '1' });

  expect(await watchAt('2077-06-01T00:00:00Z')).toEqual({ warnings: ['US 2078'], covered: '0' });
  await service.expect(200, 'PUT', '/v1/employees/E1', { lastWorkingDay: '2077-05-31' });
  expect(await watchAt('2077-06-01T00:00:00Z')).toEqual({ warnings: [], covered: '1' });
});
