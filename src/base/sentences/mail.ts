// What mail says, and why a mail could not be sent.
import { describer, type FactOf, type Phrase, type Sentences } from './reader.js';

/** In Korean each ends in 신청, so the same particle follows them all. */
export const REQUESTS = {
  'leave-plan': ['leave request', '휴가 신청'],
  'trip-plan': ['business trip request', '출장 신청'],
  'overtime-plan': ['overtime request', '연장근로 신청'],
  'cancel-request': ['cancel request', '취소 신청'],
  change: ['request to change leave', '휴가 변경 신청'],
} as const;

/** What has happened to a plan. */
export const PLAN_HEADLINES = {
  approved: ['Your {request} was approved', '{request}이 승인되었습니다'],
  rejected: ['Your {request} was rejected', '{request}이 반려되었습니다'],
  cancelled: ['Your {request} was cancelled', '{request}이 취소되었습니다'],
  shortened: ['Part of your leave was cancelled', '휴가 일부가 취소되었습니다'],
  replaced: ['Your {request} is no longer approved', '{request}의 승인이 유효하지 않게 되었습니다'],
  booked: ['The company has booked leave for you', '회사에서 휴가를 지정했습니다'],
  unbooked: ['Leave that the company booked for you was cancelled', '회사에서 지정한 휴가가 취소되었습니다'],
  'draft-refused': ['Your {request} did not reach the approval system', '{request}이 상신되지 않았습니다'],
  'draft-expired': ['Your {request} was not submitted in time', '{request}이 기한 안에 상신되지 않았습니다'],
} as const satisfies Sentences;

export const MAIL_TEXTS = {
  footer: ['Leavebook sent this mail automatically.', 'Leavebook에서 자동으로 보낸 메일입니다.'],
  open: ['Open Leavebook', 'Leavebook 열기'],

  type: ['Type', '종류'],
  dates: ['Dates', '기간'],
  days: ['Days', '일수'],
  hours: ['Hours', '시간'],
  inPlaceOf: ['In place of', '변경 전'],
  toCancel: ['Dates to cancel', '취소 신청한 날'],
  cancelledDates: ['Cancelled', '취소된 날'],
  remaining: ['Days still booked', '취소 후 일수'],
  openPlan: ['See the request', '신청 내용 보기'],
  hasReason: ['You can read the reason in Leavebook.', '사유는 Leavebook에서 확인할 수 있습니다.'],
  originalStands: ['What was approved earlier still stands.', '앞서 승인된 일정은 그대로 유지됩니다.'],
  originalCancelled: ['The plan below is cancelled.', '아래 일정이 취소되었습니다.'],
  restStands: ['The other days still stand.', '취소된 날을 뺀 나머지 일정은 그대로 유지됩니다.'],
  restWaits: ['The other days have not been approved yet.', '취소된 날을 뺀 나머지 일정은 아직 승인되지 않았습니다.'],
  edited: [
    'Its document was edited, and the edited version takes its place.',
    '결재 문서가 수정되어, 수정된 내용이 이 신청을 대신합니다.',
  ],
  askAgain: [
    'Nobody will decide on it. Make the request again, or ask HR.',
    '이 신청은 결재가 진행되지 않습니다. 다시 신청하거나 인사 담당자에게 문의해 주세요.',
  ],
  changedSince: [
    'It has changed again since, and its status is now {status:status}.',
    '그 뒤에 다시 변경되어, 지금은 {status:status} 상태입니다.',
  ],

  documentRefused: ['Your approval document has not taken effect', '결재 문서가 반영되지 않았습니다'],
  notRecorded: [
    'Leavebook could not record what this document asks for, even if the approval system shows it as approved. Please ask HR before you rely on it.',
    '결재 시스템에서 승인되었더라도 이 문서의 내용은 아직 반영되지 않은 상태입니다. 일정을 진행하기 전에 인사 담당자에게 문의해 주세요.',
  ],
  document: ['Document', '결재번호'],
  cause: ['Cause', '원인'],
  openLeave: ['See your leave', '내 휴가 보기'],

  notice: ['Notice of unused annual leave: {title}', '{title}'],
  pleaseAcknowledge: [
    'This is a legal notice about your unused annual leave. Please read it, and confirm at the link below that you have received it.',
    '미사용 연차 유급휴가에 관한 통지입니다. 내용을 읽고 아래 링크에서 수령을 확인해 주세요.',
  ],
  acknowledge: ['Confirm that you received it', '수령 확인하기'],

  attention: ['Something in Leavebook needs attention', 'Leavebook에 확인이 필요한 항목이 있습니다'],
  openAttention: ['See what needs attention', '확인할 항목 보기'],

  test: ['Test mail from Leavebook', 'Leavebook 테스트 메일'],
  testWorks: [
    'Mail is set up correctly. Check that the link below opens Leavebook.',
    '메일이 올바르게 설정되었습니다. 아래 링크로 Leavebook이 열리는지 확인해 주세요.',
  ],
} as const satisfies Record<string, Phrase>;

/** `cause` is the server's status codes, or the connection's error code. None quotes an answer, which could echo the password. */
const MAIL_FAULTS = {
  refused: [
    'The mail server refused the address or the message ({cause})',
    '메일 서버가 이 주소 또는 메일을 거부했습니다({cause}).',
  ],
  deferred: [
    'The mail server asked to try this mail again later ({cause})',
    '메일 서버가 이 메일을 나중에 다시 보내라고 응답했습니다({cause}).',
  ],
  'connection-failed': [
    'The mail server cannot be reached, or is not taking mail ({cause})',
    '메일 서버에 연결할 수 없거나 서버가 메일을 받지 않습니다({cause}).',
  ],
  'tls-failed': [
    'No TLS connection to the mail server could be made ({cause}). Check its port, its certificate, and that it offers TLS',
    '메일 서버와 TLS로 연결하지 못했습니다({cause}). 포트, 인증서와 TLS 지원 여부를 확인해 주세요.',
  ],
  'login-failed': [
    'The mail server did not accept the login ({cause}). Check the user and password in SMTP_URL',
    '메일 서버에 로그인하지 못했습니다({cause}). SMTP_URL의 계정과 비밀번호를 확인해 주세요.',
  ],
  'sender-refused': [
    'The mail server does not let this sender send ({cause}). Check MAIL_FROM, and the account’s rights and quota',
    '메일 서버가 보내는 사람을 거부했습니다({cause}). MAIL_FROM과 계정의 권한, 발송 한도를 확인해 주세요.',
  ],
  internal: [
    'Leavebook met a fault of its own: {detail}',
    '예상하지 못한 오류가 발생했습니다. 원인은 서버 로그에 있습니다.',
  ],
} as const satisfies Sentences;

export type MailFault = FactOf<typeof MAIL_FAULTS>;
export const describeMailFault = describer(MAIL_FAULTS);
