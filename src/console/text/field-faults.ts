// What is wrong with one field of a form.
import type { FieldFault } from '../../base/problem.js';
import type { FieldError } from '../api/problem.js';
import { formatDate } from './format.js';
import { say, wording, type Phrase } from './language.js';
import { fieldName } from './words.js';

const besideOther =
  (phrase: Phrase) =>
  ({ other }: { other: string }) =>
    say(phrase, { other: fieldName(other) ?? other });

/** Without the field's name. */
export const faultText = wording<FieldFault>({
  required: ['Fill this in.', '값을 입력해 주세요.'],
  'unknown-field': [
    'The server does not know this field. Reload the page.',
    '서버가 모르는 항목입니다. 새로 고침해 주세요.',
  ],
  malformed: ['This value cannot be used here.', '사용할 수 없는 값입니다.'],
  'too-long': ['Use at most {limit} characters.', '{limit}자 이내로 입력해 주세요.'],
  'too-big': ['The most allowed is {limit}.', '최대 {limit}까지 입력할 수 있습니다.'],
  'too-small': ['The least allowed is {limit}.', '{limit} 이상이어야 합니다.'],
  'too-precise': ['Use at most four decimal places.', '소수점 넷째 자리까지 입력할 수 있습니다.'],
  'not-zero': ['It cannot be 0.', '0은 입력할 수 없습니다.'],
  'not-before': besideOther(['It cannot be before “{other}”.', '{other}보다 빠를 수 없습니다.']),
  after: besideOther(['It must be later than “{other}”.', '{other}보다 늦어야 합니다.']),
  differ: besideOther(['It cannot be the same as “{other}”.', '“{other}” 항목과 같을 수 없습니다.']),
  'required-with': besideOther(['It is needed with “{other}”.', '“{other}” 항목과 함께 입력해야 합니다.']),
  'not-with': besideOther(['It cannot go with “{other}”.', '“{other}” 항목과 함께 쓸 수 없습니다.']),
  'outside-plan': ({ date }) =>
    say(['{date} is not within the plan.', '{date}은 신청 기간에 들어 있지 않습니다.'], { date: formatDate(date) }),
  'reserved-name': ['Leavebook keeps this name for its own use.', '시스템에서 쓰는 이름이라 사용할 수 없습니다.'],
});

export function fieldErrorText(error: FieldError): string {
  const fault = faultText({ code: 'malformed', ...error } as FieldFault);
  const name = fieldName(error.path ?? '');
  return name ? `${name}: ${fault}` : fault;
}
