// Words that several pages share. A phrase that one page uses stands in that page's file.
import type { LeaveType, Message, PlanKind, PlanStatus, Role } from '../api/types.js';
import { store } from '../store.js';
import { glossary, language, translator } from './language.js';
import { WORDS } from './vocabulary.js';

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
