// Words that several pages share. A phrase that one page uses stands in that page's file.
import type { LeaveType, Message, PlanKind, PlanStatus, Role } from '../api/types.js';
import { store } from '../store.js';
import { glossary, language, translator, type Phrases } from './language.js';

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
  aliases: ['Aliases', '별칭'],
  leads: ['Leads', '관리 부서'],
  workWeek: ['Work week', '근무 요일·시간'],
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
  maxDays: ['At most, in days', '최대 일수'],
  months: ['Valid for, in months', '사용 기간(개월)'],
  limits: ['Limits', '사용 한도'],
  advanceDays: ['Days in advance', '당겨 쓸 수 있는 일수'],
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
  save: ['Save', '저장'],
  saved: ['Saved.', '저장했습니다.'],
  close: ['Close', '닫기'],
  loading: ['Loading…', '불러오는 중…'],
  tryAgain: ['Try again', '다시 시도'],
  showMore: ['Show more', '더 보기'],
  approve: ['Approve', '승인'],
  reject: ['Reject', '반려'],
  cancel: ['Cancel the plan', '바로 취소'],
  askToCancel: ['Ask to cancel', '취소 신청'],
  notices: ['Leave notices', '연차 사용 촉진'],
  companyDay: ['Company day off', '휴가 일괄 등록'],
  payroll: ['Payroll extract', '급여용 휴가 집계'],
  yearEnd: ['Year-end', '연말 정리'],
  settlement: ['Leaver’s settlement', '퇴직 연차 정산'],
  keys: ['API keys', 'API 키'],
  feeds: ['Calendar feeds', '캘린더 구독'],
  leaveTypes: ['Leave types', '휴가 종류'],
  openPlan: ['Open the plan', '신청 보기'],
  requestLeave: ['Request leave', '휴가 신청'],
  attention: ['Needs attention', '확인 필요'],
  employees: ['Employees', '직원'],
  plans: ['Plans', '신청 내역'],
  calendar: ['Calendar', '부서 달력'],
  holidays: ['Holidays', '휴일'],
  files: ['Import and export', '가져오기·내보내기'],
  newRequest: ['New request', '새 신청'],
  myLeave: ['My leave', '내 휴가'],
} satisfies Phrases;

export const word = translator(WORDS);
export type Word = keyof typeof WORDS;

const isWord = (text: string): text is Word => Object.hasOwn(WORDS, text);

/** The label of the field at a path such as `workWeek.mon.0`, if it has one. */
export const fieldName = (path: string) =>
  path
    .split('.')
    .filter(isWord)
    .map((field) => word(field))[0];

export const statusName = glossary<PlanStatus | 'Cancel'>({
  Planned: ['Planned', '상신 전'],
  Drafting: ['Drafting', '상신 중'],
  InApproval: ['In approval', '결재 중'],
  Approved: ['Approved', '승인'],
  Rejected: ['Rejected', '반려'],
  Cancelled: ['Cancelled', '취소'],
  Cancel: ['Cancel', '취소'],
  DraftFailed: ['Draft failed', '상신 실패'],
});

const passingStateName = glossary({
  InProgress: ['In progress', '진행 중'],
  Draft: ['Draft', '임시 저장'],
  Submitted: ['Submitted', '상신'],
  Pending: ['Pending', '대기'],
  OnHold: ['On hold', '보류'],
});

/** A message may name any state, which then shows as it came. */
export const messageStatusName = (status: string) => statusName(passingStateName(status));

export const compensationName = glossary({ pay: ['Pay', '수당'], leave: ['Compensatory leave', '보상휴가'] });

export const outcomeName = glossary<Message['outcome']>({
  conflict: ['Conflict', '충돌'],
  invalid: ['Invalid', '해석 불가'],
  parked: ['Parked', '신청 대기'],
  applied: ['Applied', '반영'],
  duplicate: ['Duplicate', '중복'],
  ignored: ['Ignored', '변경 없음'],
  dismissed: ['Dismissed', '제외'],
});

export const kindName = glossary<PlanKind>({
  'leave-plan': ['Leave', '휴가'],
  'trip-plan': ['Business trip', '출장'],
  'overtime-plan': ['Overtime', '연장근로'],
  'cancel-request': ['Cancel request', '취소 신청'],
});

const builtInTypeName = glossary({
  Annual: ['Annual', '연차'],
  Compensatory: ['Compensatory', '보상휴가'],
  Sick: ['Sick', '병가'],
  Unpaid: ['Unpaid', '무급휴가'],
  WorkInjury: ['Work injury', '업무상 재해'],
  FamilyCare: ['Family care', '가족돌봄휴가'],
  Confidential: ['Confidential', '비공개'],
});

/** The shell keeps them up to date. */
export const leaveTypes = store<LeaveType[]>([]);

const isKorean = (text: string) => /\p{Script=Hangul}/u.test(text);

/** The first of a leave type's name and labels that is in the reader's language. */
export function leaveTypeName(name: string): string {
  const labels = leaveTypes.value.find((type) => type.name === name)?.labels ?? [];
  const fitting = [name, ...labels].find((text) => isKorean(text) === (language.value === 'ko'));
  return builtInTypeName(fitting ?? name);
}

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
