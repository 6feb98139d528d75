// What can be done with a plan: the buttons of its page, and their dialogs.
import { useState } from 'preact/hooks';
import { api } from '../../api/client.js';
import { useEmployeeNames } from '../../api/employee-names.js';
import { Refusal } from '../../api/problem.js';
import type { Body } from '../../api/routes.js';
import { isWaiting, type Plan } from '../../api/types.js';
import { linkTo, planLink } from '../../route.js';
import { may, me } from '../../session.js';
import { formatDay } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { bookingNameOf, headlineOf, periodOf, requestNameOf, targetIdOf } from '../../text/plans.js';
import { nameWithId, word } from '../../text/words.js';
import { BulkDialog } from '../../ui/bulk.js';
import { DialogButton, FormDialog } from '../../ui/dialog.js';
import { Checkbox, Input, ReasonInput, toggled } from '../../ui/fields.js';
import { DEFAULT_ROUTING, RoutingFields, routingOf } from '../requests/routing.js';
import { isOpenToCaller } from '../rules/binding.js';
import type { PlanInContext } from './status.js';

const t = translator({
  unchanged: ['Nothing changed: it was so already.', '이미 처리되어 있어 바뀐 것이 없습니다.'],
  shortened: ['Those days are cancelled. What remains: {plan}', '선택한 날짜를 취소했습니다. 남은 신청: {plan}'],
  cancelled: ['The {booking} is cancelled.', '{booking} 일정을 취소했습니다.'],
  Planned: ['The {request} is saved.', '{request}을 저장했습니다.'],
  Drafting: ['The {request} is being sent for approval.', '{request}을 상신하고 있습니다.'],
  InApproval: ['The {request} now waits for the approver.', '{request}이 결재 중입니다.'],
  Approved: ['The {request} is approved.', '{request}이 승인되었습니다.'],
  Rejected: ['The {request} is rejected.', '{request}이 반려되었습니다.'],
  Cancelled: ['The {request} is withdrawn.', '{request}이 철회되었습니다.'],
  DraftFailed: ['The {request} did not reach an approver.', '{request}이 상신되지 않았습니다.'],

  approve: ['Approve the {request}', '{request} 승인'],
  approveHint: [
    'This approves without an approval document. The reason is kept in the timeline.',
    '결재 문서 없이 승인합니다. 사유는 처리 이력에 남습니다.',
  ],
  approveChange: [
    'Approving a change request cancels the earlier leave, and books the new dates in its place.',
    '변경 신청을 승인하면 기존 휴가는 취소되고 새 일정이 적용됩니다.',
  ],
  approveCancel: [
    'Approving a cancel request cancels what it names. That cannot be undone.',
    '취소 신청을 승인하면 대상 일정이 취소되며 되돌릴 수 없습니다.',
  ],
  reject: ['Reject the {request}', '{request} 반려'],
  rejectHint: [
    'Anything reserved is given back, and the employee sees the reason.',
    '미리 빼 둔 일수는 돌려주며, 신청자에게 사유가 표시됩니다.',
  ],
  rejectFollower: [
    'Rejecting a request to change or cancel a plan leaves that plan as it is.',
    '변경·취소 신청을 반려해도 기존 일정은 바뀌지 않습니다.',
  ],

  withdraw: ['Withdraw the {request}', '{request} 철회'],
  withdrawHint: [
    'It will not be decided. To ask again, make a new request.',
    '철회하면 결재가 진행되지 않습니다. 필요하면 새로 신청해야 합니다.',
  ],
  stays: ['The {booking} stays approved: {period}.', '기존 {booking} 일정({period})은 승인된 상태로 유지됩니다.'],
  cancel: ['Cancel the {booking} now', '{booking} 바로 취소'],
  cancelHint: [
    'This {booking} is approved. Cancelling takes effect at once, and no approver is asked. It cannot be undone.',
    '이미 승인된 {booking} 일정입니다. 결재 없이 바로 취소되며 되돌릴 수 없습니다.',
  ],
  noReturn: [
    'The earlier leave that this replaced ({period}) does not come back, so neither will remain. To go back to those dates, ask to change the leave instead.',
    '변경 전 휴가({period})는 되살아나지 않으므로 두 휴가 모두 없어집니다. 원래 날짜로 되돌리려면 휴가 변경을 신청하세요.',
  ],
  cancelSome: ['Cancel the chosen days', '선택한 날짜 취소'],
  oldDays: [
    'The approval document does not change: the approver still sees the original days. Tell them, or withdraw the whole request and ask again.',
    '결재 문서는 바뀌지 않아 결재자에게는 처음 신청한 날짜가 그대로 보입니다. 결재자에게 알리거나, 전체를 철회하고 다시 신청하세요.',
  ],
  onlySome: ['Only some of its days', '일부 날짜만 취소'],
  whichDays: ['Days to cancel', '취소할 날짜'],
  ask: ['Ask to cancel the {booking}', '{booking} 취소 신청'],
  askHint: [
    'The {booking} stays approved until this request is approved.',
    '취소 신청이 승인될 때까지 {booking} 일정은 그대로 유지됩니다.',
  ],

  change: ['Ask to change the leave', '휴가 변경 신청'],
  link: ['Add approval ID', '결재번호 연결'],
  linkHint: [
    'Give the ID of this {request}’s document in the approval system. The decision on that document then decides it.',
    '결재 시스템에 올린 이 {request}의 결재번호를 입력하세요. 그 문서의 결재 결과가 이 신청에 반영됩니다.',
  ],
  send: ['Send for approval', '결재 상신'],
  sendHint: [
    'This asks the approval system for a document for this {request}.',
    '결재 시스템에 이 {request}의 결재 문서를 요청합니다.',
  ],
});

const namesOf = (plan: Plan) => ({ request: requestNameOf(plan), booking: bookingNameOf(plan) });

function reportOf(before: Plan, after: Plan & { changed: boolean }): string {
  if (!after.changed) return t('unchanged');
  if (after.status === before.status) return t('shortened', { plan: headlineOf(after) });
  return t(before.status === 'Approved' ? 'cancelled' : after.status, namesOf(after));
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

type Decision = 'approve' | 'reject';

/** What a decision does to the plan that this one asks to change or cancel. */
function effectOf(plan: Plan, decision: Decision) {
  if (!targetIdOf(plan)) return [];
  if (decision === 'reject') return t('rejectFollower');
  return t(plan.kind === 'cancel-request' ? 'approveCancel' : 'approveChange');
}

interface DecideDialogProps {
  plans: Plan[];
  decision: Decision;
  submit?: string;
}

/** HR's own decision on requests that have no document. */
export function DecideDialog({ plans, decision, submit = word(decision) }: DecideDialogProps) {
  const [reason, setReason] = useState('');
  const nameOf = useEmployeeNames(plans.map(({ employeeId }) => employeeId));
  const whose = ({ employeeId }: Plan) => nameWithId({ employeeId, name: nameOf(employeeId) });
  const effects = new Set(plans.flatMap((plan) => effectOf(plan, decision)));
  return (
    <BulkDialog
      submit={submit}
      dangerous={decision === 'reject'}
      items={plans}
      nameOf={(plan) => `${whose(plan)} · ${headlineOf(plan)} · ${periodOf(plan)}`}
      send={(plan, idempotencyKey) => command(plan, decision, { reason }, idempotencyKey)}
    >
      <p>{t(`${decision}Hint`)}</p>
      {Array.from(effects, (effect) => (
        <p>{effect}</p>
      ))}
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
  return { fields, isPartial, takesAll: !isPartial || dates.length === all.length, chosen };
}

/** For a request that still waits. */
function WithdrawDialog({ plan, target }: PlanInContext) {
  const { fields, isPartial, chosen } = useCancellation(plan);
  const title = t('withdraw', namesOf(plan));
  const stays = target?.status === 'Approved' && t('stays', { ...namesOf(target), period: periodOf(target) });
  async function withdraw(idempotencyKey: string) {
    const report = await command(plan, 'cancel', chosen(), idempotencyKey);
    return stays ? `${report} ${stays}` : report;
  }
  return (
    <FormDialog title={title} submit={isPartial ? t('cancelSome') : title} onSubmit={withdraw} dangerous>
      {!isPartial && <p>{t('withdrawHint')}</p>}
      {stays && <p class="note info">{stays}</p>}
      {fields}
      {isPartial && plan.status !== 'Planned' && <p class="note warn">{t('oldDays')}</p>}
    </FormDialog>
  );
}

/** Someone who cancels an approved change may expect the earlier leave back. */
const NoReturnNote = ({ plan, target }: PlanInContext) =>
  target?.replacedBy === plan.id ? <p class="note warn">{t('noReturn', { period: periodOf(target) })}</p> : null;

/** For an approved plan. */
function CancelDialog(loaded: PlanInContext) {
  const { plan } = loaded;
  const { fields, isPartial, takesAll, chosen } = useCancellation(plan);
  const title = t('cancel', namesOf(plan));
  return (
    <FormDialog
      title={title}
      submit={isPartial ? t('cancelSome') : title}
      onSubmit={(idempotencyKey) => command(plan, 'cancel', chosen(), idempotencyKey)}
      dangerous
    >
      <p>{t('cancelHint', namesOf(plan))}</p>
      {takesAll && <NoReturnNote {...loaded} />}
      {fields}
    </FormDialog>
  );
}

/** Makes a request that needs approval, where `CancelDialog` acts at once. */
function AskToCancelDialog(loaded: PlanInContext) {
  const { plan } = loaded;
  const { fields, takesAll, chosen } = useCancellation(plan);
  const [routing, setRouting] = useState(DEFAULT_ROUTING);
  const title = t('ask', namesOf(plan));
  async function ask(idempotencyKey: string) {
    const body = { planId: plan.id, ...chosen(), ...routingOf(routing) };
    const request = await api.post('/v1/cancel-requests', { body, idempotencyKey });
    location.hash = planLink(request.id, request.kind);
    return t(request.status, namesOf(request));
  }
  return (
    <FormDialog title={title} submit={title} onSubmit={ask}>
      <p>{t('askHint', namesOf(plan))}</p>
      {takesAll && <NoReturnNote {...loaded} />}
      {fields}
      <RoutingFields value={routing} onValue={setRouting} />
    </FormDialog>
  );
}

function LinkDialog({ plan }: { plan: Plan }) {
  const [approvalId, setApprovalId] = useState('');
  return (
    <FormDialog title={t('link')} submit={t('link')} onSubmit={() => link(plan, approvalId)}>
      <p>{t('linkHint', namesOf(plan))}</p>
      <Input label={word('approvalId')} value={approvalId} onValue={setApprovalId} required />
    </FormDialog>
  );
}

const SendDialog = ({ plan }: { plan: Plan }) => (
  <FormDialog title={t('send')} submit={t('send')} onSubmit={(key) => command(plan, 'request-approval', {}, key)}>
    <p>{t('sendHint', namesOf(plan))}</p>
  </FormDialog>
);

export function PlanActions(loaded: PlanInContext) {
  const { plan, followers } = loaded;
  const names = namesOf(plan);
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
          <DialogButton dialog={<DecideDialog plans={[plan]} decision={decision} submit={t(decision, names)} />}>
            {t(decision, names)}
          </DialogButton>
        ))}
      {mayAsk && plan.kind === 'leave-plan' && (
        <a class="button" href={linkTo('request', { replaces: plan.id })}>
          {t('change')}
        </a>
      )}
      {mayAsk && <DialogButton dialog={<AskToCancelDialog {...loaded} />}>{t('ask', names)}</DialogButton>}
      {isOpen && isWaiting(plan) && (
        <DialogButton dialog={<WithdrawDialog {...loaded} />}>{t('withdraw', names)}</DialogButton>
      )}
      {isInForce && isStaff && <DialogButton dialog={<CancelDialog {...loaded} />}>{t('cancel', names)}</DialogButton>}
    </>
  );
}
