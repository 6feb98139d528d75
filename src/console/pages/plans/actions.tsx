// What can be done with a plan: the buttons of its page, and their dialogs.
import { useState } from 'preact/hooks';
import { api } from '../../api/client.js';
import { Refusal } from '../../api/problem.js';
import type { Body } from '../../api/routes.js';
import { isWaiting, type Plan } from '../../api/types.js';
import { linkTo, planLink } from '../../route.js';
import { may, me } from '../../session.js';
import { formatDay } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { headlineOf, periodOf } from '../../text/plans.js';
import { statusName, word } from '../../text/words.js';
import { BulkDialog } from '../../ui/bulk.js';
import { DialogButton, FormDialog } from '../../ui/dialog.js';
import { Checkbox, Input, ReasonInput, toggled } from '../../ui/fields.js';
import { useRouting } from '../requests/form.js';
import { isOpenToCaller } from '../rules/binding.js';

const t = translator({
  unchanged: ['Nothing changed: it was so already.', '이미 처리되어 있어 바뀐 것이 없습니다.'],
  now: ['It is now “{status}”.', '{status} 상태가 되었습니다.'],
  shortened: ['Those days are cancelled. What remains: {plan}', '선택한 날짜를 취소했습니다. 남은 신청: {plan}'],
  approve: [
    'This approves without an approval document. The reason is kept in the timeline.',
    '결재 문서 없이 승인합니다. 사유는 처리 이력에 남습니다.',
  ],
  reject: [
    'Anything reserved is given back, and the employee sees the reason.',
    '미리 빼 둔 일수는 돌려주며, 신청자에게 사유가 표시됩니다.',
  ],

  cancelSome: ['Cancel the chosen days', '선택한 날짜 취소'],
  final: ['This cannot be undone.', '취소하면 되돌릴 수 없습니다.'],
  approved: [
    'This plan is approved. Cancelling takes effect at once, and no approver is asked.',
    '이미 승인된 신청입니다. 결재 없이 바로 취소됩니다.',
  ],
  oldDays: [
    'The approval document does not change: the approver still sees the original days. Tell them, or cancel the whole plan and request again.',
    '결재 문서는 바뀌지 않아 결재자에게는 처음 신청한 날짜가 그대로 보입니다. 결재자에게 알리거나, 전체를 취소하고 다시 신청하세요.',
  ],
  onlySome: ['Only some of its days', '일부 날짜만 취소'],
  whichDays: ['Days to cancel', '취소할 날짜'],
  askHint: [
    'The plan stands until this request is approved.',
    '이 신청이 승인될 때까지 기존 신청은 그대로 유지됩니다.',
  ],
  asked: ['The cancel request is saved.', '취소 신청을 저장했습니다.'],

  change: ['Ask to change', '변경 신청'],
  link: ['Add approval ID', '결재번호 연결'],
  send: ['Send for approval', '결재 상신'],
  sendHint: ['This asks the approval system for a document.', '결재 시스템에 결재 문서를 요청합니다.'],
});

function reportOf(before: Plan, after: Plan & { changed: boolean }): string {
  if (!after.changed) return t('unchanged');
  if (after.status === before.status) return t('shortened', { plan: headlineOf(after) });
  return t('now', { status: statusName(after.status) });
}

type Action = 'approve' | 'reject' | 'cancel' | 'request-approval';

/** It goes with the version on screen, and gives the sentence that says what it did. */
async function command(
  plan: Plan,
  action: Action,
  body: Body<`/v1/leave-plans/{id}/${Action}`>,
  idempotencyKey: string,
) {
  const sent = { params: { id: plan.id }, version: plan.version, body, idempotencyKey };
  return reportOf(plan, await api.post(`/v1/${plan.kind}s/{id}/${action}`, sent));
}

async function link(plan: Plan, approvalId: string) {
  const sent = { params: { id: plan.id }, version: plan.version, body: { approvalId } };
  return reportOf(plan, await api.put(`/v1/${plan.kind}s/{id}/approval`, sent));
}

/** HR's own decision on requests that have no document. */
export function DecideDialog({ plans, decision }: { plans: Plan[]; decision: 'approve' | 'reject' }) {
  const [reason, setReason] = useState('');
  return (
    <BulkDialog
      submit={word(decision)}
      dangerous={decision === 'reject'}
      items={plans}
      nameOf={(plan) => `${plan.employeeId} · ${headlineOf(plan)} · ${periodOf(plan)}`}
      send={(plan, idempotencyKey) => command(plan, decision, { reason }, idempotencyKey)}
    >
      <p>{t(decision)}</p>
      <ReasonInput value={reason} onValue={setReason} required />
    </BulkDialog>
  );
}

/** The form's `fields`, and `chosen()` for the body that they make. */
function useCancellation(plan: Plan) {
  const all = plan.kind === 'leave-plan' ? plan.days.map(({ date }) => date) : [];
  const [isPartial, setPartial] = useState(false);
  const [dates, setDates] = useState<string[]>([]);
  const [reason, setReason] = useState('');
  const fields = (
    <>
      {all.length > 1 && (
        <Checkbox checked={isPartial} onChecked={setPartial}>
          {t('onlySome')}
        </Checkbox>
      )}
      {isPartial && (
        <fieldset>
          <legend>{t('whichDays')}</legend>
          {all.map((date) => (
            <Checkbox key={date} checked={dates.includes(date)} onChecked={(on) => setDates(toggled(dates, date, on))}>
              {formatDay(date)}
            </Checkbox>
          ))}
        </fieldset>
      )}
      <ReasonInput value={reason} onValue={setReason} />
    </>
  );
  function chosen() {
    if (isPartial && dates.length === 0) throw new Refusal({ code: 'no-day-chosen' });
    return { reason, dates: isPartial ? dates : null };
  }
  return { fields, isPartial, chosen };
}

function CancelDialog({ plan }: { plan: Plan }) {
  const { fields, isPartial, chosen } = useCancellation(plan);
  const isWithApprover = plan.status === 'Drafting' || plan.status === 'InApproval';
  return (
    <FormDialog
      title={word('cancel')}
      submit={isPartial ? t('cancelSome') : word('cancel')}
      onSubmit={(idempotencyKey) => command(plan, 'cancel', chosen(), idempotencyKey)}
      dangerous
    >
      {plan.status === 'Approved' && <p class="note warn">{t('approved')}</p>}
      <p>{t('final')}</p>
      {fields}
      {isPartial && isWithApprover && <p class="note warn">{t('oldDays')}</p>}
    </FormDialog>
  );
}

/** Makes a request that needs approval, where `CancelDialog` acts at once. */
function AskToCancelDialog({ plan }: { plan: Plan }) {
  const { fields, chosen } = useCancellation(plan);
  const { fields: routingFields, routing } = useRouting();
  async function ask(idempotencyKey: string) {
    const body = { planId: plan.id, ...chosen(), ...routing };
    const { id } = await api.post('/v1/cancel-requests', { body, idempotencyKey });
    location.hash = planLink(id, 'cancel-request');
    return t('asked');
  }
  return (
    <FormDialog title={word('askToCancel')} submit={word('askToCancel')} onSubmit={ask}>
      <p>{t('askHint')}</p>
      {fields}
      {routingFields}
    </FormDialog>
  );
}

function LinkDialog({ plan }: { plan: Plan }) {
  const [approvalId, setApprovalId] = useState('');
  return (
    <FormDialog title={t('link')} onSubmit={() => link(plan, approvalId)}>
      <Input label={word('approvalId')} value={approvalId} onValue={setApprovalId} required />
    </FormDialog>
  );
}

const SendDialog = ({ plan }: { plan: Plan }) => (
  <FormDialog title={t('send')} submit={t('send')} onSubmit={(key) => command(plan, 'request-approval', {}, key)}>
    <p>{t('sendHint')}</p>
  </FormDialog>
);

/** `followers` are the requests to change or cancel the plan. */
export function PlanActions({ plan, followers }: { plan: Plan; followers: Plan[] }) {
  const isStaff = may('keep-records');
  if (!isStaff && plan.employeeId !== me().employeeId) return null;
  const isPlanned = plan.status === 'Planned';
  const isInForce = plan.status === 'Approved' && plan.kind !== 'cancel-request';
  const isOpen = plan.kind !== 'leave-plan' || isOpenToCaller(plan.leaveType);
  const mayAsk = isOpen && isInForce && !followers.some(isWaiting);
  return (
    <>
      {isPlanned && me().canRequestApproval && (
        <DialogButton dialog={<SendDialog plan={plan} />}>{t('send')}</DialogButton>
      )}
      {isPlanned && isStaff && <DialogButton dialog={<LinkDialog plan={plan} />}>{t('link')}</DialogButton>}
      {isPlanned &&
        may('manage') &&
        (['approve', 'reject'] as const).map((decision) => (
          <DialogButton dialog={<DecideDialog plans={[plan]} decision={decision} />}>{word(decision)}</DialogButton>
        ))}
      {mayAsk && plan.kind === 'leave-plan' && (
        <a class="button" href={linkTo('request', { replaces: plan.id })}>
          {t('change')}
        </a>
      )}
      {mayAsk && <DialogButton dialog={<AskToCancelDialog plan={plan} />}>{word('askToCancel')}</DialogButton>}
      {isOpen && (isWaiting(plan) || (isInForce && isStaff)) && (
        <DialogButton dialog={<CancelDialog plan={plan} />}>{word('cancel')}</DialogButton>
      )}
    </>
  );
}
