// What is wrong with one field of a request or a form. The English follows the field's name.
import { API, sentenceFor, type Reader, type Sentences, type ValuesOf } from './reader.js';
import { KOREAN_CHOICES } from './vocabulary.js';

/** What a field should have looked like. Each is said after the value that was given, so none is for a secret or a name. */
const FORMS = {
  'malformed/date': [
    'must be a real date, such as 2027-03-08',
    '달력에 있는 날짜를 2027-03-08 형식으로 입력해 주세요.',
    'must be a real date, as YYYY-MM-DD',
  ],
  'malformed/years': ['must be in the years 1900 to 2999', '1900년부터 2999년 사이의 날짜를 입력해 주세요.'],
  'malformed/instant': [
    'must be an instant, such as 2027-03-02T01:15:00Z',
    '일시를 2027-03-02T01:15:00Z 형식으로 입력해 주세요.',
  ],
  'malformed/year': ['must be a year, such as 2027', '연도를 2027처럼 입력해 주세요.', 'must be a year'],
  'malformed/month': [
    'must be a month, such as 2027-03',
    '월을 2027-03 형식으로 입력해 주세요.',
    'must be a month, as YYYY-MM',
  ],
  'malformed/first-of-month': [
    'must be the first of a month, such as 03-01',
    '매월 1일만 가능합니다. 03-01 형식으로 입력해 주세요.',
  ],
  'malformed/day-of-year': [
    'must be a day of the year, such as 07-01',
    '월과 일을 07-01 형식으로 입력해 주세요.',
    'must be a day of the year, as MM-DD',
  ],
  'malformed/time': [
    'must be a time from 00:00 to 24:00, such as 14:30',
    '00:00부터 24:00 사이의 시각을 14:30 형식으로 입력해 주세요.',
    'must be a time from 00:00 to 24:00, as HH:MM',
  ],
  'malformed/late-start': [
    'must start before 24:00. Give 00:00 on the next date',
    '24:00에 시작할 수는 없으니 다음 날 00:00으로 입력해 주세요.',
  ],
  'malformed/number': ['must be a number, such as 15 or 7.5', '15, 7.5처럼 숫자로 입력해 주세요.', 'must be a number'],
  'malformed/whole-number': ['must be a whole number, such as 3', '3처럼 소수점 없는 숫자로 입력해 주세요.'],
  'malformed/true-or-false': ['must be true or false', 'true 또는 false로 입력해 주세요.'],
  'malformed/choice': ({ choices }: { choices: string[] }, reader) =>
    reader.say(['must be one of {choices:list}', '{inKorean:list} 중 하나로 입력해 주세요.'], {
      choices,
      inKorean: choices.map((word) =>
        Object.hasOwn(KOREAN_CHOICES, word) ? `${KOREAN_CHOICES[word]}(${word})` : word,
      ),
    }),
  'malformed/region': [
    'must be a country or state code, such as KR, US or DE-BY, or none',
    'KR, US, DE-BY 같은 국가·지역 코드를 입력해 주세요. 공휴일이 없으면 none입니다.',
  ],
  'malformed/period': ['must be 1 to 12 months, or 1 to 4 weeks', '1~12개월 또는 1~4주로 입력해 주세요.'],
  'malformed/shift-code': [
    'must be a word with its shift, such as D=08:00-20:00; O=off',
    '약어와 근무 시간을 “주=08:00-20:00; X=휴무”처럼 입력해 주세요.',
  ],
  'malformed/encoding': [
    'must name an encoding, such as cp949, windows-1252 or utf-16le',
    'cp949, windows-1252, utf-16le 같은 인코딩 이름을 입력해 주세요.',
  ],
  'malformed/exported-id': [
    'must be as an export gave it, or blank',
    '내보낸 파일에 있던 값을 그대로 두거나 칸을 비워 주세요.',
  ],
  'malformed/team': [
    'must be the team of some employee, spelt as in their record',
    '소속 직원이 없는 부서입니다. 직원 정보에 적힌 부서 이름 그대로 입력해 주세요.',
  ],
  'malformed/year-of-file': [
    'must be a year that the file has holidays in',
    '파일에 휴일이 들어 있는 연도를 입력해 주세요.',
  ],
  'not-a-shift': ['must be a shift such as 09:00-12:00', '근무 시간을 09:00-12:00 형식으로 입력해 주세요.'],
} as const satisfies Sentences;

const IS_REQUIRED = ['is required', '값을 입력해 주세요.'] as const;

/** By `code`, or by `code/why`. */
const FIELD_FAULTS = {
  ...FORMS,
  required: IS_REQUIRED,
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

  'too-big/items': ['must list at most {limit:number}', '{limit:number}개까지 입력할 수 있습니다.'],
  'too-small/items': ['must list at least {limit:number}', '{limit:number}개 이상 입력해 주세요.'],
  'too-big/plan-length': [
    'must keep the plan within {limit:number} days',
    '한 번에 {limit:number}일까지 신청할 수 있습니다. 기간을 나누어 주세요.',
  ],
  'too-big/undoes': [
    'can undo at most {limit:exactDays}, which is what was posted before',
    '앞서 처리한 {limit:exactDays}까지만 되돌릴 수 있습니다.',
  ],
  // Some missing fields were released with this code, which callers may rely on.
  'malformed/missing': IS_REQUIRED,
  'malformed/text': ['must be text', '문자로 입력해 주세요.'],
  'malformed/list': ['must be a list', '목록으로 입력해 주세요.'],
  'malformed/hidden-character': [
    'must not contain control characters, such as a tab or a line break. Type it again, without pasting',
    '탭이나 줄 바꿈처럼 보이지 않는 문자가 들어 있습니다. 붙여 넣지 말고 직접 입력해 주세요.',
    'must not contain control characters',
  ],
  'malformed/broken-character': [
    'has a damaged character. Type it again, without pasting',
    '깨진 문자가 들어 있습니다. 붙여 넣지 말고 직접 입력해 주세요.',
    'must not contain NUL or a lone surrogate',
  ],
  'malformed/only-dots': ['must be more than dots', '마침표만으로는 쓸 수 없습니다.'],
  'malformed/bar': [
    'must not contain |, which stands between the policies in a file',
    '| 문자는 파일에서 정책을 구분하는 데 쓰이므로 이름에 넣을 수 없습니다.',
  ],
  'malformed/url': [
    'must be a URL that begins with https:// or http://',
    'https:// 또는 http://로 시작하는 주소를 입력해 주세요.',
  ],
  'malformed/url-percent': [
    'must have %25 for a % in its user name or password',
    '주소의 사용자 이름이나 비밀번호에 든 %는 %25로 적어 주세요.',
  ],
  'malformed/no-chat-event': [
    'must include an event that a chat is told of, such as approved leave',
    '휴가 승인처럼 채팅으로 알릴 수 있는 이벤트를 하나 이상 골라 주세요.',
  ],
  'malformed/long-day': ['must lie within 24 hours', '하루의 근무는 첫 근무 시작부터 24시간 안에 끝나야 합니다.'],
  'malformed/weekday-twice': [
    'names a weekday twice. Put all its shifts in one list',
    '같은 요일이 두 번 있습니다. 그 요일의 근무를 한곳에 모아 적어 주세요.',
  ],
  'malformed/policy-twice': ['must not name a policy twice', '같은 정책이 두 번 들어 있습니다. 하나만 남겨 주세요.'],
  'malformed/schedule-order': [
    'must be in the order of their dates, with one for each date',
    '적용 시작일 순서대로, 날짜마다 하나씩만 적어 주세요.',
  ],
  'malformed/date-range': [
    'must be on or after the first date, and within {limit:number} days of it',
    '시작일부터 {limit:number}일 이내의 날짜를 입력해 주세요.',
  ],
  'malformed/years-ahead': ['must be within {limit:number} years', '{limit:number}년 이내의 날짜를 입력해 주세요.'],
  'malformed/before-start': [
    'must not be before the first date',
    '시작일보다 빠를 수 없습니다.',
    'must not be before from',
  ],
  'malformed/employee-role': [
    'is required for the role employee, and for no other',
    '역할이 “직원”이면 사번을 입력하고, 다른 역할이면 비워 주세요.',
  ],
  'malformed/employee-or-team': ['is required, or else team, but not both', '직원과 부서 중 하나만 골라 주세요.'],
  'malformed/has-document': [
    'cannot go with an approvalId, which says that the document exists',
    '결재번호가 있으면 이미 상신된 문서입니다. 결재번호를 지우거나 결재 요청을 빼 주세요.',
  ],
  'malformed/own-receipt': [
    'is only for a paper receipt that someone else records',
    '본인의 통지서에는 수령일을 직접 입력할 수 없습니다. 서면 수령증은 다른 인사 담당자가 기록합니다.',
  ],
  'malformed/cancelled-whole': [
    'cannot be given: a {kind:kind} is cancelled whole',
    '{kind:kind} 신청은 일부 날짜만 취소할 수 없습니다. 전체를 취소해 주세요.',
  ],
  'malformed/changes-nothing': [
    'cannot be given: a {kind:kind} does not change another plan',
    '{kind:kind} 신청에는 변경할 원래 문서를 지정할 수 없습니다.',
  ],
} as const satisfies Sentences;

type Faults = typeof FIELD_FAULTS;
type CodeOf<Key> = Key extends `${infer Code}/${infer Why}` ? { code: Code; why: Why } : { code: Key; why?: undefined };

/** `given` is the value that was refused. */
export type FieldFault = { [Key in keyof Faults]: CodeOf<Key> & ValuesOf<Faults[Key]> }[keyof Faults] & {
  given?: string;
};
export type FieldError = FieldFault & { path: string; message: string };

const keyOf = ({ code, why }: FieldFault) => (why ? `${code}/${why}` : code);

/** Whether the value that was given may be repeated with this fault. */
export const namesItsValue = (fault: FieldFault) => Object.hasOwn(FORMS, keyOf(fault));

/** A cause from a later release is said by its code. */
export const describeFieldFault = (fault: FieldFault, reader = API): string =>
  sentenceFor(FIELD_FAULTS, keyOf(fault), fault, reader) ??
  sentenceFor(FIELD_FAULTS, fault.code, fault, reader) ??
  fault.code;

/** A whole sentence, for a person. `label` is what they know the field by. */
export function describeFieldError(error: FieldFault, reader: Reader, label?: string): string {
  const { given } = error;
  const fault = describeFieldFault(error, reader);
  if (given && label)
    return reader.say(
      ['“{label}” cannot be {given:quoted}. It {fault}.', '{label}: {given:quoted} 값은 쓸 수 없습니다. {fault}'],
      { label, given, fault },
    );
  if (given)
    return reader.say(['{given:quoted} cannot be used. The value {fault}.', '{given:quoted}: {fault}'], {
      given,
      fault,
    });
  return label
    ? reader.say(['“{label}” {fault}.', '{label}: {fault}'], { label, fault })
    : reader.say(['This value {fault}.', '{fault}'], { fault });
}
