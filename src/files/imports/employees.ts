import type { FieldError } from '../../base/problem.js';
import { changeEmployees } from '../../operations/employee-changes.js';
import { lock } from '../../plans/locks.js';
import { EMPLOYEE_COLUMNS } from './employee-columns.js';
import { withoutSlips } from './employee-ids.js';
import { changeOf, employeeRow, type EmployeeRow } from './employee-rows.rules.js';
import { chunksByKey, type Importer } from './importer.js';

/** Ignoring the column would count past leave by the present week. */
const WEEK_HISTORY: FieldError = {
  code: 'malformed',
  path: 'weekHistory',
  message:
    'is no longer read. Export the employees again, which gives the column schedules, or remove it and give workWeek with workWeekSince',
};

export const employeeImporter: Importer<EmployeeRow> = {
  maxRows: 100_000,
  columns: EMPLOYEE_COLUMNS,
  needs: [['employeeId']],
  refused: [
    { labels: ['퇴직일', '퇴직일자', '퇴사일', '퇴사일자'], fault: { code: 'leaving-date' } },
    { labels: ['weekHistory', '근무시간표 이력'], fault: { code: 'invalid-field', issue: WEEK_HISTORY } },
  ],
  key: ['employeeId'],
  schema: employeeRow,

  async apply(run, all, flawed) {
    const { tx, context, cause, report } = run;
    const lines = report.withoutRepeats(await withoutSlips(run, all), flawed, {
      keyOf: ({ employeeId }) => employeeId,
      field: 'employeeId',
      of: 'employee',
    });
    for (const chunk of chunksByKey(lines, ({ employeeId }) => employeeId)) {
      const employeeIds = chunk.map(({ value }) => value.employeeId);
      const { employees: stored } = await lock(tx, { employees: employeeIds });
      // Someone new has no balance unless they accrue.
      const holders = chunk.filter(({ value }) => stored.has(value.employeeId) || value.accrual);
      await run.balances.watch(holders.map(({ value }) => value.employeeId));
      const changes = chunk.map(({ value }) => changeOf(value, stored.get(value.employeeId)));
      const results = await changeEmployees(tx, context, changes, cause);
      chunk.forEach(({ row }, index) => report.record(row, results[index]));
    }
  },
};
