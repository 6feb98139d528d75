// Each command goes with the version on screen, and gives the sentence that says what it did.
import { useState } from 'preact/hooks';
import { api } from '../../api/client.js';
import type { Body } from '../../api/routes.js';
import type { Plan } from '../../api/types.js';
import { translator } from '../../text/language.js';
import { headlineOf, periodOf } from '../../text/plans.js';
import { statusName, word } from '../../text/words.js';
import { BulkDialog } from '../../ui/bulk.js';
import { ReasonInput } from '../../ui/fields.js';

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
});

function reportOf(before: Plan, after: Plan & { changed: boolean }): string {
  if (!after.changed) return t('unchanged');
  if (after.status === before.status) return t('shortened', { plan: headlineOf(after) });
  return t('now', { status: statusName(after.status) });
}

type Action = 'approve' | 'reject' | 'cancel' | 'request-approval';

export async function command(
  plan: Plan,
  action: Action,
  body: Body<`/v1/leave-plans/{id}/${Action}`>,
  idempotencyKey: string,
) {
  const sent = { params: { id: plan.id }, version: plan.version, body, idempotencyKey };
  return reportOf(plan, await api.post(`/v1/${plan.kind}s/{id}/${action}`, sent));
}

export async function link(plan: Plan, approvalId: string) {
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
