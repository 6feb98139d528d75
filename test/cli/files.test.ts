import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { useService } from '../support/service.js';
import { useCli } from './run.js';

const service = useService();
const cli = useCli(service);
const file = (name: string) => path.join(cli.folder, name);

test('import lists bad rows, stores nothing on a dry run, and names the columns that it did not read', async () => {
  await cli.fails('import employees missing.csv', /Cannot read missing.csv/);
  writeFileSync(file('bad.csv'), '사번,입사일\nE1,2024-03-04\nE2,someday\n');
  expect(await cli.fails('import employees bad.csv', /invalid-file/)).toMatch(/^ROW +COLUMN +PROBLEM\n +3 +입사일 /);

  writeFileSync(file('employees.csv'), '사번,이름,취미\nE1,직원 1,등산\n');
  expect(await cli.output('import employees employees.csv --dry-run')).toMatch(/nothing stored: 1 created.*\n.*취미/);
  expect(await service.list('/v1/employees')).toEqual([]);
  await cli.output('import employees employees.csv');
  expect(await service.list('/v1/employees')).toMatchObject([{ name: '직원 1' }]);
});

test('export never replaces a file unasked, and leaves none when it fails', async () => {
  await cli.fails('export employees', /employees.csv exists/);
  expect(readFileSync(file('employees.csv'), 'utf8')).toContain('취미');
  await cli.fails('export balances --on someday', /invalid-request/);
  expect(existsSync(file('balances.csv'))).toBe(false);
  expect(await cli.output('export employees -')).toContain('E1,직원 1');
});

test('an exported workbook is private, and imports again unchanged', async () => {
  await cli.output('export employees staff.xlsx');
  expect(statSync(file('staff.xlsx')).mode & 0o077).toBe(0);
  expect(JSON.parse(await cli.output('import employees staff.xlsx --json'))).toMatchObject({
    updated: 0,
    unchanged: 1,
  });
});

test('a partial import says which rows it left out, and fails', async () => {
  const out = await cli.fails('import employees bad.csv --partial', /1 of the rows cannot be imported/);
  expect(out).toMatch(
    /^ROW +COLUMN +PROBLEM\n +3 +입사일 .*\nImported in part: 0 created, 1 updated, 0 unchanged, 1 left out/,
  );
  expect(await service.list('/v1/employees')).toMatchObject([{ hiredOn: '2024-03-04' }]);
});

test('a dry run lists the fields that it would replace', async () => {
  writeFileSync(file('moved.csv'), '사번,입사일\nE1,2024-04-01\n');
  expect(await cli.output('import employees moved.csv --dry-run')).toMatch(
    /^ROW +RECORD +FIELD +FROM +TO\n +2 +E1 +hiredOn +2024-03-04 +2024-04-01\n/,
  );
});

test('an import lists the balances that change, and exports take their filters', async () => {
  writeFileSync(file('permits.csv'), '사번,일수,사용일수\nE1,15,2\n');
  expect(await cli.output('import permits permits.csv --year 2027')).toMatch(
    /^EMPLOYEE +TYPE +BEFORE +AFTER\nE1 +Annual +0 +13\n/,
  );
  writeFileSync(file('holidays.csv'), 'date,name\n2090-01-01,New Year\n');
  expect(await cli.output('import holidays holidays.csv --complete-year 2090')).toContain('KR 2090 becomes covered');
  await service.submit('E1', '2027-03-08').expect(201);
  expect(await cli.output('export leave-plans - --status Approved')).not.toContain('E1');
  expect(await cli.output('export absences - --from 2027-03-01 --to 2027-03-31 --headers ko')).toContain(
    '사번,휴가종류',
  );
  const register = 'export register - --from 2027-01-01 --to 2027-12-31 --leave-type Annual';
  expect(await cli.output(register)).toContain('E1,직원 1');
  expect(await cli.output(`${register} --team Legal`)).not.toContain('E1');
  expect(await cli.output('export payouts - --from 2027-01-01 --to 2027-12-31')).toContain('employeeId');
  const edits = await cli.output('export edits - --employee-id E1 --record permit');
  expect(edits).toContain('Annual-2027');
  expect(edits).not.toContain('hiredOn');
});
