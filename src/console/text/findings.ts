// Why a message has its outcome.
import type { OutcomeReason } from '../../inbox/outcome-reasons.rules.js';
import type { Message } from '../api/types.js';
import { callerName } from './causes.js';
import { say, wording, type Phrase } from './language.js';
import { meaningOf } from './problems.js';
import { statusName } from './words.js';

const withStatuses =
  (phrase: Phrase) =>
  ({ status = '', planStatus }: { status?: string; planStatus: string }) =>
    say(phrase, { status: statusName(status), planStatus: statusName(planStatus) });

export const sayFinding = wording<OutcomeReason>({
  'not-json': ['The message is not JSON.', '메시지가 올바른 JSON 형식이 아닙니다.'],
  'not-an-object': ['The message is not a JSON object.', '메시지가 올바른 JSON 형식이 아닙니다.'],
  'bad-field': ['Its field {field} is missing or cannot be read.', '메시지의 {field} 값이 없거나 읽을 수 없습니다.'],
  'unknown-status': [
    'The status “{status}” is not known. Add it to the mapping file and retry, or dismiss the message.',
    '알 수 없는 상태 값입니다: “{status}”. 매핑 파일에 추가한 뒤 재시도하거나 제외하세요.',
  ],
  'database-refused': [
    'The database refused this message (error {state}). Retry it once the cause is mended.',
    '데이터베이스가 이 메시지를 거부했습니다(오류 {state}). 원인을 해결한 뒤 재시도하세요.',
  ],
  'passing-state': ['A step on the way, not a decision.', '최종 결과가 아닌 진행 상태입니다.'],
  'other-form': ['It is about another form.', '다른 양식의 문서입니다.'],
  'no-plan': ['No plan has this approval ID yet.', '이 결재번호를 가진 신청이 아직 없습니다.'],
  queued: [
    'Other work holds its plan. It will be judged by itself afterwards.',
    '다른 작업이 이 신청을 처리하고 있습니다. 끝나면 자동으로 반영됩니다.',
  ],
  'plan-status': withStatuses([
    '“{status}” came for a plan that was already “{planStatus}”.',
    '이미 {planStatus} 상태인 신청에 {status} 결과가 도착했습니다.',
  ]),
  'stale-cancel': ['The plan was approved after this cancellation.', '이 취소보다 나중에 승인된 기록이 있습니다.'],
  'ends-document': ['The document ended before it had a plan.', '신청이 만들어지기 전에 문서가 종결되었습니다.'],
  'document-ended': withStatuses([
    'The document was “{planStatus}” before it had a plan.',
    '신청이 만들어지기 전에 문서가 {planStatus} 처리되었습니다.',
  ]),
  overruled: ['An approval was applied over it.', '담당자가 이 결과 대신 승인을 반영했습니다.'],
  refused: ({ problem }) => meaningOf(problem),
  'dismissed-too-early': [
    'It was dismissed before its plan came. Apply it, or dismiss it again.',
    '신청이 들어오기 전에 제외한 결과입니다. 반영하거나 다시 제외하세요.',
  ],
  repeat: ['A repeat of an earlier message.', '앞서 받은 메시지와 같습니다.'],
  'already-so': withStatuses(['The plan was “{planStatus}” already.', '신청이 이미 {planStatus} 상태였습니다.']),
  'applied-by': ({ by }) => say(['Applied by {by}.', '{by} 반영'], { by: callerName(by) }),
  dismissed: ({ reason, by }) =>
    say(['{reason} (dismissed by {by})', '{reason} ({by} 제외)'], { reason, by: callerName(by) }),
});

export const findingText = ({ finding }: Pick<Message, 'finding'>) => finding && sayFinding(finding as OutcomeReason);
