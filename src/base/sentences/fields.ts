// What is wrong with one field of a request or a form. The English follows the field's name.
import { describer, type FactOf, type Reader, type Sentences } from './reader.js';

const FIELD_FAULTS = {
  required: ['is required', '값을 입력해 주세요.'],
  'unknown-field': ['is not a known field', '서버가 모르는 항목입니다. 새로 고침해 주세요.'],
  malformed: ['cannot be used as it is', '사용할 수 없는 값입니다.'],
  'too-long': ['must be at most {limit:number} characters', '{limit:number}자 이내로 입력해 주세요.'],
  'too-big': ['must be at most {limit:digits}', '최대 {limit:digits}까지 입력할 수 있습니다.'],
  'too-small': ['must be at least {limit:digits}', '{limit:digits} 이상이어야 합니다.'],
  'too-precise': ['must have at most four decimal places', '소수점 넷째 자리까지 입력할 수 있습니다.'],
  'not-zero': ['must not be 0', '0은 입력할 수 없습니다.'],
  'not-before': ['must not be before {other:field}', '{other:field}보다 빠를 수 없습니다.'],
  after: ['must be after {other:field}', '{other:field}보다 늦어야 합니다.'],
  differ: ['must differ from {other:field}', '“{other:field}” 항목과 같을 수 없습니다.'],
  'required-with': ['is required with {other:field}', '“{other:field}” 항목과 함께 입력해야 합니다.'],
  repeats: ['must not repeat {other:field}', '“{other:field}” 값이 같은 항목이 둘 이상 있습니다.'],
  'not-with': ['cannot go with {other:field}', '“{other:field}” 항목과 함께 쓸 수 없습니다.'],
  'outside-plan': ['has {date:date}, which is not within the plan', '{date:date}은 신청 기간에 들어 있지 않습니다.'],
  'too-early': ['must be {date:date} at the earliest', '{date:date}부터 지정할 수 있습니다.'],
  'too-late': ['must be {date:date} at the latest', '{date:date}까지만 지정할 수 있습니다.'],
  'no-balance': ['must be a type that needs a balance', '부여받은 일수에서 차감하는 휴가 종류만 고를 수 있습니다.'],
  'too-many-dates': ['must have at most {limit:number} dates', '날짜는 {limit:number}개까지 지정할 수 있습니다.'],
  'not-an-address': [
    'must be one e-mail address, such as name@example.com',
    '이메일 주소 하나를 name@example.com 형식으로 입력해 주세요.',
  ],
  'not-a-shift': ['must be a shift such as 09:00-12:00', '근무 시간을 09:00-12:00 형식으로 입력해 주세요.'],
  'empty-shift': [
    'must not be empty. Write 24 hours as two shifts, such as 09:00-21:00 and 21:00-09:00',
    '시작과 종료 시각이 같습니다. 24시간 근무는 09:00-21:00, 21:00-09:00처럼 나누어 입력해 주세요.',
  ],
  overlapping: ['must not overlap', '시간이 서로 겹칩니다.'],
  'shifts-overlap': ['must not overlap the shifts of {date:date}', '{date:date}의 근무와 시간이 겹칩니다.'],
  'single-date-overlaps': [
    'has shifts of its own, which would overlap those of {date:date}. Change that single date too',
    '따로 지정한 근무가 {date:date}의 근무와 겹치게 됩니다. 이 날짜의 근무도 바꿔 주세요.',
  ],
  'long-night': ["must end before the next day's first shift", '다음 날 첫 근무가 시작되기 전에 끝나야 합니다.'],
  'reserved-name': ['is a name that Leavebook keeps for its own use', '시스템에서 쓰는 이름이라 사용할 수 없습니다.'],
} as const satisfies Sentences;

export type FieldFault = FactOf<typeof FIELD_FAULTS>;
export type FieldError = FieldFault & { path: string; message: string };

export const describeFieldFault = describer(FIELD_FAULTS);

/** A whole sentence, for a person. `label` is what they know the field by. */
export function describeFieldError(error: FieldFault, reader: Reader, label?: string): string {
  const fault = describeFieldFault(error, reader);
  return label
    ? reader.say(['“{label}” {fault}.', '{label}: {fault}'], { label, fault })
    : reader.say(['This value {fault}.', '{fault}'], { fault });
}
