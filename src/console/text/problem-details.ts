// Sentences that name the dates and amounts of a refusal. One whose values are missing gives way to the next.
import type { Problem } from '../api/problem.js';
import { formatDate, formatDays } from './format.js';
import { say, type Phrase } from './language.js';
import { outcomeName, statusName } from './words.js';

/** By code, or by `code/why`. */
const DETAILS: Partial<Record<Problem['code'] | `${Problem['code']}/${string}`, Phrase[]>> = {
  overlap: [['Another plan already takes this time on {date}.', '{date}에 이미 다른 신청이 있습니다.']],
  'insufficient-balance': [
    [
      'Not enough days: {requested} requested, {available} available.',
      '잔여 일수가 부족합니다. 신청 {requested}, 사용 가능 {available}.',
    ],
  ],
  'wrong-status': [
    [
      'The plan is now “{planStatus}”, which does not allow this.',
      '신청이 {planStatus} 상태여서 할 수 없는 작업입니다.',
    ],
    ['The message is now “{messageOutcome}”, which does not allow this.', '메시지가 이미 {messageOutcome} 상태입니다.'],
  ],
  'stale-version': [
    [
      'The plan has changed since you opened it, and is now “{planStatus}”. Nothing was done. Look at it again first.',
      '화면을 연 뒤에 신청이 바뀌어 지금은 {planStatus} 상태입니다. 아무것도 처리하지 않았으니 내용을 다시 확인해 주세요.',
    ],
  ],
  'change-pending': [
    [
      'At most {limit} changes may wait at once. Wait for a decision, or withdraw one.',
      '변경 신청은 {limit}건까지 동시에 올릴 수 있습니다. 결과를 기다리거나 하나를 철회해 주세요.',
    ],
  ],
};

const FORMATS: Partial<Record<string, (value: never) => string>> = {
  date: formatDate,
  requested: formatDays,
  available: formatDays,
  planStatus: statusName,
  messageOutcome: outcomeName,
};

const namesIn = ([english]: Phrase) => Array.from(english.matchAll(/\{(\w+)\}/g), ([, name = '']) => name);

export function explanationOf(problem: Problem): string | undefined {
  const { code, why = '' } = problem;
  const phrases = [...(DETAILS[`${code}/${why}`] ?? []), ...(DETAILS[code] ?? [])];
  const phrase = phrases.find((each) => namesIn(each).every((name) => problem[name] != null));
  if (!phrase) return undefined;
  const values = namesIn(phrase).map((name) => [name, (FORMATS[name] ?? String)(problem[name] as never)] as const);
  return say(phrase, Object.fromEntries(values));
}
