// Words that several pages share, and the names of things. A phrase that one page uses stands in that page's file.
import { partsOfDefaultName } from '../../base/leave-defaults.js';
import { ATTENTION, type AttentionName } from '../../base/sentences/attention.js';
import { FORMATS } from '../../base/sentences/formats.js';
import { COMPENSATIONS, KINDS, OUTCOMES, STATUSES, TABLES } from '../../base/sentences/vocabulary.js';
import type { LeaveType, Message, PlanKind, PlanStatus, Role } from '../api/types.js';
import { store } from '../store.js';
import { formatDate } from './format.js';
import { glossary, language, say, translator } from './language.js';

/** Where the API has a field for it, the key is that field's name. */
const WORDS = {
  employee: ['Employee', '직원'],
  employeeId: ['Employee ID', '사번'],
  name: ['Name', '이름'],
  team: ['Team', '부서'],
  allTeams: ['All teams', '전체 부서'],
  region: ['Region', '지역'],
  hiredOn: ['Hired on', '입사일'],
  lastWorkingDay: ['Last working day', '마지막 근무일'],
  accrual: ['Statutory leave', '연차 자동 부여'],
  leaveType: ['Leave type', '휴가 종류'],
  date: ['Date', '날짜'],
  accrualFrom: ['Grant from', '자동 부여 시작일'],
  leaveYearStart: ['Leave year starts on', '회계연도 시작일'],
  startDate: ['First day', '시작일'],
  endDate: ['Last day', '종료일'],
  startTime: ['From', '시작 시각'],
  endTime: ['Until', '종료 시각'],
  validFrom: ['Valid from', '사용 시작일'],
  validTo: ['Valid to', '사용 기한'],
  eventDate: ['Date of the event', '사유 발생일'],
  destination: ['Destination', '출장지'],
  breakMinutes: ['Break, in minutes', '휴게 시간(분)'],
  compensation: ['Compensation', '보상 방식'],
  part: ['Length', '사용 단위'],
  hours: ['Hours', '시간'],
  year: ['Year', '연도'],
  from: ['From', '시작일'],
  to: ['To', '종료일'],
  through: ['Through', '마감일'],
  email: ['E-mail', '이메일'],
  language: ['Mail language', '메일 언어'],
  aliases: ['Aliases', '별칭'],
  leads: ['Leads', '관리 부서'],
  workWeek: ['Work week', '근무 요일·시간'],
  rota: ['Rota', '교대 근무'],
  worksHolidays: ['Works on holidays', '공휴일 근무'],
  pregnancyHours: ['Pregnancy hours', '임신기 근로시간 단축'],
  shifts: ['Single dates', '날짜별 근무'],
  off: ['Off', '휴무'],
  asScheduled: ['As scheduled', '근무 일정대로'],
  month: ['Month', '월'],
  codes: ['Shift codes', '근무 코드'],
  workWeekSince: ['In force from', '적용 시작일'],
  fullTimeHours: ['Full-time hours a week', '통상 근로자의 주 소정근로시간'],
  labels: ['Labels', '표시 이름'],
  completeYear: ['Complete year', '전체를 담은 연도'],
  reducedHours: ['Reduced hours', '근로시간 단축'],
  schedules: ['Schedules', '근무 일정'],
  leaveDays: ['Days', '일수'],
  leaveHours: ['Hours', '시간'],
  skipDates: ['Days left out', '제외한 날짜'],
  endedFrom: ['Ending from', '사용 기한 시작'],
  endedTo: ['Ending until', '사용 기한 끝'],
  maxDays: ['At most, in days', '1인당 최대 일수'],
  months: ['Valid for, in months', '사용 기간(개월)'],
  limits: ['Limits', '사용 한도'],
  advanceDays: ['Days in advance', '당겨 쓸 수 있는 일수'],
  companyRules: ['Rules', '사용 규정'],
  regions: ['Regions', '대상 지역'],
  noticeDays: ['Days of notice', '신청 시기(일)'],
  retired: ['Retired', '사용 중지'],
  bringBack: ['Bring back', '다시 사용'],
  maxAway: ['Most people away on one date', '하루 최대 휴가 인원'],
  blackouts: ['Blackouts', '휴가 제한 기간'],
  employer: ['Employer', '회사 이름'],
  role: ['Role', '역할'],
  dates: ['Dates', '날짜'],
  period: ['Period', '기간'],
  days: ['Days', '일수'],
  kind: ['Kind', '구분'],
  status: ['Status', '상태'],
  reason: ['Reason', '사유'],
  approvalId: ['Approval ID', '결재번호'],
  granted: ['Granted', '부여'],
  used: ['Used', '사용'],
  reserved: ['Reserved', '승인 대기'],
  available: ['Available', '잔여'],
  actions: ['Actions', '작업'],
  optional: ['optional', '선택'],
  asOf: ['As of', '기준일'],
  preview: ['Preview', '미리 보기'],
  none: ['None', '없음'],
  print: ['Print', '인쇄'],
  downloadCsv: ['Download as CSV', 'CSV로 내려받기'],
  downloadExcel: ['Download for Excel', '엑셀로 내려받기'],
  edit: ['Edit', '수정'],
  remove: ['Remove', '삭제'],
  save: ['Save', '저장'],
  saved: ['Saved.', '저장했습니다.'],
  close: ['Close', '닫기'],
  loading: ['Loading…', '불러오는 중…'],
  refresh: ['Refresh', '새로 고침'],
  tryAgain: ['Try again', '다시 시도'],
  retryNow: ['Retry now', '지금 재시도'],
  attempts: ['Attempts: {count} · next at {at}', '{count}회 시도 · 다음 시도 {at}'],
  skip: ['Skip', '건너뛰기'],
  skipped: ['Skipped.', '건너뛰었습니다.'],
  showMore: ['Show more', '더 보기'],
  approve: ['Approve', '승인'],
  reject: ['Reject', '반려'],
  notices: ['Leave notices', '연차 사용 촉진'],
  companyDay: ['Company day off', '휴가 일괄 등록'],
  payroll: ['Payroll', '급여용 휴가 집계'],
  yearEnd: ['Year-end', '연말 정리'],
  settlement: ['Leaver’s settlement', '퇴직 연차 정산'],
  register: ['Leave register', '연차관리대장'],
  edits: ['Edit log', '변경 이력'],
  overdrafts: ['Overdrafts', '초과 사용'],
  keptGrants: ['Grants under the old rules', '이전 기준 연차'],
  keys: ['API keys', 'API 키'],
  feeds: ['Calendar feeds', '캘린더 구독'],
  notifications: ['Webhooks and mail', '웹훅·메일'],
  addWebhook: ['Add a webhook', '웹훅 추가'],
  url: ['URL', 'URL'],
  format: ['Receiver', '받는 곳'],
  types: ['Events', '이벤트'],
  chatLanguage: ['Chat language', '채팅 언어'],
  sendTest: ['Send a test', '테스트 전송'],
  policies: ['Grant policies', '부여 정책'],
  members: ['Members', '대상자'],
  newHires: ['Defaults for new hires', '신규 입사자 기본 설정'],
  noAccrual: ['Not granted automatically', '사용 안 함'],
  every: ['Period', '부여 주기'],
  anchor: ['A period begins on', '기준일'],
  grantAt: ['Granted', '부여 시점'],
  steps: ['Steps', '근속 단계'],
  afterMonths: ['After months of service', '근속 개월 수'],
  cap: ['Cap, in days', '보유 한도(일)'],
  joining: ['A new hire’s first period counts', '입사 후 첫 주기'],
  leaving: ['A leaver’s last period counts', '퇴직 전 마지막 주기'],
  byWorkingDays: ['In proportion to the working days a week', '주 근무일수에 비례'],
  roundUpTo: ['Round up to, in days', '올림 단위(일)'],
  neverLapses: ['Grants never lapse', '사용 기한 없음'],
  validMonths: ['Valid for, in months', '사용 기간(개월)'],
  since: ['For grants due from', '변경 적용일'],
  leaveTypes: ['Leave types', '휴가 종류'],
  typesAndRules: ['Types and rules', '휴가 종류·규정'],
  openPlan: ['Open the plan', '신청 보기'],
  attention: ['Needs attention', '확인 필요'],
  employees: ['Employees', '직원'],
  addEmployee: ['Add employee', '직원 등록'],
  plans: ['Plans', '신청 내역'],
  calendar: ['Calendar', '부서 달력'],
  holidays: ['Holidays', '휴일'],
  files: ['Import and export', '가져오기·내보내기'],
  newRequest: ['New request', '새 신청'],
  myLeave: ['My leave', '내 휴가'],
  gettingStarted: ['Getting started', '시작하기'],
} as const;

export const word = translator(WORDS);
export type Word = keyof typeof WORDS;

const isWord = (text: string): text is Word => Object.hasOwn(WORDS, text);

/** The label of the field at a path such as `workWeek.mon.0`, if it has one. */
export const fieldName = (path: string) =>
  path
    .split('.')
    .filter(isWord)
    .map((field) => word(field))[0];

export const languageName = glossary({ ko: ['Korean', '한국어'], en: ['English', '영어'] });

export const statusName = glossary<PlanStatus>(STATUSES);
export const outcomeName = glossary<Message['outcome']>(OUTCOMES);
export const kindName = glossary<PlanKind>(KINDS);
export const attentionName = glossary<AttentionName>(ATTENTION);
export const tableName = glossary(TABLES);
export const compensationName = glossary(COMPENSATIONS);

/** The shell keeps them up to date. */
export const leaveTypes = store<LeaveType[]>([]);

export const leaveTypeOf = (name: string) => leaveTypes.value.find((type) => type.name === name);

export const leaveTypeName = (name: string) => FORMATS[language.value].leaveType(name, leaveTypeOf(name)?.labels);

export const accrualName = glossary({
  'kr-hire-date': ['By hire date (Korea)', '입사일 기준'],
  'kr-fiscal-year': ['By fiscal year (Korea)', '회계연도 기준'],
});

export const roleName = glossary<Role>({
  admin: ['Administrator', '관리자'],
  hr: ['HR', '인사 담당'],
  'approval-source': ['Approval system', '결재 시스템'],
  service: ['Service', '연동 서비스'],
  reader: ['Read only', '조회 전용'],
  employee: ['Employee', '직원'],
});

export const nameWithId = ({ employeeId, name }: { employeeId: string; name?: string | null }) =>
  name ? `${name} (${employeeId})` : employeeId;

type LabelledPermit = Record<'name' | 'origin' | 'validFrom', string> & { policy?: string | null };

function importedLabel(name: string, date: string): string | undefined {
  const parts = partsOfDefaultName(name);
  if (!parts || !leaveTypeOf(parts.leaveType)) return undefined;
  const type = leaveTypeName(parts.leaveType);
  return parts.isWholeYear
    ? say(['{type} for {year}', '{year}년 {type}'], { type, year: parts.year })
    : say(['{type} from {date}', '{date} 부여 {type}'], { type, date });
}

/** A permit that Leavebook made or named is called by what it is, and any other by its name. */
export function permitLabel({ name, origin, validFrom, policy }: LabelledPermit): string {
  const date = formatDate(validFrom);
  switch (origin) {
    case 'yearly':
      return say(['Annual grant of {date}', '{date} 발생 연차'], { date });
    case 'monthly':
    case 'last-monthly':
      return say(['Monthly day of {date}', '{date} 발생 월 단위 연차'], { date });
    case 'policy':
      return say(['{policy} grant of {date}', '{date} 발생 {policy}'], {
        date,
        policy: policy ?? say(['Policy', '정책 휴가']),
      });
    case 'carry-over':
      return say(['Carried over on {date}', '{date} 이월'], { date });
    case 'overtime':
      return say(['Overtime of {date}', '{date} 연장근로 보상'], { date });
    case 'settlement':
      return say(['Top-up on leaving', '퇴직 정산 추가분']);
    default:
      return importedLabel(name, date) ?? name;
  }
}

const knownCaller = glossary({
  'admin key': ['admin key', '관리자 키'],
  erased: ['an erased person', '삭제된 사용자'],
});

/** Without the id that tells two keys of one name apart, or how the person signed in. */
export const callerName = (name: string) => knownCaller(name.replace(/ \((?:key [\da-f-]{36}|token|signed in)\)$/, ''));
