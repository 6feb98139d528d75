// The API explains itself in English. These are the sentences that HR meets most, in Korean; any other shows as it came.
import { language } from './language.js';
import { fieldName, statusName } from './words.js';

export type Rule = [english: RegExp, korean: (...parts: string[]) => string];

const MESSAGE_REASONS: Rule[] = [
  [/^No plan has this approvalId yet$/, () => '이 결재번호를 가진 신청이 아직 없습니다.'],
  [/^A passing state, not a decision$/, () => '최종 결과가 아닌 진행 상태입니다.'],
  [
    /^(\w+) came for a plan that is (\w+)$/,
    (said, status) => `이미 ${statusName(status)} 상태인 신청에 ${statusName(said)} 결과가 도착했습니다.`,
  ],
  [/^The plan has an approval that is later than this Cancel$/, () => '이 취소보다 나중에 승인된 기록이 있습니다.'],
  [
    /^The status "(.*)" is not known\./s,
    (word) => `알 수 없는 상태 값입니다: “${word}”. 매핑 파일에 추가한 뒤 재시도하거나 제외하세요.`,
  ],
  [/^The message is not (?:JSON|a JSON object)$/, () => '메시지가 올바른 JSON 형식이 아닙니다.'],
  [/^(documentId|status) is required/, (field) => `메시지에 ${field} 값이 없습니다.`],
  [/^The plan was (\w+) already$/, (status) => `신청이 이미 ${statusName(status)} 상태였습니다.`],
  [/^Applied by (.*)$/s, (caller) => `${causeName(caller)} 반영`],
  [/^(.*) \(\w+, dismissed by (.*)\)$/s, (reason, caller) => `${reason} (${causeName(caller)} 제외)`],
];

export const FIELD_FAULTS: Rule[] = [
  [/^(?:is required|must not be blank)$/, () => '값을 입력해 주세요.'],
  [/^is required with accrual/, () => '연차 자동 부여를 쓰려면 필요합니다.'],
  [/^is required, or else both validFrom and validTo$/, () => '연도 또는 사용 기간을 입력해 주세요.'],
  [/^must be a real date/, () => '올바른 날짜가 아닙니다. 2027-03-08 형식으로 입력해 주세요.'],
  [/^must be a time/, () => '09:00 형식으로 입력해 주세요.'],
  [/^must be a number$/, () => '숫자로 입력해 주세요.'],
  [/^must be a year$/, () => '2027처럼 연도를 입력해 주세요.'],
  [/^must be one of (.*)$/, (words) => `다음 중 하나여야 합니다: ${words}`],
  [/^must be at most (\d+) characters$/, (count) => `${count}자 이내로 입력해 주세요.`],
  [/^must have at most four decimal places$/, () => '소수점 넷째 자리까지 입력할 수 있습니다.'],
  [/^must not be negative$/, () => '0 이상이어야 합니다.'],
  [/^must name a date/, () => '취소할 날짜를 하나 이상 골라 주세요.'],
  [/^must keep the plan within (\d+) days$/, (count) => `한 번에 ${count}일까지 신청할 수 있습니다.`],
  [/^must not be 0$/, () => '0은 입력할 수 없습니다.'],
  [/^must not be before (\w+)/, (field) => `${fieldName(field)}보다 빠를 수 없습니다.`],
  [/^must be after (\w+)$/, (field) => `${fieldName(field)}보다 늦어야 합니다.`],
  [/^must be a country or state code/, () => 'KR, US, DE-BY 같은 국가·지역 코드를 입력해 주세요.'],
  [/^is kept for statutory accrual/, () => '연차 자동 부여에 쓰이는 이름입니다. 해당 내역을 조정해 주세요.'],
];

const CAUSES: Rule[] = [
  [/^admin key$/, () => '관리자 키'],
  [/^approval message$/, () => '결재 시스템'],
  [/^approval message, applied by (.*)$/s, (caller) => `결재 시스템 (${causeName(caller)} 반영)`],
  [/^approval service$/, () => '결재 시스템'],
  [/^approval service refused with (\d+)$/, (status) => `결재 시스템에서 거부 (${status})`],
  [/^holiday change by (.*)$/s, (caller) => `휴일 변경 (${causeName(caller)})`],
  [/^carry-over by (.*)$/s, (caller) => `이월 (${causeName(caller)})`],
  [/^import of \S+ by (.*)$/s, (caller) => `파일 가져오기 (${causeName(caller)})`],
  [/^(?:daily )?accrual(?:$| run by | after a change by )/, () => '연차 자동 부여'],
];

const LEDGER_NOTES: Rule[] = [
  [/^Valid from ([\d-]+) to ([\d-]+)$/, (from, to) => `사용 기간 ${from} ~ ${to}`],
  [/^Brought in from a file$/, () => '파일에서 가져옴'],
  [/^Carried to (.*)$/s, (permit) => `이월 대상: ${permitName(permit)}`],
  [/^Carried from (.*)$/s, (permit) => `${permitName(permit)}에서 이월`],
];

const PERMIT_NAMES: Rule[] = [
  [/^accrued-([\d-]{10})$/, (date) => `${date} 발생 연차`],
  [/^monthly-([\d-]{10})$/, (date) => `${date} 발생 월 단위 연차`],
  [/^carried-.+-([\d-]{10})$/, (date) => `${date} 만료분 이월`],
];

export function translate(rules: Rule[], text: string): string {
  if (language.value !== 'ko') return text;
  for (const [english, korean] of rules) {
    const match = english.exec(text);
    if (match) return korean(...match.slice(1));
  }
  return text;
}

export const reasonText = (reason: string) => translate(MESSAGE_REASONS, reason);
export const faultText = (message: string) => translate(FIELD_FAULTS, message);

export const ledgerNote = (reason: string) => translate(LEDGER_NOTES, reason);
export const permitName = (name: string): string => translate(PERMIT_NAMES, name);

const KEY_ID = / \(key [\da-f-]{36}\)/g;
const MESSAGE_ID = /^message [\da-f-]{36}/;

/** Who or what made a change, without the id of the key or message. */
export const causeName = (cause: string): string =>
  translate(CAUSES, cause.replace(KEY_ID, '').replace(MESSAGE_ID, 'approval message'));
