import { plainText } from '../cells/cell.rules.js';
import { readDate } from '../cells/dates.rules.js';
import { readEmployments, readSchedules } from '../cells/histories.rules.js';
import { readHours, readName, readNames, readWord, readYesOrNo } from '../cells/values.rules.js';
import { readWeek } from '../cells/work-week.rules.js';
import { employeeIdColumn } from './employee-ids.js';
import type { Column } from './importer.js';

const readAccrual = readWord({
  'kr-hire-date': ['입사일', '입사일 기준'],
  'kr-fiscal-year': ['회계연도', '회계연도 기준', '회계년도', '회계년도 기준'],
});

export const EMPLOYEE_COLUMNS = {
  employeeId: employeeIdColumn,
  name: {
    labels: ['이름', '성명', '사원명', '직원명', 'employee name', 'full name'],
    otherwise: ['성함', '한글 성명', 'staff name', 'emp name', 'display name'],
    read: readName,
    clearable: true,
  },
  team: {
    labels: ['부서', '부서명', '소속', '팀', 'department'],
    otherwise: ['현소속', '현부서', '소속 부서', '소속팀', '팀명', 'dept', 'dept name', 'department name', 'team name'],
    read: readName,
    clearable: true,
  },
  region: { labels: ['휴일 지역'], read: plainText, clearable: true },
  hiredOn: {
    labels: ['입사일', '입사일자', '입사년월일', 'hire date'],
    otherwise: [
      ...['입사연월일', '채용일', '채용일자', '임용일', 'date of hire', 'date hired', 'hired date', 'hiring date'],
      ...['joining date', 'join date', 'date of joining', 'date joined', 'joined on', 'DOJ', 'employment start date'],
    ],
    read: readDate,
    clearable: true,
  },
  lastWorkingDay: {
    labels: ['마지막 근무일', '최종 근무일'],
    otherwise: ['last working date', 'last day worked', 'last day of work'],
    read: readDate,
    clearable: true,
  },
  workWeek: { labels: ['근무시간표'], read: readWeek, clearable: true },
  fullTimeHours: { labels: ['통상 근로시간(주)'], read: readHours, isNumber: true, clearable: true },
  reducedHours: { labels: ['법정 근로시간 단축'], read: readYesOrNo, clearable: true },
  workWeekSince: { labels: ['근무시간표 적용일'], read: readDate },
  schedules: { labels: ['근무 조건 이력'], read: readSchedules },
  accrual: { labels: ['연차 기준', '연차 산정 기준'], read: readAccrual, clearable: true },
  accrualFrom: { labels: ['자동 부여 시작일'], read: readDate, clearable: true },
  earlierEmployments: { labels: ['이전 재직 이력'], read: readEmployments },
  aliases: { labels: ['다른 ID', '별칭'], read: readNames(/[,;\n]/), clearable: true },
  // A team's name may hold a comma.
  leads: { labels: ['관리 부서'], read: readNames(/[;\n]/), clearable: true },
} satisfies Record<string, Column>;
