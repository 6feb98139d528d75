import { employeeInput, type EmployeeInput } from '../../calendar/employees.js';
import { changeEmployees } from '../../kinds/leave/employee-changes.js';
import { readDate } from '../cells/dates.rules.js';
import { readWord } from '../cells/values.rules.js';
import { readWeek } from '../cells/work-week.rules.js';
import { employeeIdColumn, withoutSlips } from './employee-ids.js';
import { chunksByKey, type Importer } from './importer.js';

const LEAVING_DATE =
  'can mean the last working day or the day after it. Check which it is, and name the column lastWorkingDay (마지막 근무일)';

const readAccrual = readWord({
  'kr-hire-date': ['입사일', '입사일 기준'],
  'kr-fiscal-year': ['회계연도', '회계연도 기준', '회계년도', '회계년도 기준'],
});

export const employeeImporter: Importer<EmployeeInput> = {
  maxRows: 100_000,
  columns: {
    employeeId: employeeIdColumn,
    name: { labels: ['이름', '성명', '사원명', '직원명', 'employee name', 'full name'], clearable: true },
    team: { labels: ['부서', '부서명', '소속', '팀', 'department'], clearable: true },
    region: { labels: ['휴일 지역'], clearable: true },
    hiredOn: { labels: ['입사일', '입사일자', '입사년월일', 'hire date'], read: readDate, clearable: true },
    lastWorkingDay: { labels: ['마지막 근무일', '최종 근무일'], read: readDate, clearable: true },
    workWeek: { labels: ['근무시간표'], read: readWeek, clearable: true },
    accrual: { labels: ['연차 기준', '연차 산정 기준'], read: readAccrual, clearable: true },
    accrualFrom: { labels: ['자동 부여 시작일'], read: readDate, clearable: true },
  },
  needs: [['employeeId']],
  refused: { 퇴직일: LEAVING_DATE, 퇴직일자: LEAVING_DATE, 퇴사일: LEAVING_DATE, 퇴사일자: LEAVING_DATE },
  schema: employeeInput,

  async apply(run, all) {
    const { tx, context, cause, report } = run;
    const lines = report.withoutRepeats(
      await withoutSlips(run, all),
      ({ value }) => value.employeeId,
      'employeeId',
      'Keep one row for each employee',
    );
    for (const chunk of chunksByKey(lines, ({ employeeId }) => employeeId)) {
      const results = await changeEmployees(
        tx,
        context,
        chunk.map(({ value }) => value),
        cause,
      );
      chunk.forEach(({ row }, index) => report.record(row, results[index]));
    }
  },
};
