// What a plan's status means, who acts next, and what became of its days.
import { isWaiting, type Plan } from '../../api/types.js';
import { me } from '../../session.js';
import { translator } from '../../text/language.js';
import { leaveTypes } from '../../text/words.js';
import { toneOf } from '../../ui/plan-parts.js';

const t = translator({
  Planned: [
    'No approver has been asked. It waits for HR to approve or reject it.',
    '결재자에게 전달되지 않았습니다. 인사 담당자의 승인 또는 반려를 기다립니다.',
  ],
  sendable: [
    'No approver has been asked yet. Send it for approval, or have HR approve or reject it.',
    '아직 결재자에게 전달되지 않았습니다. 결재를 상신하거나 인사 담당자에게 처리를 요청하세요.',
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
  InApproval: ['It waits for the approver, in the approval system.', '결재 시스템에서 결재자의 결정을 기다립니다.'],
  Approved: ['It is approved, and needs no further decision.', '최종 승인되었습니다.'],
  Rejected: ['It was rejected. To ask again, make a new request.', '반려되었습니다. 필요하면 새로 신청하세요.'],
  Cancelled: ['It was cancelled. To ask again, make a new request.', '취소되었습니다. 필요하면 새로 신청하세요.'],
  replaced: [
    'Another plan took its place, and only that one counts now.',
    '다른 신청으로 대체되었으며, 이제 그 신청만 유효합니다.',
  ],
  DraftFailed: [
    'No approval document came of it, so no approver saw it. To ask again, make a new request.',
    '결재 문서가 올라가지 않아 결재자에게 전달되지 않았습니다. 필요하면 새로 신청하세요.',
  ],

  'days-waiting': ['Its days are reserved meanwhile.', '그동안 일수는 잔여에서 미리 빼 둡니다.'],
  'days-approved': ['Its days count as used.', '일수는 사용으로 처리되었습니다.'],
  'days-ended': ['Its days were given back.', '일수는 돌려받았습니다.'],
  'time-waiting': ['Its time is held meanwhile.', '그동안 이 시간에는 겹치는 신청을 할 수 없습니다.'],
  'time-approved': ['It takes no days from a balance.', '잔여 일수는 차감되지 않습니다.'],
  'time-ended': ['Its time is free again.', '이 시간에 다시 신청할 수 있습니다.'],
  'change-waiting': [
    'The earlier plan stays as it is meanwhile, and any further days are reserved.',
    '그동안 기존 휴가는 그대로이고, 더 필요한 일수만 미리 빼 둡니다.',
  ],
  'change-approved': ['It counts in place of the earlier plan.', '기존 휴가 대신 이 신청이 적용됩니다.'],
  'change-ended': [
    'It holds no days, and the earlier plan stays as it is now.',
    '이 신청이 잡아 둔 일수는 없으며, 기존 휴가는 현재 상태 그대로입니다.',
  ],
  'cancel-waiting': ['Nothing is cancelled until it is approved.', '승인되기 전에는 아무것도 취소되지 않습니다.'],
  'cancel-approved': ['What it names is cancelled, for good.', '요청한 내용이 취소되었으며 되돌릴 수 없습니다.'],
  'cancel-ended': ['It cancelled nothing.', '이 신청으로 취소된 것은 없습니다.'],
});

function meaningOf({ status, draftUrl }: Plan) {
  if (status === 'Planned' && me().canRequestApproval) return t('sendable');
  return status === 'Drafting' && draftUrl ? t('draftOpen') : t(status);
}

function stakeOf(plan: Plan) {
  if (plan.kind === 'cancel-request') return 'cancel';
  if (plan.kind !== 'leave-plan') return 'time';
  if (plan.replaces) return 'change';
  // A type that is concealed from the caller is in no list.
  const type = leaveTypes.value.find(({ name }) => name === plan.leaveType);
  return type && (type.needsBalance ? 'days' : 'time');
}

function statusText(plan: Plan): string {
  if (plan.replacedBy) return t('replaced');
  const stake = stakeOf(plan);
  const phase = isWaiting(plan) ? 'waiting' : plan.status === 'Approved' ? 'approved' : 'ended';
  return stake ? `${meaningOf(plan)} ${t(`${stake}-${phase}`)}` : meaningOf(plan);
}

export const StatusNote = ({ plan }: { plan: Plan }) => (
  <div class={`note status-note ${toneOf(plan.status)}`} role="status">
    <p>{statusText(plan)}</p>
    {plan.draftUrl && /^https?:/i.test(plan.draftUrl) && (
      <a href={plan.draftUrl} target="_blank" rel="noreferrer">
        {t('openDraft')}
      </a>
    )}
  </div>
);
