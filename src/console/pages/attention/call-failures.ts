// Why a call to the approval system failed.
import type { CallFault } from '../../../calls/failures.rules.js';
import type { Item } from '../../api/routes.js';
import { sayFinding } from '../../text/findings.js';
import { formatDuration } from '../../text/format.js';
import { language, say, translator, wording } from '../../text/language.js';

const t = translator({
  status: [
    'The approval system answered with the status {status}.',
    '결재 시스템이 상태 코드 {status}로 응답했습니다.',
  ],
  token: ['Have its credentials checked.', '연동 인증 정보를 확인해 주세요.'],
  address: ['Have APPROVAL_SERVICE_URL checked.', 'APPROVAL_SERVICE_URL 설정을 확인해 주세요.'],
  missing: [
    'It has no such document, or APPROVAL_SERVICE_URL is wrong.',
    '그런 문서가 없거나 APPROVAL_SERVICE_URL 설정이 잘못되었습니다.',
  ],
  timeout: ['There was no answer within {time}.', '{time} 안에 응답이 없었습니다.'],
  hung: ['The connector did nothing for {time}.', '커넥터가 {time} 동안 멈춰 있었습니다.'],
  vendor: ['{vendor} answered with the code {vendorCode}.', '{vendor}에서 오류 코드 {vendorCode}로 응답했습니다.'],
});

function hintFor(status: number): string {
  if (status === 401 || status === 403) return t('token');
  if (status >= 300 && status < 400) return t('address');
  return status === 404 ? t('missing') : '';
}

/** A connector words its own details, in English only. */
const withDetail = (sentence: string, detail: string) => (language.value === 'en' ? `${sentence} ${detail}` : sentence);

const sentenceFor = wording<CallFault>({
  timeout: ({ ms }) => t('timeout', { time: formatDuration(ms / 1000) }),
  'connection-failed': ['The connection failed ({cause}).', '결재 시스템에 연결하지 못했습니다({cause}).'],
  abandoned: [
    'Leavebook stopped, or lost its database, during the call.',
    '호출 도중 서버가 멈췄거나 데이터베이스 연결이 끊겼습니다.',
  ],
  'unexpected-status': ({ status }) => `${t('status', { status })} ${hintFor(status)}`.trim(),
  'answer-too-large': ['The answer was too large.', '응답이 너무 큽니다.'],
  'unusable-answer': ['The answer lacks something that it must have.', '응답에 꼭 필요한 값이 빠져 있습니다.'],
  'unreadable-lookup': ({ fault }) =>
    `${say(['The answer cannot be read.', '응답을 해석할 수 없습니다.'])} ${sayFinding(fault)}`,
  'other-document': ['The answer names another document.', '다른 문서에 대한 응답이 왔습니다.'],
  'still-undecided': [
    'The withdrawal was refused as too late, yet the document is undecided.',
    '회수가 거부되었지만 문서는 아직 결재 중입니다.',
  ],
  'document-taken': [
    'The approval system gave the approval ID {documentId}, which another plan has.',
    '결재 시스템이 준 결재번호({documentId})를 이미 다른 신청이 쓰고 있습니다.',
  ],
  'unsafe-id': [
    'The approval ID “{documentId}” cannot be part of an address.',
    '결재번호 “{documentId}”: 주소에 넣을 수 없는 값입니다.',
  ],
  'vendor-code': (fault) => withDetail(t('vendor', fault), fault.hint),
  'not-set-up': [
    'The approval system that is set up cannot do this. Have its settings checked.',
    '연결된 결재 시스템에서는 할 수 없는 작업입니다. 연동 설정을 확인해 주세요.',
  ],
  'connector-hung': ({ ms }) => t('hung', { time: formatDuration(ms / 1000) }),
  reported: ({ detail }) =>
    withDetail(
      say([
        'The connector reported a failure.',
        '커넥터가 오류를 알렸습니다. 내용은 영어 화면이나 서버 로그에 있습니다.',
      ]),
      detail,
    ),
  internal: [
    'Something went wrong in Leavebook. Its log has the cause.',
    '예상하지 못한 오류입니다. 원인은 서버 로그에 있습니다.',
  ],
});

export const failureText = ({ failure }: Item<'/v1/approval-calls'>) =>
  failure ? sentenceFor(failure as CallFault) : '';
