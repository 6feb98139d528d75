import type { Answer, Item } from '../../api/routes.js';
import { formatDay } from '../../text/format.js';
import { glossary, translator } from '../../text/language.js';

export type Notice = Answer<'/v1/leave-notices/{id}'>;
export type Due = Item<'/v1/leave-notices/due'>;

export const yearWord = translator({
  notices: ['Leave notices', '연차 사용 촉진'],
  yearEnd: ['Year-end', '연말 정리'],
  companyDay: ['Company day off', '휴가 일괄 등록'],
  payroll: ['Payroll extract', '급여용 휴가 집계'],
  settlement: ['Leaver’s settlement', '퇴직 연차 정산'],
  settledOn: ['Settle as of', '정산 기준일'],
  chooseEmployee: ['Type a name or ID, and choose the employee.', '이름이나 사번을 입력하고 직원을 선택해 주세요.'],
  notice: ['Notice', '통지'],
  left: ['Unused', '미사용'],
  print: ['Print', '인쇄'],
  morning: ['{date}, morning', '{date} 오전'],
  noPay: ['Leavebook works out no pay.', '금액은 계산하지 않습니다.'],
});

export const stepName = glossary<Notice['step']>({
  first: ['First notice', '1차 촉구'],
  second: ['Second notice', '2차 지정 통보'],
});

export const coversName = glossary<Notice['covers']>({
  ordinary: ['', ''],
  'first-monthly': ['First 9 monthly days', '1년 미만 연차 중 처음 9일'],
  'last-monthly': ['Last 2 monthly days', '1년 미만 연차 중 마지막 2일'],
});

export const setDatesText = (dates: Notice['dates']) =>
  dates.map(({ date, part }) => (part ? yearWord('morning', { date: formatDay(date) }) : formatDay(date))).join(' · ');
