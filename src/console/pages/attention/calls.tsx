import { api } from '../../api/client.js';
import type { Paged } from '../../api/hooks.js';
import type { Item } from '../../api/routes.js';
import { failureText } from '../../text/facts.js';
import { formatExactInstant, formatInstant, formatRange } from '../../text/format.js';
import { glossary, translator } from '../../text/language.js';
import { attentionName, nameWithId, word } from '../../text/words.js';
import { BulkDialog, type Report } from '../../ui/bulk.js';
import { PlanSummary } from '../../ui/plan-parts.js';
import { WorkList, type Action } from './work-list.js';

type Call = Item<'/v1/approval-calls'>;

const t = translator({
  hint: [
    'Leavebook could not get these through to the approval system, and keeps trying by itself. Once the cause is mended, “Retry now” saves the wait.',
    '결재 시스템에 보내지 못한 요청이며, 자동으로 계속 재시도합니다. 원인을 해결했다면 “지금 재시도”로 바로 보낼 수 있습니다.',
  ],
  since: ['since {at}', '{at}부터'],
  succeeded: ['It went through.', '호출에 성공했습니다.'],
  refused: [
    'The approval system refused the draft. The plan is now “Draft failed”, and holds no days.',
    '결재 시스템이 상신을 거부했습니다. 신청은 상신 실패 상태가 되었고 일수는 돌려주었습니다.',
  ],
  failed: ['It failed again. {why}', '다시 실패했습니다. {why}'],
  pending: ['It was sent, and has no answer yet.', '호출했지만 아직 응답이 없습니다.'],
  settled: ['It had been settled already.', '이미 처리된 호출입니다.'],
  dismiss: ['Give up', '중단'],
  dismissHint: [
    'Leavebook stops trying. Do this once the document has been dealt with in the approval system itself.',
    '더 이상 시도하지 않습니다. 결재 시스템에서 해당 문서를 직접 처리한 경우에만 중단하세요.',
  ],
  deletesCallback: [
    'The callback is deleted unread, with any decision that it holds.',
    '콜백은 해석되지 않은 채 삭제되며, 그 안에 담긴 결재 결과도 함께 사라집니다.',
  ],
  dismissed: ['Given up.', '중단했습니다.'],
});

const actionName = glossary<Call['action']>({
  create: ['Create the document', '결재 상신'],
  withdraw: ['Withdraw the document', '결재 회수'],
  recheck: ['Look for a second document', '중복 문서 확인'],
  reconcile: ['Look up a silent document', '결재 상태 조회'],
  fetch: ['Read a document', '결재 문서 조회'],
  read: ['Read a callback', '콜백 해석'],
  discover: ['List new documents', '새 문서 목록 조회'],
  prepare: ['Subscribe to the forms', '양식 구독'],
});

function nameOf({ action, plan, documentId, createdAt }: Call): string {
  const about = [
    plan && nameWithId({ ...plan, name: plan.employeeName }),
    plan && formatRange(plan.startDate, plan.endDate),
    documentId,
  ];
  const subject = about.filter(Boolean).join(' · ') || t('since', { at: formatExactInstant(createdAt) });
  return `${actionName(action)} · ${subject}`;
}

async function attempt({ id }: Call): Promise<Report> {
  const { result, call } = await api.post('/v1/approval-calls/{id}/attempt', { params: { id } });
  const report = t(result, { why: call ? failureText(call) : '' });
  return result === 'succeeded' || result === 'settled' ? report : { notDone: report };
}

async function dismiss({ id }: Call) {
  await api.post('/v1/approval-calls/{id}/dismiss', { params: { id } });
  return t('dismissed');
}

const actions = (): Action<Call>[] => [
  {
    label: word('retryNow'),
    dialog: (calls) => <BulkDialog submit={word('retryNow')} items={calls} nameOf={nameOf} send={attempt} />,
  },
  {
    label: t('dismiss'),
    isFor: ({ dismissible }) => dismissible,
    dialog: (calls) => (
      <BulkDialog submit={t('dismiss')} items={calls} nameOf={nameOf} send={dismiss} dangerous>
        <p>{t('dismissHint')}</p>
        {calls.some(({ action }) => action === 'read') && <p>{t('deletesCallback')}</p>}
      </BulkDialog>
    ),
  },
];

export const FailingCalls = ({ from, count }: { from: Paged<Call>; count: number }) => (
  <WorkList
    title={attentionName('failingCalls')}
    hint={t('hint')}
    count={count}
    from={from}
    actions={actions()}
    heading={(call) => <strong>{nameOf(call)}</strong>}
  >
    {(call) => (
      <>
        <p>{failureText(call)}</p>
        {call.planId && <PlanSummary id={call.planId} kind={call.planKind} />}
        <p class="muted">{word('attempts', { count: call.attempts, at: formatInstant(call.nextAttemptAt) })}</p>
      </>
    )}
  </WorkList>
);
