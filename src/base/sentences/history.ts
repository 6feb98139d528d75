// What a plan's history and the ledger say of a change.
import { API, describer, type FactOf, type Sentences } from './reader.js';

/** Who or what made it. Callers match on the API's English, which is the field `cause`. */
export const CAUSES = {
  caller: ['{by}', '{by}'],
  override: ['override of company rules by {by}', '회사 규정 예외 처리 ({by})'],
  message: ['approval service', '결재 시스템', 'message {ref}'],
  'applied-message': ['message {ref:id}, applied by {by}', '결재 시스템 ({by} 반영)'],
  'approval-service': ['approval service', '결재 시스템'],
  'draft-refused': ['approval service refused with {ref}', '결재 시스템에서 상신 거부 ({ref})'],
  'draft-expired': ['draft not submitted in time', '기한 안에 상신하지 않음'],
  'change-approved': ['approved change {ref:id}', '변경 신청 승인'],
  'cancel-request-approved': ['approved cancel request {ref:id}', '취소 신청 승인'],
  'holiday-change': ['holiday change by {by}', '휴일 변경 ({by})'],
  'holiday-update': ['new public holidays in this release', '공휴일 갱신'],
  'schedule-change': ['schedule change by {by}', '근무 일정 변경 ({by})'],
  'working-day': ['another length of the working day', '1일 근로시간 변경'],
  'accrual-after-change': ['accrual after a change by {by}', '연차 자동 부여 ({by} 정보 변경)'],
  'accrual-run': ['accrual run by {by}', '연차 자동 부여 ({by} 실행)'],
  'daily-accrual': ['daily accrual', '연차 자동 부여'],
  attendance: ['accrual after a change in attendance', '연차 자동 부여 (출근율 변경)'],
  policy: ['policy {ref}', '부여 정책 ({ref})'],
  'carry-over': ['carry-over by {by}', '이월 ({by})'],
  overtime: ['overtime {ref:id}', '연장근로'],
  'company-day': ['company-wide booking by {by}', '전사 휴가 지정 ({by})'],
  'leave-notice': ['dates set in a leave notice by {by}', '연차 사용 촉진으로 지정 ({by})'],
  'year-end': ['year-end by {by}', '연말 정리 ({by})'],
  settlement: ['settlement by {by}', '퇴직 정산 ({by})'],
} as const satisfies Sentences;

export type Cause = { code: keyof typeof CAUSES; imported?: true; own?: true } & Partial<Record<'by' | 'ref', string>>;

const sayCause = describer(CAUSES);

export function describeCause({ code, by = '', imported, ref = '' }: Cause, reader = API): string {
  const caller = imported
    ? reader.say(['import by {by:caller}', '{by:caller}, 파일 가져오기'], { by })
    : reader.say(['{by:caller}', '{by:caller}'], { by });
  return sayCause({ code, by: caller, ref }, reader);
}

/** What Leavebook itself notes on a ledger entry. */
const NOTES = {
  valid: ['Valid from {from:date} to {to:date}', '사용 기간 {from:date} ~ {to:date}'],
  'type-changed': ['Changed to {leaveType:type}', '휴가 종류 변경: {leaveType:type}'],
  'carried-to': ['Carried to {permit}', '이월 대상: {permit}'],
  'carried-from': ['Carried from {permit}', '{permit}에서 이월'],
  'carry-taken-back': ['Carry-over taken back, with {permit}', '이월 회수'],
  'used-before': ({ through }: { through: string | null }, reader) =>
    through
      ? reader.say(['Used up to {through:date}, as imported', '{through:date}까지 사용한 일수(가져옴)'], { through })
      : reader.say(['Used before the import', '가져오기 전에 사용한 일수'], {}),
  'from-file': ['Brought in from a file', '파일에서 가져옴'],
  repriced: ['The same days, at another length of the working day', '1일 근로시간 변경에 따른 환산'],
  'new-rules': ['Undone, as the grant now follows the new rules', '새 기준 적용으로 정정 취소'],
  'not-due': ['Taken back, as the policy no longer gives it', '부여 정책의 대상이 아니게 되어 회수'],
  'rehire-taken-back': ['Withdrawn, as the rehire was taken back', '재입사 취소로 회수'],
  'derived-early': ['Withdrawn, as it was derived too far ahead', '너무 일찍 부여되어 회수'],
} as const satisfies Sentences;

export type Note = FactOf<typeof NOTES>;
export const describeNote = describer(NOTES);
