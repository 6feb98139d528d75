// What a chat is told. No sentence names a type of leave or a reason, or tells leave from a trip.
import { describer, type Sentences } from './reader.js';

/** The types of event of which a chat is told. An approved plan can be rejected when an operator applies a decision. */
export const CHAT_TYPES = [
  ...['approved', 'cancelled', 'rejected', 'recounted'].map((name) => `leave-plan.${name}`),
  ...['approved', 'cancelled', 'rejected'].map((name) => `trip-plan.${name}`),
  'attention.raised',
];

export const describeInChat = describer({
  away: ['{who} will be away: {when}', '{who}이 자리를 비울 예정입니다: {when}'],
  'was-away': ['An absence of {who} was recorded: {when}', '{who}의 지난 부재 일정이 등록되었습니다: {when}'],
  'not-away': ['{who} will no longer be away: {when}', '{who}의 부재 일정이 취소되었습니다: {when}'],
  'was-not-away': ['An absence of {who} was cancelled: {when}', '{who}의 지난 부재 일정이 취소되었습니다: {when}'],
  changed: [
    'The absence of {who} has changed. It is now {when}, instead of {before}',
    '{who}의 부재 일정이 변경되었습니다: {before} → {when}',
  ],
  'day-off': [
    'No longer a working day for {who}, so it does not count as an absence: {when}',
    '근무일이 아니게 되어 {who}의 부재 일정에서 빠졌습니다: {when}',
  ],

  // Both Korean forms end in a consonant, as the particle 이 after them needs.
  person: ['{name}', '{name} 님'],
  others: ['{names} and {count:number} more', '{names} 외 {count:number}명'],

  'half-day': ['{when} (half a day)', '{when} (반일)'],

  'left-out': [
    'More changes than fit here: {count:number}. The calendar in Leavebook shows who is away.',
    '이 밖에 {count:number}건이 더 있습니다. Leavebook의 부서 달력에서 확인해 주세요.',
  ],
  attention: ['Needs attention in Leavebook:', 'Leavebook에 확인이 필요한 항목이 있습니다.'],
  test: [
    'This is a test from Leavebook. This chat is connected.',
    'Leavebook에서 보낸 테스트 메시지입니다. 이 채팅방이 연결되었습니다.',
  ],
} as const satisfies Sentences);
