// What a plan's status means, who acts next, and what became of its days and of the plans that it is tied to.
import { useItems } from '../../api/hooks.js';
import type { FoundPlan } from '../../api/plans.js';
import { isLive, isWaiting, type Plan } from '../../api/types.js';
import { linkTo, planLink } from '../../route.js';
import { may, me } from '../../session.js';
import { failureText } from '../../text/facts.js';
import { formatInstant } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { bookingNameOf, periodOf, requestNameOf, targetIdOf } from '../../text/plans.js';
import { leaveTypeOf } from '../../text/words.js';
import { STATUS_TONES } from '../../ui/plan-parts.js';

const t = translator({
  Planned: [
    'No approver has been asked. The {request} waits for HR to approve or reject it.',
    '결재자에게 전달되지 않았습니다. 인사 담당자의 승인 또는 반려를 기다립니다.',
  ],
  sendable: [
    'No approver has been asked yet. The {request} waits until it is sent for approval, or HR approves or rejects it.',
    '아직 결재자에게 전달되지 않았습니다. 결재를 상신하거나 인사 담당자가 승인·반려할 때까지 대기합니다.',
  ],
  Drafting: [
    'Its approval document has been asked for, and has not reached an approver yet.',
    '결재 문서를 요청했으며, 아직 결재자에게 전달되지 않았습니다.',
  ],
  draftOpen: [
    'A draft is ready in the approval system. The employee must submit it there within 24 hours.',
    '결재 시스템에 기안이 준비되었습니다. 신청자가 24시간 안에 그곳에서 상신해야 합니다.',
  ],
  openDraft: ['Open the draft', '기안 열기'],
  InApproval: [
    'The {request} waits for the approver, in the approval system.',
    '결재 시스템에서 {request}의 결재를 기다립니다.',
  ],
  Approved: ['The {request} is approved.', '{request}이 승인되었습니다.'],
  Rejected: ['The {request} was rejected.', '{request}이 반려되었습니다.'],
  Cancelled: ['The {booking} was cancelled.', '{booking} 일정이 취소되었습니다.'],
  withdrawn: ['The {request} was withdrawn.', '{request}이 철회되었습니다.'],
  DraftFailed: [
    'No approval document came of the {request}, so no approver saw it.',
    '결재 문서가 올라가지 않아 결재자에게 전달되지 않았습니다.',
  ],
  askAgain: ['To ask again, make a new request.', '필요하면 새로 신청하세요.'],

  'days-waiting': ['Its days are reserved meanwhile.', '그동안 일수는 잔여에서 미리 빼 둡니다.'],
  'days-approved': ['Its days count as used.', '일수는 사용으로 처리되었습니다.'],
  'days-ended': ['Its days were given back.', '일수는 돌려받았습니다.'],
  'time-waiting': ['Its time is held meanwhile.', '그동안 이 시간에는 겹치는 신청을 할 수 없습니다.'],
  'time-approved': ['It takes no days from a balance.', '잔여 일수는 차감되지 않습니다.'],
  'time-ended': ['Its time is free again.', '이 시간에 다시 신청할 수 있습니다.'],

  'replaced-approved': [
    'Another plan took its place, and only that one counts now: {period}.',
    '다른 신청으로 대체되었으며, 이제 그 신청({period})만 유효합니다.',
  ],
  'replaced-waiting': [
    'Another plan took its place, and is not approved yet: {period}.',
    '다른 신청({period})으로 대체되었으며, 그 신청은 아직 승인되지 않았습니다.',
  ],
  'replaced-ended': [
    'Another plan took its place, and has since been rejected or cancelled. This one did not come back, so neither counts now.',
    '다른 신청으로 대체되었으나 그 신청도 반려되거나 취소되었습니다. 이 신청은 되살아나지 않으므로 지금은 둘 다 유효하지 않습니다.',
  ],

  'change-waiting': [
    'The earlier leave stays approved meanwhile, and any further days are reserved.',
    '그동안 기존 휴가는 그대로이고, 더 필요한 일수만 미리 빼 둡니다.',
  ],
  'change-approved': ['It counts in place of the earlier leave.', '기존 휴가 대신 이 휴가가 적용됩니다.'],
  'change-beside': ['The earlier leave is in force too, so both count.', '기존 휴가도 유효하므로 둘 다 적용됩니다.'],
  'change-undone': [
    'The earlier leave ended when this change was approved, and did not come back. Neither counts now.',
    '기존 휴가는 이 변경이 승인될 때 취소되었고 되살아나지 않습니다. 지금은 두 휴가 모두 없습니다.',
  ],
  'cancel-waiting': ['Nothing is cancelled until it is approved.', '승인되기 전에는 아무것도 취소되지 않습니다.'],
  'cancel-days': ['The days that it names were cancelled.', '신청한 날짜가 취소되었습니다.'],
  'cancel-ended': ['It cancelled nothing.', '이 신청으로 취소된 것은 없습니다.'],
  'target-approved': [
    'The {booking} is still approved: {period}.',
    '기존 {booking} 일정({period})은 승인된 상태입니다.',
  ],
  'target-changed': [
    'Another plan has taken the place of the earlier {booking}: {period}.',
    '기존 {booking} 일정은 다른 신청({period})으로 대체되었습니다.',
  ],
  'target-cancelled': ['The {booking} is cancelled.', '{booking} 일정이 취소되었습니다.'],
  'target-ended': [
    'The earlier {booking} has been rejected or cancelled, and no longer counts.',
    '기존 {booking} 일정은 반려되거나 취소되어 더 이상 유효하지 않습니다.',
  ],

  pending: [
    'A {request} is waiting. Until that is approved, this {booking} stays as it is.',
    '{request}이 대기 중입니다. 승인되기 전까지 이 {booking} 일정은 그대로 유효합니다.',
  ],
  openPending: ['Open the {request}', '{request} 보기'],

  conflict: [
    'The approval system has sent something that disagrees with this status. The status may change once HR has settled that.',
    '결재 시스템에서 현재 상태와 맞지 않는 내용이 도착했습니다. 인사 담당자의 처리에 따라 상태가 바뀔 수 있습니다.',
  ],
  invalid: [
    'A message about it from the approval system could not be read, and may hold a decision. It waits for HR.',
    '결재 시스템에서 온 메시지를 해석하지 못했습니다. 결재 결과가 담겨 있을 수 있어 인사 담당자의 확인이 필요합니다.',
  ],
  create: [
    'Sending it to the approval system has failed so far. Leavebook keeps trying, so there is no need to ask again.',
    '결재 시스템에 상신하지 못하고 있습니다. 자동으로 계속 시도하므로 다시 신청하지 않아도 됩니다.',
  ],
  withdraw: [
    'Its document could not be withdrawn yet, so the approver may still see it. Leavebook keeps trying.',
    '결재 문서를 아직 회수하지 못해 결재자에게 보일 수 있습니다. 자동으로 계속 시도합니다.',
  ],
  reconcile: [
    'The approval system could not be asked how it stands, so it may have been decided already. Leavebook keeps trying.',
    '결재 시스템에서 진행 상태를 조회하지 못했습니다. 이미 결재되었을 수 있으며, 자동으로 계속 시도합니다.',
  ],
  askHr: ['If it is urgent, ask HR.', '급하면 인사 담당자에게 문의하세요.'],
  nextAttempt: ['Next attempt: {at}', '다음 시도: {at}'],
  settle: ['Settle it in Needs attention', '확인 필요에서 처리하기'],
});

export interface PlanInContext {
  plan: FoundPlan;
  /** The requests to change or cancel it. */
  followers: Plan[];
  /** The last plan to take its place, or else itself. */
  latest: Plan;
  /** The plan that it asks to change or cancel. */
  target?: Plan;
  latestOfTarget?: Plan;
}

const phaseOf = (plan: Plan) => (isWaiting(plan) ? 'waiting' : plan.status === 'Approved' ? 'approved' : 'ended');

const wordsOf = (plan: Plan) => ({
  request: requestNameOf(plan),
  booking: bookingNameOf(plan),
  period: periodOf(plan),
});

function meaningOf(plan: Plan) {
  const { status } = plan;
  if (status === 'Planned' && me().canRequestApproval) return 'sendable';
  if (status === 'Drafting' && plan.draftUrl) return 'draftOpen';
  return status === 'Cancelled' && !plan.approvedTime ? 'withdrawn' : status;
}

function heldText(plan: Plan): string | undefined {
  if (plan.kind !== 'leave-plan') return t(`time-${phaseOf(plan)}`);
  // A type that is concealed from the caller is in no list.
  const type = leaveTypeOf(plan.leaveType);
  return type && t(`${type.needsBalance ? 'days' : 'time'}-${phaseOf(plan)}`);
}

/** How the plan that it asks to change or cancel stands now. */
function targetText({ plan, target, latestOfTarget }: PlanInContext): string | undefined {
  if (!target || !latestOfTarget) return undefined;
  if (target.status === 'Approved') return t('target-approved', wordsOf(target));
  if (isLive(latestOfTarget)) return t('target-changed', wordsOf(latestOfTarget));
  return t(target.replacedBy === plan.id ? 'change-undone' : 'target-ended', wordsOf(target));
}

function changeTexts(loaded: PlanInContext) {
  const { plan, target } = loaded;
  const originalStands = target?.status === 'Approved';
  if (plan.status === 'Approved') return [t(originalStands ? 'change-beside' : 'change-approved')];
  if (originalStands) return [isWaiting(plan) ? t('change-waiting') : targetText(loaded)];
  return [heldText(plan), targetText(loaded)];
}

function cancelRequestTexts(loaded: PlanInContext, isPartial: boolean) {
  const { plan, target } = loaded;
  if (plan.status !== 'Approved') return [t(isWaiting(plan) ? 'cancel-waiting' : 'cancel-ended'), targetText(loaded)];
  if (target?.status === 'Cancelled' && !target.replacedBy) return [t('target-cancelled', wordsOf(target))];
  return [isPartial && t('cancel-days'), targetText(loaded)];
}

function statusTexts(loaded: PlanInContext) {
  const { plan, latest, latestOfTarget } = loaded;
  // A held message may yet bring this one back, and a new request would then be in its way.
  const askAgain = !plan.trouble?.heldMessage && t('askAgain');
  if (plan.replacedBy) return [t(`replaced-${phaseOf(latest)}`, wordsOf(latest)), !isLive(latest) && askAgain];
  const meaning = t(meaningOf(plan), wordsOf(plan));
  if (plan.kind === 'cancel-request') return [meaning, ...cancelRequestTexts(loaded, plan.dates !== null)];
  const effects = targetIdOf(plan) ? changeTexts(loaded) : [heldText(plan)];
  const nothingStands = !isLive(plan) && !(latestOfTarget && isLive(latestOfTarget));
  return [meaning, ...effects, nothingStands && askAgain];
}

/** Only those who manage calls may read why one fails. */
function CallFailure({ planId, action }: { planId: string; action: string }) {
  const call = useItems('/v1/approval-calls', { planId }).data?.find((each) => each.action === action);
  if (!call) return null;
  return (
    <p>
      {failureText(call)} {t('nextAttempt', { at: formatInstant(call.nextAttemptAt) })}
    </p>
  );
}

function TroubleNote({ plan: { id, trouble } }: PlanInContext) {
  const { heldMessage, failingCall } = trouble ?? {};
  if (!heldMessage && !failingCall) return null;
  const manages = may('manage');
  return (
    <div class="note trouble-note bad" role="status">
      {heldMessage && <p>{t(heldMessage)}</p>}
      {heldMessage && manages && <a href={linkTo('attention')}>{t('settle')}</a>}
      {failingCall && <p>{t(failingCall)}</p>}
      {failingCall && manages && <CallFailure planId={id} action={failingCall} />}
      {!manages && <p>{t('askHr')}</p>}
    </div>
  );
}

export function StatusNotes(loaded: PlanInContext) {
  const { plan, followers } = loaded;
  const pending = plan.status === 'Approved' && followers.find(isWaiting);
  return (
    <>
      <div class={`note status-note ${STATUS_TONES[plan.status]}`} role="status">
        <p>{statusTexts(loaded).filter(Boolean).join(' ')}</p>
        {plan.draftUrl && /^https?:/i.test(plan.draftUrl) && (
          <a href={plan.draftUrl} target="_blank" rel="noreferrer">
            {t('openDraft')}
          </a>
        )}
      </div>
      <TroubleNote {...loaded} />
      {pending && (
        <div class="note warn">
          <p>{t('pending', { request: requestNameOf(pending), booking: bookingNameOf(plan) })}</p>
          <a href={planLink(pending.id, pending.kind)}>{t('openPending', wordsOf(pending))}</a>
        </div>
      )}
    </>
  );
}
