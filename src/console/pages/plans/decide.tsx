// HR's own decision on requests that have no document.
import { useState } from 'preact/hooks';
import type { Plan } from '../../api/types.js';
import { translator } from '../../text/language.js';
import { headlineOf, periodOf } from '../../text/plans.js';
import { word } from '../../text/words.js';
import { BulkDialog } from '../../ui/bulk.js';
import { ReasonInput } from '../../ui/fields.js';
import { command } from './commands.js';

const t = translator({
  approve: [
    'This approves without an approval document. The reason is kept in the timeline.',
    '결재 문서 없이 승인합니다. 사유는 처리 이력에 남습니다.',
  ],
  reject: [
    'Anything reserved is given back, and the employee sees the reason.',
    '미리 빼 둔 일수는 돌려주며, 신청자에게 사유가 표시됩니다.',
  ],
});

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
