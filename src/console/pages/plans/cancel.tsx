// Cancelling a plan or some of its days: at once, or by a request that needs approval.
import { useState } from 'preact/hooks';
import { api } from '../../api/client.js';
import { Refusal } from '../../api/problem.js';
import type { Plan } from '../../api/types.js';
import { planLink } from '../../route.js';
import { formatDay } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { word } from '../../text/words.js';
import { FormDialog } from '../../ui/dialog.js';
import { Checkbox, ReasonInput } from '../../ui/fields.js';
import { useRouting } from '../requests/routing.js';
import { command } from './commands.js';

const t = translator({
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
});

/** The form's `fields`, and `chosen()` for the body that they make. */
function useCancellation(plan: Plan) {
  const all = plan.kind === 'leave-plan' ? plan.days.map(({ date }) => date) : [];
  const [isPartial, setPartial] = useState(false);
  const [dates, setDates] = useState<string[]>([]);
  const [reason, setReason] = useState('');
  const tick = (date: string, on: boolean) => setDates(on ? [...dates, date] : dates.filter((other) => other !== date));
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
            <Checkbox key={date} checked={dates.includes(date)} onChecked={(on) => tick(date, on)}>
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

export function CancelDialog({ plan }: { plan: Plan }) {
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

export function AskToCancelDialog({ plan }: { plan: Plan }) {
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
