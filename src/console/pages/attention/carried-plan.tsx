// The request that a document carries, and what HR can do so that it becomes a plan.
import type { Problem } from '../../api/problem.js';
import type { Message } from '../../api/types.js';
import { isWholeDate } from '../../dates.js';
import { employeeLink, linkTo } from '../../route.js';
import { formatDate } from '../../text/format.js';
import { say, type Phrase } from '../../text/language.js';
import { timesOf } from '../../text/plans.js';
import { kindName, leaveTypeName, word } from '../../text/words.js';

const REMEDIES: Partial<Record<Problem['code'], Phrase>> = {
  'unknown-employee': [
    'Add the employee, or give an existing one this alias. Then retry.',
    '직원을 등록하거나 기존 직원에게 이 별칭을 추가한 뒤 재시도하세요.',
  ],
  'unknown-leave-type': [
    'Add the leave type, or give an existing one this label. Then retry.',
    '휴가 종류를 추가하거나 기존 종류에 이 표시 이름을 추가한 뒤 재시도하세요.',
  ],
  'insufficient-balance': ['Grant or adjust the days, then retry.', '일수를 부여하거나 조정한 뒤 재시도하세요.'],
  'type-limit': [
    'Cancel other leave of this type, or change its limit. Then retry.',
    '같은 종류의 다른 휴가를 취소하거나 한도를 바꾼 뒤 재시도하세요.',
  ],
  overlap: ['Cancel the other plan, then retry.', '겹치는 신청을 취소한 뒤 재시도하세요.'],
  'not-employed': ['Correct the dates of employment, then retry.', '입사일이나 마지막 근무일을 고친 뒤 재시도하세요.'],
  'calendar-not-covered': ['Import that year’s holidays, then retry.', '그해 휴일을 가져온 뒤 재시도하세요.'],
  'no-working-days': ['Check the schedule and the holidays, then retry.', '근무 일정과 휴일을 확인한 뒤 재시도하세요.'],
  'leave-days-mismatch': [
    'Check the schedule and the holidays, then retry.',
    '근무 일정과 휴일을 확인한 뒤 재시도하세요.',
  ],
  'change-pending': ['Retry once the other request has ended.', '먼저 올린 신청이 끝난 뒤 재시도하세요.'],
  'not-found': [
    'The document that it changes has no plan of this employee. It is retried by itself once that one is approved.',
    '변경·취소 대상 문서에 이 직원의 신청이 없습니다. 그 문서가 승인되면 자동으로 재시도합니다.',
  ],
  'wrong-status': [
    'It is retried by itself once the plan that it changes is approved.',
    '변경·취소 대상 신청이 승인되면 자동으로 재시도합니다.',
  ],
  'approval-id-taken': [
    'Apply it to replace the document’s present plan, or dismiss it to keep that plan.',
    '이 문서의 기존 신청을 바꾸려면 반영하고, 그대로 두려면 제외하세요.',
  ],
};

const OTHERWISE: Phrase = [
  'Have the document corrected in the approval system, and dismiss this message.',
  '결재 시스템에서 문서를 바로잡게 한 뒤 이 메시지를 제외하세요.',
];

function placeToMend(code: string | null, employeeId: string) {
  if (code === 'unknown-employee') return <a href={linkTo('employees')}>{word('employees')}</a>;
  if (code === 'unknown-leave-type') return <a href={linkTo('leave-types')}>{word('leaveTypes')}</a>;
  return code !== 'invalid-request' && employeeId && <a href={employeeLink(employeeId)}>{employeeId}</a>;
}

/** The sender may have put anything in a field. */
const textOf = (value: unknown) => (typeof value === 'string' || typeof value === 'number' ? String(value) : '');
const dateOf = (value: unknown) => (isWholeDate(textOf(value)) ? formatDate(textOf(value)) : textOf(value));

export function CarriedPlan({ plan }: { plan: NonNullable<Message['plan']> }) {
  const dates = new Set([plan.date, plan.startDate, plan.endDate].map(dateOf).filter(Boolean));
  const parts = [
    textOf(plan.employeeId),
    leaveTypeName(textOf(plan.leaveType)) || kindName(plan.kind),
    [...dates].join(' – '),
    timesOf({ startTime: textOf(plan.startTime), endTime: textOf(plan.endTime) }),
    textOf(plan.destination),
    textOf(plan.original),
  ];
  return <p>{parts.filter(Boolean).join(' · ')}</p>;
}

export const Remedy = ({ message: { code, plan } }: { message: Message }) => (
  <p>
    {say(REMEDIES[code as Problem['code']] ?? OTHERWISE)} {placeToMend(code, textOf(plan?.employeeId))}
  </p>
);
