// The import of employees: its columns, what a row asks for, and how the rows are applied.
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { keepingAccepted } from '../../base/database/partial.js';
import { isoDate } from '../../base/fields.js';
import { compareText, indexBy } from '../../base/lists.js';
import { Problem } from '../../base/problem.js';
import { isPartTime, samePattern } from '../../calendar/schedule.rules.js';
import { changeEmployees, type ChangedEmployee } from '../../operations/employee-changes.js';
import { earlierEmployment, employeeChange, type EmployeeChange } from '../../people/employee-changes.rules.js';
import { accrues, type Employee } from '../../people/employees.js';
import { withMembership } from '../../people/memberships.rules.js';
import { termFields, type TermsChange } from '../../people/schedule-changes.rules.js';
import { lock } from '../../plans/locks.js';
import { plainText } from '../cells/cell.rules.js';
import { readDate, readFirstOfMonth } from '../cells/dates.rules.js';
import { readMemberships } from '../cells/memberships.rules.js';
import { readEmployments, readReducedHours, readRota, readSchedules, readWeek } from '../cells/schedules.rules.js';
import { readHours, readName, readNames, readWord, readYesOrNo, withPlainSpaces } from '../cells/values.rules.js';
import { phrases } from '../reading/header.rules.js';
import { BadRow } from '../refusals.rules.js';
import { employeeIdColumn, withoutErased, withoutSlips } from './common-columns.js';
import { chunksByKey, employeeIdsIn, listEmployee, type Column, type Importer, type Line } from './importer.js';

const readAccrual = readWord({
  'kr-hire-date': ['입사일', '입사일 기준'],
  'kr-fiscal-year': ['회계연도', '회계연도 기준', '회계년도', '회계년도 기준'],
});

const readLanguage = readWord({
  ko: ['한국어', '한글', '국문', 'korean', 'kor', 'kr', 'ko-KR'],
  en: ['영어', '영문', 'english', 'eng', 'en-US', 'en-GB'],
});

const MAIL_IN_KOREAN = ['이메일', '이메일 주소', '메일', '메일 주소', 'email', 'email 주소'];

/** In the export's order. */
export const EMPLOYEE_COLUMNS = {
  employeeId: employeeIdColumn,
  name: {
    labels: ['이름', '성명', '사원명', '직원명', 'employee name', 'full name'],
    otherwise: [
      '성함',
      '한글 성명',
      'staff name',
      'emp name',
      'display name',
      '사원 이름',
      '직원 이름',
      '구성원 이름',
      'worker name',
      'legal name',
    ],
    read: readName,
    clearable: true,
  },
  team: {
    labels: ['부서', '부서명', '소속', '팀', 'department'],
    otherwise: [
      '현소속',
      '현부서',
      '소속 부서',
      '소속팀',
      '팀명',
      'dept',
      'dept name',
      'department name',
      'team name',
      '소속 부서명',
      '근무 부서',
      '소속 조직',
      '조직',
      '조직명',
      'org unit',
      'organization unit',
      'home department',
    ],
    read: readName,
    clearable: true,
  },
  region: { labels: ['휴일 지역'], read: plainText, clearable: true },
  hiredOn: {
    labels: ['입사일', '입사일자', '입사년월일', 'hire date'],
    otherwise: [
      ...['입사연월일', '채용일', '채용일자', '임용일', 'date of hire', 'date hired', 'hired date', 'hiring date'],
      ...['joining date', 'join date', 'date of joining', 'date joined', 'joined on', 'DOJ', 'employment start date'],
      ...['입사 날짜', '임용일자', 'date of employment', 'employment date', 'commencement date'],
    ],
    read: readDate,
    clearable: true,
  },
  lastWorkingDay: {
    labels: ['마지막 근무일', '최종 근무일'],
    otherwise: [
      'last working date',
      'last day worked',
      'last day of work',
      '마지막 근무일자',
      '최종 근무일자',
      '최종 근로일',
      'LWD',
    ],
    read: readDate,
    clearable: true,
  },
  // It can mean the last working day or the day after, so it is read only to refuse a row that relies on it.
  leavingDate: {
    labels: ['퇴사일'],
    otherwise: phrases(['퇴직', '퇴사'], ['일', '일자', '년월일', '연월일']),
    importOnly: true,
  },
  workWeek: { labels: ['근무시간표'], read: readWeek, clearable: true },
  workWeekSince: { labels: ['근무시간표 적용일'], read: readDate, importOnly: true },
  accrual: { labels: ['연차 기준', '연차 산정 기준'], read: readAccrual, clearable: true },
  accrualFrom: { labels: ['자동 부여 시작일'], read: readDate, clearable: true },
  schedules: { labels: ['근무 조건 이력'], read: readSchedules },
  fullTimeHours: { labels: ['통상 근로시간(주)'], read: readHours, isNumber: true, clearable: true },
  reducedHours: { labels: ['법정 근로시간 단축'], read: readReducedHours, clearable: true },
  earlierEmployments: { labels: ['이전 재직 이력'], read: readEmployments },
  aliases: { labels: ['다른 ID', '별칭'], read: readNames(/[,;\n]/), clearable: true },
  // A team's name may hold a comma.
  leads: { labels: ['관리 부서'], read: readNames(/[;\n]/), clearable: true },
  leaveYearStart: {
    labels: ['회계연도 시작일'],
    otherwise: ['fiscal year start', ...phrases(['회계연도', '회계년도', '휴가연도'], ['시작', '시작일', '시작월'])],
    read: readFirstOfMonth,
    clearable: true,
  },
  rota: { labels: ['교대 근무 주기'], read: readRota, clearable: true },
  worksHolidays: { labels: ['공휴일 근무'], read: readYesOrNo, clearable: true },
  policies: { labels: ['부여 정책', 'grant policies'], read: readMemberships, clearable: true },
  // A column of private addresses is not read, since an address decides who signs in as whom.
  email: {
    labels: ['회사 이메일', 'work email', 'company email', 'business email'],
    otherwise: [
      ...phrases(['회사', '사내', '업무', '업무용'], MAIL_IN_KOREAN),
      ...phrases(
        ['work', 'company', 'business', 'corporate', 'office', 'employee', 'primary'],
        ['email', 'email address'],
      ),
      ...['이메일(회사)', 'email (work)', 'primary work email', ...MAIL_IN_KOREAN],
      ...['전자우편', '전자우편 주소', '전자메일', 'email address', 'email id', 'mail', 'mail address'],
    ],
    clearable: true,
  },
  language: {
    labels: ['메일 언어'],
    otherwise: ['알림 언어', '선호 언어', '기본 언어', '사용 언어', '언어', 'preferred language', 'mail language'],
    read: readLanguage,
    clearable: true,
  },
} satisfies Record<string, Column>;

const MAX_ENTRIES = 200;

const employeeRow = employeeChange.extend({
  leavingDate: z.string().optional(),
  schedules: z
    .array(z.object({ from: isoDate.nullable(), isShown: z.boolean(), ...termFields }))
    .max(MAX_ENTRIES)
    .optional(),
  earlierEmployments: z
    .array(earlierEmployment.extend({ lastWorkingDay: isoDate }))
    .max(MAX_ENTRIES)
    .optional(),
});
type EmployeeRow = z.output<typeof employeeRow>;

const TERMS = Object.keys(termFields) as (keyof TermsChange)[];

const byDate = <Entry extends { from: string | null }>(entries: Entry[]) =>
  entries.toSorted((a, b) => compareText(a.from ?? '', b.from ?? ''));

/** Each schedule and policy in the row is set, and the stored others stay. */
function changeOf(row: EmployeeRow, stored: Employee | undefined): EmployeeChange {
  const { schedules, leavingDate, ...change } = row;
  if (leavingDate && change.lastWorkingDay === undefined) throw new BadRow('leavingDate', { code: 'leaving-date' });
  for (const field of ['name', 'team'] as const)
    if (stored?.[field] && withPlainSpaces(stored[field]) === change[field]) change[field] = stored[field];
  change.policies &&= change.policies.reduce(withMembership, stored?.policies ?? []);
  if (!schedules) return change;
  // A term as it was exported is no change, even if another schedule has begun since.
  const shown = schedules.find(({ isShown }) => isShown);
  const asExported = TERMS.filter((term) => !change.workWeekSince && isDeepStrictEqual(change[term], shown?.[term]));
  const first = stored?.schedules ?? [{ from: null }];
  return {
    ...change,
    ...Object.fromEntries(asExported.map((term) => [term, undefined])),
    schedules: byDate([...indexBy([...first, ...schedules], ({ from }) => from).values()]),
  };
}

/** Someone new has no balance unless they accrue, which the defaults for new hires may decide. */
function accruingNewcomer(result: ChangedEmployee | Problem | undefined): string[] {
  if (!result || result instanceof Problem || result.outcome !== 'created') return [];
  return accrues(result.employee) ? [result.employee.employeeId] : [];
}

/** As happens when a rota is written into an exported row, beside the 40 hours of the week before. */
function givesPartTimeRota({ rota }: EmployeeChange, result: ChangedEmployee | Problem | undefined): boolean {
  if (!rota || !result || result instanceof Problem || result.outcome === 'unchanged') return false;
  return result.employee.schedules.some((each) => samePattern(each, { workWeek: null, rota }) && isPartTime(each));
}

export const employeeImporter: Importer<EmployeeRow> = {
  maxRows: 100_000,
  columns: EMPLOYEE_COLUMNS,
  needs: [['employeeId']],
  refused: [{ labels: ['weekHistory', '근무시간표 이력'], fault: { code: 'week-history' } }],
  key: ['employeeId'],
  schema: employeeRow,

  async apply(run, all, flawed) {
    const { tx, context, cause, report } = run;
    const keyOf = ({ employeeId = '' }: Partial<EmployeeRow>) => employeeId;
    const sound = await withoutSlips(run, all, flawed);
    const lines = report.withoutRepeats(sound, flawed, { keyOf, field: 'employeeId', of: 'employee' });
    const partTimeRotas: Line<EmployeeChange>[] = [];
    for (const chunk of chunksByKey(lines, keyOf)) {
      const { employees: stored } = await lock(tx, { employees: employeeIdsIn(chunk) });
      const changes = report.passing(await withoutErased(run, chunk, stored), ({ row, value }) => ({
        row,
        value: changeOf(value, stored.get(value.employeeId)),
      }));
      await run.balances.watch(employeeIdsIn(changes).filter((id) => stored.has(id)));
      const change = (some: Line<EmployeeChange>[]) =>
        changeEmployees(
          tx,
          context,
          some.map(({ value }) => value),
          cause,
        );
      const results = await (run.partial ? keepingAccepted(tx, changes, change) : change(changes));
      changes.forEach(({ row, value }, index) => {
        report.record(row, results[index]);
        listEmployee(report, row, stored.get(value.employeeId), results[index]);
      });
      run.balances.watchAdded(results.flatMap(accruingNewcomer));
      partTimeRotas.push(...changes.filter(({ value }, index) => givesPartTimeRota(value, results[index])));
    }
    report.warnOf(partTimeRotas, 'part-time-rota');
  },
};
