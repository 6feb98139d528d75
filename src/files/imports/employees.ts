import { z } from 'zod';
import { isoDate } from '../../base/fields.js';
import { compareText } from '../../base/lists.js';
import { Problem } from '../../base/problem.js';
import { employeeChange } from '../../people/employee-changes.rules.js';
import { addMissingEmployees, lockEmployees, updateEmployees, weekOf } from '../../people/employees.js';
import { workWeekField } from '../../calendar/work-week.rules.js';
import { changeEmployees } from '../../kinds/leave/employee-changes.js';
import { readDate } from '../cells/dates.rules.js';
import { readName, readWord } from '../cells/values.rules.js';
import { readWeek, readWeekHistory } from '../cells/work-week.rules.js';
import { employeeIdColumn, withoutSlips } from './employee-ids.js';
import { chunksByKey, type Importer, type Run } from './importer.js';

const LEAVING_DATE =
  'can mean the last working day or the day after it. Check which it is, and name the column lastWorkingDay (마지막 근무일)';

const readAccrual = readWord({
  'kr-hire-date': ['입사일', '입사일 기준'],
  'kr-fiscal-year': ['회계연도', '회계연도 기준', '회계년도', '회계년도 기준'],
});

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
  columns: {
    employeeId: employeeIdColumn,
    name: {
      labels: ['이름', '성명', '사원명', '직원명', 'employee name', 'full name'],
      read: readName,
      clearable: true,
    },
    team: { labels: ['부서', '부서명', '소속', '팀', 'department'], read: readName, clearable: true },
    region: { labels: ['휴일 지역'], clearable: true },
    hiredOn: { labels: ['입사일', '입사일자', '입사년월일', 'hire date'], read: readDate, clearable: true },
    lastWorkingDay: { labels: ['마지막 근무일', '최종 근무일'], read: readDate, clearable: true },
    workWeek: { labels: ['근무시간표'], read: readWeek, clearable: true },
    workWeekSince: { labels: ['근무시간표 적용일'], read: readDate },
    weekHistory: { read: readWeekHistory },
    accrual: { labels: ['연차 기준', '연차 산정 기준'], read: readAccrual, clearable: true },
    accrualFrom: { labels: ['자동 부여 시작일'], read: readDate, clearable: true },
  },
  needs: [['employeeId']],
  refused: { 퇴직일: LEAVING_DATE, 퇴직일자: LEAVING_DATE, 퇴사일: LEAVING_DATE, 퇴사일자: LEAVING_DATE },
  schema: employeeRow,

  async apply(run, all) {
    const { tx, context, cause, report } = run;
    const lines = report.withoutRepeats(
      await withoutSlips(run, all),
      ({ value }) => value.employeeId,
      'employeeId',
      'Keep one row for each employee',
    );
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
