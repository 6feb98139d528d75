// Says what the server tells, from the sentences that it uses itself, in this person's language and formats.
import {
  describeCallFault,
  describeReason,
  type CallFault,
  type OutcomeReason,
} from '../../base/sentences/approvals.js';
import { describeFieldError, type FieldError } from '../../base/sentences/fields.js';
import { readerIn } from '../../base/sentences/formats.js';
import { describeCause, type Cause } from '../../base/sentences/history.js';
import { describeMailFault, type MailFault } from '../../base/sentences/mail.js';
import { describeProblem } from '../../base/sentences/problems.js';
import { quoteInEnglish, type Phrase } from '../../base/sentences/reader.js';
import { describeWebhookFault, type WebhookFault } from '../../base/sentences/webhooks.js';
import type { OwnCode, Problem } from '../api/problem.js';
import type { Item } from '../api/routes.js';
import type { Message } from '../api/types.js';
import { isWholeDate } from '../dates.js';
import { formatDate, formatWeekday } from './format.js';
import { language, say } from './language.js';
import { callerName, fieldName, leaveTypeName, permitLabel, word } from './words.js';

/** `nameOf` is for where fields go by other names than in the console's forms. */
export const reader = (nameOf = fieldName) =>
  readerIn(language.value, {
    type: leaveTypeName,
    permit: permitLabel,
    caller: callerName,
    field: (field) => quoteInEnglish(nameOf(field) ?? field, language.value),
  });

const OWN_PROBLEMS: Record<OwnCode, Phrase> = {
  unreachable: [
    'Leavebook did not answer. Check the connection and try again.',
    '서버에 연결할 수 없습니다. 네트워크를 확인한 뒤 다시 시도해 주세요.',
  ],
  'signed-out': [
    'Your sign-in had expired, so this was not done. Try again.',
    '로그인이 만료되어 처리하지 못했습니다. 다시 시도해 주세요.',
  ],
  'file-changed': ['The file can no longer be read. Choose it again.', '파일을 읽을 수 없습니다. 다시 선택해 주세요.'],
  'no-day-chosen': ['Choose at least one day to cancel.', '취소할 날짜를 하나 이상 골라 주세요.'],
  'several-employees': [
    'Several employees match. Choose one of the suggestions, or type an employee ID.',
    '해당하는 직원이 여러 명입니다. 목록에서 한 명을 고르거나 사번을 입력하세요.',
  ],
  'submitted-before': [
    'Your earlier attempt got no answer, but was saved as it was then. This one was not sent. Look at the requests on the employee’s page before you send it too.',
    '응답을 받지 못했던 앞선 신청이 수정 전 내용으로 접수되어 있어, 이번 신청은 보내지 않았습니다. 신청 내역을 먼저 확인한 뒤 필요하면 다시 신청하세요.',
  ],
  'no-event-chosen': ['Choose at least one event.', '이벤트를 하나 이상 골라 주세요.'],
  'not-web-address': ['The URL must begin with https:// or http://.', 'URL은 https:// 또는 http://로 시작해야 합니다.'],
};

const isOwn = (code: string): code is OwnCode => Object.hasOwn(OWN_PROBLEMS, code);

export const problemText = ({ code, ...values }: Problem) =>
  isOwn(code) ? say(OWN_PROBLEMS[code]) : describeProblem({ ...values, code }, reader());

const WEEKDAYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'];

/** Shifts go by their date, their weekday, or their day of the rota. */
function labelOf(path: string): string | undefined {
  const date = path.split('.').find(isWholeDate);
  if (date) return formatDate(date);
  const weekday = WEEKDAYS.indexOf(/\bworkWeek\.(\w+)/.exec(path)?.[1] ?? '');
  // 2024 began on a Monday.
  if (weekday >= 0) return `${word('workWeek')} (${formatWeekday(`2024-01-0${weekday + 1}`)})`;
  const index = /\brota\.days\.(\d+)/.exec(path)?.[1];
  return index ? say(['Day {number}', '{number}일차'], { number: Number(index) + 1 }) : fieldName(path);
}

export const fieldErrorText = (error: FieldError) => describeFieldError(error, reader(), labelOf(error.path));

export const causeText = (cause: Cause) => describeCause(cause, reader());

/** The API's reasons and failures end without one. */
const withFullStop = (text: string) => (language.value === 'en' ? text.replace(/\.?$/, '.') : text);

export const reasonText = ({ finding }: Pick<Message, 'finding'>) =>
  finding && withFullStop(describeReason(finding as OutcomeReason, reader()));

export const failureText = ({ failure }: Item<'/v1/approval-calls'>) =>
  failure ? withFullStop(describeCallFault(failure as CallFault, reader())) : '';

export const webhookFaultText = (failure: { code: string }) =>
  withFullStop(describeWebhookFault(failure as WebhookFault, reader()));

export const mailFaultText = (failure: { code: string }) =>
  withFullStop(describeMailFault(failure as MailFault, reader()));
