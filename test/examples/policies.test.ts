// Each example is stored as it is, and gives the figures that its README states.
import { readdirSync, readFileSync } from 'node:fs';
import { THREE_DAY_WEEK, useLeave } from '../kinds/leave/support.js';

const service = useLeave();
const FOLDER = 'examples/policies';

/** An employee, and their first grants as [due, valid to, days]. */
const CASES = {
  monthly: [{ hiredOn: '2023-03-15' }, ['2023-03-15', '2023-12-31', 0.5484], ['2023-04-01', '2023-12-31', 1]],
  'started-months': [{ hiredOn: '2022-02-16' }, ['2022-02-16', '2022-12-31', 28]],
  'full-months': [{ hiredOn: '2027-07-15' }, ['2027-07-15', '2027-12-31', 12.5]],
  'half-days': [{ hiredOn: '2019-06-01' }, ['2019-06-01', '2019-12-31', 16.5]],
  'leavers-share': [
    { hiredOn: '2018-01-01', lastWorkingDay: '2019-06-01' },
    ['2018-01-01', '2018-12-31', 28],
    ['2019-01-01', '2019-12-31', 11.6603],
  ],
  'working-days': [{ hiredOn: '2026-01-01', workWeek: THREE_DAY_WEEK }, ['2026-01-01', '2027-03-31', 18]],
  fortnightly: [{ hiredOn: '2027-01-04' }, ['2027-01-18', '2999-12-31', 0.5], ['2027-02-01', '2999-12-31', 0.5]],
  'long-service': [{ hiredOn: '2020-04-01' }, ['2023-04-01', '2024-03-31', 5], ['2025-04-01', '2026-03-31', 10]],
  summer: [{ hiredOn: '2026-10-05' }, ['2027-07-01', '2027-08-31', 3]],
  rising: [{ hiredOn: '2020-04-01' }, ['2020-10-01', '2022-09-30', 10], ['2021-10-01', '2023-09-30', 11]],
};

const examples = readdirSync(FOLDER).flatMap((file) => /^(.+)\.json$/.exec(file)?.[1] ?? []);

test.each(examples)('%s', async (name) => {
  const [employee, ...grants] = CASES[name];
  await service.expect(201, 'PUT', `/v1/policies/${name}`, readFileSync(`${FOLDER}/${name}.json`, 'utf8'));
  const employeeId = await service.hire(employee);
  const joined = await service.call('PUT', `/v1/employees/${employeeId}/policies/${name}`, { from: employee.hiredOn });
  expect(joined.ok).toBe(true);

  const permits = await service.list(`/v1/employees/${employeeId}/permits`);
  const made = permits.map(({ validFrom, validTo, granted }) => [validFrom, validTo, granted]).sort();
  expect(made.slice(0, grants.length)).toEqual(grants);
});
