import { z } from 'zod';
import { isoDate } from '../../base/fields.js';
import { compareText } from '../../base/lists.js';
import { Problem } from '../../base/problem.js';
import { employeeChange } from '../../people/employee-changes.rules.js';
import { addMissingEmployees, lockEmployees, updateEmployees, weekOf } from '../../people/employees.js';
import { workWeekField } from '../../calendar/work-week.rules.js';
import { changeEmployees } from '../../kinds/leave/employee-changes.js';
import { EMPLOYEE_COLUMNS } from './employee-columns.js';
import { withoutSlips } from './employee-ids.js';
import { chunksByKey, type Importer, type Run } from './importer.js';

const employeeRow = employeeChange.extend({
  weekHistory: z.array(z.object({ from: isoDate, week: workWeekField })).optional(),
});
type EmployeeRow = z.output<typeof employeeRow>;

/**
 * Statutory leave that fell due under an earlier week must come out the same in another installation. A history that
 * is stored already stands. Gives the ids of those who were new.
 */
async function restoreWeekHistories({ tx, context }: Run, rows: EmployeeRow[]): Promise<Set<string>> {
  const given = rows.filter(({ weekHistory, workWeekSince, accrual }) => (weekHistory ? accrual : workWeekSince));
  if (given.length === 0) return new Set();
  const employeeIds = given.map(({ employeeId }) => employeeId);
  const added = await addMissingEmployees(tx, employeeIds, context.region);
  const stored = await lockEmployees(tx, employeeIds);
  const restored = given.flatMap(({ employeeId, weekHistory, workWeek, hiredOn }) => {
    const employee = stored.get(employeeId);
    if (!employee || employee.weekHistory) return [];
    if (weekHistory) return { ...employee, weekHistory: weekHistory.toSorted((a, b) => compareText(a.from, b.from)) };
    // A dated week with none before it has held from the start. Saying so now leaves nothing for a repeat to change.
    const [from, week] = [hiredOn ?? employee.hiredOn, weekOf(workWeek === undefined ? employee : { workWeek })];
    return from ? { ...employee, weekHistory: [{ from, week }] } : [];
  });
  await updateEmployees(tx, restored);
  return added;
}

export const employeeImporter: Importer<EmployeeRow> = {
  maxRows: 100_000,
  columns: EMPLOYEE_COLUMNS,
  needs: [['employeeId']],
  refused: { labels: ['퇴직일', '퇴직일자', '퇴사일', '퇴사일자'], fault: { code: 'leaving-date' } },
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
      const rows = chunk.map(({ value }) => value);
      const added = await restoreWeekHistories(run, rows);
      const results = await changeEmployees(
        tx,
        context,
        rows.map(({ weekHistory, ...change }) => change),
        cause,
      );
      chunk.forEach(({ row, value }, index) => {
        const result = results[index];
        report.record(row, added.has(value.employeeId) && !(result instanceof Problem) ? 'created' : result);
      });
    }
  },
};
