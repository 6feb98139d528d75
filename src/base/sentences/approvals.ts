// What became of a message from the approval system, and of a call to it.
import { describeProblem, type ProblemFact } from './problems.js';
import { describer, type FactOf, type Phrase, type Sentences } from './reader.js';

const OTHER_DRAFT = [
  'The callback came with the token of one draft, and names another document',
  '콜백이 해당 기안이 아닌 다른 문서를 가리킵니다.',
] as const;

/** What makes a message invalid. */
const MESSAGE_FAULTS = {
  'not-json': ['The message is not JSON', '메시지가 올바른 JSON 형식이 아닙니다.'],
  'not-an-object': ['The message is not a JSON object', '메시지가 올바른 JSON 형식이 아닙니다.'],
  'bad-field': ['{field} {message}', '메시지의 {field} 값이 없거나 읽을 수 없습니다.'],
  'unknown-status': [
    'The status {status:quoted} is not known. Add it to the mapping file and retry, or dismiss the message',
    '알 수 없는 상태 값입니다: {status:quoted}. 매핑 파일에 추가한 뒤 재시도하거나 제외하세요.',
  ],
  undecodable: [
    'The callback cannot be decoded as {encoding}. Set the mapping’s encoding, restart and retry',
    '{encoding} 인코딩으로 읽을 수 없는 메시지입니다. 매핑 파일에 encoding을 지정하고 다시 시작한 뒤 재시도하세요.',
  ],
  'too-many-fields': ['The form has more than {most:number} fields', '메시지의 항목이 {most:number}개를 넘습니다.'],
  'connector-failed': ['The connector could not read it: {detail}', '커넥터가 이 메시지를 해석하지 못했습니다.'],
  'other-draft': OTHER_DRAFT,
  'database-refused': [
    'The database refused this message (SQLSTATE {state}). Retry it once the cause is mended',
    '데이터베이스가 이 메시지를 거부했습니다(오류 {state}). 원인을 해결한 뒤 재시도하세요.',
  ],
} as const satisfies Sentences;

/** Why a message has its outcome. */
const OUTCOME_REASONS = {
  ...MESSAGE_FAULTS,
  'passing-state': ['A passing state, not a decision', '최종 결과가 아닌 진행 상태입니다.'],
  'other-form': ['The mapping says that it is about another form', '다른 양식의 문서입니다.'],
  'looked-up': [
    'It only names documents, which Leavebook now looks up',
    '문서만 알려 주는 메시지입니다. 결재 시스템에서 해당 문서를 조회합니다.',
  ],
  'no-plan': [
    'No plan has this approval ID yet',
    '이 결재번호를 가진 신청이 아직 없습니다.',
    'No plan has this approvalId yet',
  ],
  queued: [
    'Other work has locked its plan. The message is handled as soon as that ends',
    '다른 작업이 이 신청을 처리하고 있습니다. 끝나면 자동으로 반영됩니다.',
  ],
  'plan-status': [
    '{status:status} came for a plan that is {planStatus:status}',
    '이미 {planStatus:status} 상태인 신청에 {status:status} 결과가 도착했습니다.',
  ],
  'stale-cancel': [
    'The plan has an approval that is later than this Cancel',
    '이 취소보다 나중에 승인된 기록이 있습니다.',
  ],
  superseded: [
    'The document was edited or ended after this message, so its plan no longer counts',
    '이 메시지 뒤에 문서가 수정되거나 종결되어, 이 내용은 더 이상 유효하지 않습니다.',
  ],
  'awaits-revision': [
    'It approves a revision that is held, and takes effect when that revision does',
    '아직 반영되지 않은 수정본에 대한 승인입니다. 그 수정본이 반영되면 함께 반영됩니다.',
  ],
  'other-revision': [
    'The approver saw another revision of the document than the one that its plan is',
    '결재자가 본 문서 내용이 현재 신청 내용과 다릅니다.',
  ],
  'approved-other-revision': [
    'It approved the plan, but a message that came later shows that the approver saw another revision',
    '신청을 승인했지만, 뒤늦게 온 메시지에 따르면 결재자가 본 문서 내용은 이 신청과 다릅니다.',
  ],
  'ends-document': ['The document ended before it had a plan', '신청이 만들어지기 전에 문서가 종결되었습니다.'],
  'document-ended': [
    'The document was {planStatus:status} before it had a plan',
    '신청이 만들어지기 전에 문서가 {planStatus:status} 처리되었습니다.',
  ],
  overruled: ['An operator let an approval win over it', '담당자가 이 결과 대신 승인을 반영했습니다.'],
  refused: ({ problem }: { problem: ProblemFact }, reader) => describeProblem(problem, reader),
  'dismissed-too-early': [
    'It was dismissed before its plan came. Apply it, or dismiss it again',
    '신청이 들어오기 전에 제외한 결과입니다. 반영하거나 다시 제외하세요.',
  ],
  repeat: ['A repeat of an earlier message', '앞서 받은 메시지와 같습니다.', 'A repeat of message {messageId}'],
  'already-so': ['The plan was {planStatus:status} already', '신청이 이미 {planStatus:status} 상태였습니다.'],
  'applied-by': ['Applied by {by:caller}', '{by:caller} 반영'],
  dismissed: ['{reason} ({was:outcome}, dismissed by {by:caller})', '{reason} ({by:caller} 제외)'],
} as const satisfies Sentences;

export type MessageFault = FactOf<typeof MESSAGE_FAULTS>;
export type OutcomeReason = FactOf<typeof OUTCOME_REASONS>;
export const describeReason = describer(OUTCOME_REASONS);

/** A refused request goes by the refusal's own code. */
export const codeOf = (reason: OutcomeReason) => (reason.code === 'refused' ? reason.problem.code : reason.code);

function hintFor(status: number): Phrase | undefined {
  if (status === 401 || status === 403) return ['Check APPROVAL_SERVICE_TOKEN', '연동 인증 정보를 확인해 주세요.'];
  if (status >= 300 && status < 400) {
    return [
      'Redirects are not followed: set APPROVAL_SERVICE_URL to the final one',
      'APPROVAL_SERVICE_URL 설정을 확인해 주세요.',
    ];
  }
  if (status !== 404) return undefined;
  return [
    'It has no such document, or APPROVAL_SERVICE_URL is wrong',
    '그런 문서가 없거나 APPROVAL_SERVICE_URL 설정이 잘못되었습니다.',
  ];
}

/** Why an attempt at a call proved nothing. These are logged and listed, so none quotes an answer: it could echo a token. */
const CALL_FAULTS = {
  timeout: ['No answer within {ms:duration}', '{ms:duration} 안에 응답이 없었습니다.'],
  'connection-failed': ['The connection failed ({cause})', '결재 시스템에 연결하지 못했습니다({cause}).'],
  abandoned: [
    'The process gave up the call, as it stopped or lost its database',
    '호출 도중 서버가 멈췄거나 데이터베이스 연결이 끊겼습니다.',
  ],
  'unexpected-status': (values: { purpose: string; status: number }, reader) => {
    const answered = reader.say(
      [
        'The approval system answered with the HTTP status {status:digits}',
        '결재 시스템이 상태 코드 {status:digits}(으)로 응답했습니다.',
        'The {purpose} was answered with {status:digits}',
      ],
      values,
    );
    const hint = hintFor(values.status);
    if (!hint) return answered;
    return reader.say(['{answered}. {hint}', '{answered} {hint}'], { answered, hint: reader.say(hint, {}) });
  },
  'answer-too-large': ['The answer is larger than 1 MiB', '응답이 너무 큽니다.'],
  'undecodable-answer': [
    'The answer is not text in the charset of its Content-Type, or in UTF-8 if it names none',
    '응답의 문자 인코딩이 맞지 않습니다.',
  ],
  'unusable-answer': [
    'The answer to the {purpose} lacks what it must have, such as a usable documentId',
    '응답에 꼭 필요한 값이 빠져 있습니다.',
  ],
  'unreadable-lookup': ({ fault }: { fault: MessageFault }, reader) =>
    reader.say(['The answer to the lookup cannot be read: {reason}', '응답을 해석할 수 없습니다. {reason}'], {
      reason: describeReason(fault, reader),
    }),
  'other-document': ['The answer to the lookup names another document', '다른 문서에 대한 응답이 왔습니다.'],
  'other-draft': OTHER_DRAFT,
  'still-undecided': [
    'The withdrawal was refused as too late, yet the document is undecided',
    '회수가 거부되었지만 문서는 아직 결재 중입니다.',
  ],
  'document-taken': [
    'The service gave the documentId {documentId}, which another plan has',
    '결재 시스템이 준 결재번호({documentId})를 이미 다른 신청이 쓰고 있습니다.',
  ],
  'unsafe-id': [
    'The documentId {documentId:quoted} cannot be part of a URL',
    '결재번호 {documentId:quoted}: 주소에 넣을 수 없는 값입니다.',
  ],
  'not-set-up': [
    'The approval system that is set up cannot do this. Check APPROVAL_CONNECTOR and APPROVAL_SERVICE_URL',
    '연결된 결재 시스템에서는 할 수 없는 작업입니다. 연동 설정을 확인해 주세요.',
  ],
  'connector-hung': ['The connector did nothing for {ms:duration}', '커넥터가 {ms:duration} 동안 멈춰 있었습니다.'],
  'quota-used-up': [
    'This month’s quota of {vendor} API calls is used up (code {vendorCode}). Calls wait until the 1st, or until the plan is raised',
    '이번 달 {vendor} API 호출 한도를 모두 썼습니다(코드 {vendorCode}). 다음 달 1일이 되거나 요금제를 올리면 다시 호출합니다.',
  ],
  'subscription-refused': [
    '{vendor} refused to subscribe to the form {form} (code {vendorCode}), and so sends no callbacks for it. Check the form’s code, and that the app has the scope {scopes}',
    '{vendor}에서 {form} 양식 구독을 거부해(코드 {vendorCode}) 콜백이 오지 않습니다. 양식 코드와 앱 권한({scopes})을 확인해 주세요.',
  ],
  // A connector words its own hints and details, in English only.
  'vendor-code': [
    '{vendor} answered with the code {vendorCode}. {hint}',
    '{vendor}에서 오류 코드 {vendorCode}(으)로 응답했습니다.',
  ],
  reported: ['{detail}', '커넥터가 오류를 알렸습니다. 내용은 영어 화면이나 서버 로그에 있습니다.'],
  internal: ['Leavebook failed: {detail}', '예상하지 못한 오류입니다. 원인은 서버 로그에 있습니다.'],
} as const satisfies Sentences;

export type CallFault = FactOf<typeof CALL_FAULTS>;
export const describeCallFault = describer(CALL_FAULTS);
