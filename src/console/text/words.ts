// Words that several pages share. A phrase that one page uses stands in that page's file.
import { glossary, translator, type Phrases } from './language.js';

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
  openPlan: ['Open the plan', '신청 보기'],
  requestLeave: ['Request leave', '휴가 신청'],
  attention: ['Needs attention', '확인 필요'],
  employees: ['Employees', '직원'],
  plans: ['Plans', '신청 내역'],
  calendar: ['Calendar', '부서 달력'],
  holidays: ['Holidays', '휴일'],
  files: ['Import and export', '가져오기·내보내기'],
  myLeave: ['My leave', '내 휴가'],
} satisfies Phrases;

export const word = translator(WORDS);
export const fieldName = glossary(WORDS);

export const statusName = glossary({
  Planned: ['Planned', '상신 전'],
  Drafting: ['Drafting', '상신 중'],
  InApproval: ['In approval', '결재 중'],
  Approved: ['Approved', '승인'],
  Rejected: ['Rejected', '반려'],
  Cancelled: ['Cancelled', '취소'],
  Cancel: ['Cancel', '취소'],
  DraftFailed: ['Draft failed', '상신 실패'],
});

export const outcomeName = glossary({
  conflict: ['Conflict', '충돌'],
  invalid: ['Invalid', '해석 불가'],
  parked: ['Parked', '신청 대기'],
  applied: ['Applied', '반영'],
  duplicate: ['Duplicate', '중복'],
  ignored: ['Ignored', '변경 없음'],
  dismissed: ['Dismissed', '제외'],
});

export const kindName = glossary({
  'leave-plan': ['Leave', '휴가'],
  'trip-plan': ['Business trip', '출장'],
  'overtime-plan': ['Overtime', '연장근로'],
});

export const leaveTypeName = glossary({
  Annual: ['Annual', '연차'],
  Compensatory: ['Compensatory', '보상휴가'],
  Sick: ['Sick', '병가'],
  Unpaid: ['Unpaid', '무급휴가'],
});

export const accrualName = glossary({
  'kr-hire-date': ['By hire date (Korea)', '입사일 기준'],
  'kr-fiscal-year': ['By fiscal year (Korea)', '회계연도 기준'],
});

export const roleName = glossary({
  admin: ['Administrator', '관리자'],
  service: ['Service', '연동 서비스'],
  reader: ['Read only', '조회 전용'],
  employee: ['Employee', '직원'],
});
