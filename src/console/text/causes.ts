// Who or what changed a plan or a permit.
import type { Cause } from '../../base/causes.js';
import { glossary, say, wording } from './language.js';

const knownCaller = glossary({
  'admin key': ['admin key', '관리자 키'],
  erased: ['an erased person', '삭제된 사용자'],
});

/** Without the id that tells two keys of one name apart, or how the person signed in. */
export const callerName = (name: string) => knownCaller(name.replace(/ \((?:key [\da-f-]{36}|token|signed in)\)$/, ''));

const sentenceFor = wording<Cause>({
  caller: ['{by}', '{by}'],
  message: ['Approval system', '결재 시스템'],
  'applied-message': ['Approval system, applied by {by}', '결재 시스템 ({by} 반영)'],
  'approval-service': ['Approval system', '결재 시스템'],
  'draft-refused': ['The approval system refused the draft ({ref})', '결재 시스템에서 상신 거부 ({ref})'],
  'draft-expired': ['The draft was not submitted in time', '기한 안에 상신하지 않음'],
  'change-approved': ['An approved change', '변경 신청 승인'],
  'cancel-request-approved': ['An approved cancel request', '취소 신청 승인'],
  'holiday-change': ['Holiday change by {by}', '휴일 변경 ({by})'],
  'holiday-update': ['New public holidays', '공휴일 갱신'],
  'schedule-change': ['Schedule change by {by}', '근무 일정 변경 ({by})'],
  'accrual-after-change': ['Statutory leave, after a change by {by}', '연차 자동 부여 ({by} 정보 변경)'],
  'accrual-run': ['Statutory leave, run by {by}', '연차 자동 부여 ({by} 실행)'],
  'daily-accrual': ['Statutory leave', '연차 자동 부여'],
  attendance: ['Statutory leave, after a change in attendance', '연차 자동 부여 (출근율 변경)'],
  'carry-over': ['Carry-over by {by}', '이월 ({by})'],
  overtime: ['Overtime', '연장근로'],
  'company-day': ['Company-wide booking by {by}', '전사 휴가 지정 ({by})'],
  'leave-notice': ['Dates set by {by} in an unused-leave notice', '연차 사용 촉진으로 지정 ({by})'],
  'year-end': ['Year-end by {by}', '연말 정리 ({by})'],
});

/** Says the API's `because`. */
export function causeText(cause: Cause): string {
  const by = callerName(cause.by ?? '');
  return sentenceFor({ ...cause, by: cause.imported ? say(['Import by {by}', '{by}, 파일 가져오기'], { by }) : by });
}
