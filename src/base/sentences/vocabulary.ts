// What people call the words that the API sends.

/** Of plans, and of messages about them. */
export const STATUSES = {
  Planned: ['Planned', '상신 전'],
  Drafting: ['Drafting', '상신 중'],
  InApproval: ['In approval', '결재 중'],
  Approved: ['Approved', '승인'],
  Rejected: ['Rejected', '반려'],
  Cancelled: ['Cancelled', '취소'],
  DraftFailed: ['Draft failed', '상신 실패'],
  Cancel: ['Cancel', '취소'],
  InProgress: ['In progress', '진행 중'],
  Draft: ['Draft', '임시 저장'],
  Submitted: ['Submitted', '상신'],
  Pending: ['Pending', '대기'],
  OnHold: ['On hold', '보류'],
} as const;

export const OUTCOMES = {
  conflict: ['Conflict', '충돌'],
  invalid: ['Invalid', '해석 불가'],
  parked: ['Parked', '신청 대기'],
  applied: ['Applied', '반영'],
  duplicate: ['Duplicate', '중복'],
  ignored: ['Ignored', '변경 없음'],
  dismissed: ['Dismissed', '제외'],
} as const;

export const KINDS = {
  'leave-plan': ['Leave', '휴가'],
  'trip-plan': ['Business trip', '출장'],
  'overtime-plan': ['Overtime', '연장근로'],
  'cancel-request': ['Cancel request', '취소 신청'],
} as const;

/** How overtime is made up for. */
export const COMPENSATIONS = { pay: ['Pay', '수당'], leave: ['Compensatory leave', '보상휴가'] } as const;

/** For the built-in types whose labels do not name them in both languages. */
export const LEAVE_TYPES = {
  Annual: ['Annual', '연차'],
  Compensatory: ['Compensatory', '보상휴가'],
  Sick: ['Sick', '병가'],
  Unpaid: ['Unpaid', '무급휴가'],
  WorkInjury: ['Work injury', '업무상 재해'],
  FamilyCare: ['Family care', '가족돌봄휴가'],
  SpouseMiscarriage: ['Spouse’s miscarriage', '배우자 유산·사산휴가'],
  CivicDuty: ['Civic duty', '공가'],
  Confidential: ['Confidential', '비공개'],
} as const;

export const TABLES = {
  employees: ['Employees', '직원 명단'],
  permits: ['Permits', '휴가 부여 내역'],
  balances: ['Balances', '잔여 휴가'],
  'leave-plans': ['Leave plans', '휴가 신청 내역'],
  absences: ['Absences for payroll', '급여용 휴가 집계'],
  register: ['Leave register', '연차관리대장'],
  edits: ['Edit log', '변경 이력'],
  holidays: ['Holidays', '휴일'],
  shifts: ['Roster', '근무표'],
} as const;

/** Words that a file may have in place of the API's. */
export const KOREAN_CHOICES: Record<string, string> = {
  'kr-hire-date': '입사일',
  'kr-fiscal-year': '회계연도',
  ko: '한국어',
  en: '영어',
  am: '오전',
  pm: '오후',
  Planned: '예정',
  InApproval: STATUSES.InApproval[1],
  Approved: STATUSES.Approved[1],
  Rejected: STATUSES.Rejected[1],
  Cancelled: STATUSES.Cancelled[1],
};
