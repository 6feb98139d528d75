import { useState } from 'preact/hooks';
import { call } from '../../api/client.js';
import { plansPath } from '../../api/paths.js';
import { isLive, type Plan } from '../../api/types.js';
import { canWrite, hasRole, me } from '../../session.js';
import { formatDay } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { word } from '../../text/words.js';
import { FormDialog, openDialog } from '../../ui/dialog.js';
import { Checkbox, Input, ReasonInput } from '../../ui/fields.js';
import { kindOf } from '../../ui/plan-parts.js';

const t = translator({
  cancel: ['Cancel the plan', '신청 취소'],
  cancelSome: ['Cancel the chosen days', '선택한 날짜 취소'],
  cancelHint: ['This cannot be undone.', '취소하면 되돌릴 수 없습니다.'],
  onlySome: ['Only some of its days', '일부 날짜만 취소'],
  whichDays: ['Days to cancel', '취소할 날짜'],
  approve: ['Approve', '직권 승인'],
  approveHint: [
    'Approves without an approval document, such as for a sick day that was phoned in.',
    '결재 문서 없이 승인합니다. 전화로 접수한 병가 등에 사용하세요.',
  ],
  link: ['Add approval ID', '결재번호 연결'],
  send: ['Send for approval', '결재 상신'],
  sendHint: ['Creates a document in the approval service.', '결재 시스템에 결재 문서를 올립니다.'],
});

interface Props {
  plan: Plan;
}

const act = (plan: Plan, action: string, body: object, method = 'POST') =>
  call(method, plansPath(kindOf(plan), plan.id, action), { body });

function CancelDialog({ plan }: Props) {
  const all = 'leaveType' in plan ? plan.days.map(({ date }) => date) : [];
  const [isPartial, setPartial] = useState(false);
  const [dates, setDates] = useState<string[]>([]);
  const [reason, setReason] = useState('');
  const tick = (date: string, on: boolean) => setDates(on ? [...dates, date] : dates.filter((other) => other !== date));
  return (
    <FormDialog
      title={t('cancel')}
      submit={t(isPartial ? 'cancelSome' : 'cancel')}
      onSubmit={() => act(plan, 'cancel', isPartial ? { reason, dates } : { reason })}
      dangerous
    >
      <p>{t('cancelHint')}</p>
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
    </FormDialog>
  );
}

function ApproveDialog({ plan }: Props) {
  const [reason, setReason] = useState('');
  return (
    <FormDialog title={t('approve')} submit={t('approve')} onSubmit={() => act(plan, 'approve', { reason })}>
      <p>{t('approveHint')}</p>
      <ReasonInput value={reason} onValue={setReason} required />
    </FormDialog>
  );
}

function LinkDialog({ plan }: Props) {
  const [approvalId, setApprovalId] = useState('');
  return (
    <FormDialog title={t('link')} onSubmit={() => act(plan, 'approval', { approvalId }, 'PUT')}>
      <Input label={word('approvalId')} value={approvalId} onValue={setApprovalId} required />
    </FormDialog>
  );
}

const SendDialog = ({ plan }: Props) => (
  <FormDialog title={t('send')} submit={t('send')} onSubmit={() => act(plan, 'request-approval', {})}>
    <p>{t('sendHint')}</p>
  </FormDialog>
);

export function PlanActions({ plan }: Props) {
  const isPlanned = plan.status === 'Planned';
  const mayChange = canWrite() || (hasRole('employee') && plan.status !== 'Approved');
  const actions = [
    ['send', SendDialog, isPlanned && mayChange && me().canRequestApproval],
    ['link', LinkDialog, isPlanned && canWrite()],
    ['approve', ApproveDialog, isPlanned && hasRole('admin')],
    ['cancel', CancelDialog, isLive(plan) && mayChange],
  ] as const;
  return (
    <>
      {actions.map(
        ([name, Dialog, offered]) =>
          offered && <button onClick={() => openDialog(<Dialog plan={plan} />)}>{t(name)}</button>,
      )}
    </>
  );
}
