import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { isWaiting, type Plan } from '../../api/types.js';
import { linkTo } from '../../route.js';
import { may, me } from '../../session.js';
import { translator } from '../../text/language.js';
import { word } from '../../text/words.js';
import { FormDialog, openDialog } from '../../ui/dialog.js';
import { Input } from '../../ui/fields.js';
import { AskToCancelDialog, CancelDialog } from './cancel.js';
import { command, DecideDialog, link } from './commands.js';

const t = translator({
  change: ['Ask to change', '변경 신청'],
  link: ['Add approval ID', '결재번호 연결'],
  send: ['Send for approval', '결재 상신'],
  sendHint: ['This asks the approval system for a document.', '결재 시스템에 결재 문서를 요청합니다.'],
});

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

const opening = (label: string, dialog: ComponentChildren) => (
  <button onClick={() => openDialog(dialog)}>{label}</button>
);

/** `followers` are the requests to change or cancel the plan. */
export function PlanActions({ plan, followers }: { plan: Plan; followers: Plan[] }) {
  const isStaff = may('keep-records');
  if (!isStaff && plan.employeeId !== me().employeeId) return null;
  const isPlanned = plan.status === 'Planned';
  const stands = plan.status === 'Approved' && plan.kind !== 'cancel-request';
  const mayAsk = stands && !followers.some(isWaiting);
  return (
    <>
      {isPlanned && me().canRequestApproval && opening(t('send'), <SendDialog plan={plan} />)}
      {isPlanned && isStaff && opening(t('link'), <LinkDialog plan={plan} />)}
      {isPlanned &&
        may('manage') &&
        (['approve', 'reject'] as const).map((decision) =>
          opening(word(decision), <DecideDialog plans={[plan]} decision={decision} />),
        )}
      {mayAsk && plan.kind === 'leave-plan' && (
        <a class="button" href={linkTo('request', { replaces: plan.id })}>
          {t('change')}
        </a>
      )}
      {mayAsk && opening(word('askToCancel'), <AskToCancelDialog plan={plan} />)}
      {(isWaiting(plan) || (stands && isStaff)) && opening(word('cancel'), <CancelDialog plan={plan} />)}
    </>
  );
}
