// An employee's answer to a first notice: what is still to be planned, by when, and asking for those dates.
import { DEFAULT_LEAVE_TYPE } from '../../../base/leave-defaults.js';
import { api } from '../../api/client.js';
import { useItems, useLoad, useSettled } from '../../api/hooks.js';
import type { Body } from '../../api/routes.js';
import { isLive } from '../../api/types.js';
import { isWholeDate } from '../../dates.js';
import { linkTo } from '../../route.js';
import { me } from '../../session.js';
import { formatDate, formatLeave } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { word } from '../../text/words.js';
import { DialogButton, FormDialog } from '../../ui/dialog.js';
import { Input, useFields } from '../../ui/fields.js';
import { Card } from '../../ui/layout.js';
import { PlanTable } from '../../ui/plan-parts.js';
import { Loaded, ProblemNote } from '../../ui/states.js';
import { partOf, PartPicker, unplannedText, type Notice, type Unplanned } from './parts.js';

const t = translator({
  title: ['Choose your dates', '사용 시기 정하기'],
  how: [
    'Ask for one period at a time, up to {validTo}. A request that waits for approval counts as planned.',
    '{validTo}까지의 날짜를 한 기간씩 신청해 주세요. 결재를 기다리는 신청도 사용 시기를 정한 것으로 봅니다.',
  ],
  nothing: ['This notice needs no more dates from you.', '이 통지에 대해 더 정할 날짜가 없습니다.'],
  ask: ['Ask for dates', '날짜 골라 신청'],
  byHours: ['Ask for hours instead', '시간 단위로 신청'],
  submit: ['Request this annual leave', '연차 신청'],
  counts: ['These dates count as {amount}.', '연차에서 {amount}이 차감됩니다.'],
  tooLate: [
    'Days after {validTo} do not use the leave that this notice is about.',
    '{validTo} 뒤의 날짜는 이 통지의 연차에서 차감되지 않습니다.',
  ],
  sent: ['Sent for approval: {amount}.', '연차 {amount} 신청을 결재에 올렸습니다.'],
  toHr: [
    'Requested: {amount}. HR will decide it.',
    '연차 {amount}을 신청했습니다. 인사 담당자가 승인하거나 반려합니다.',
  ],
});

function Count({ body }: { body: Body<'/v1/leave-plans/preview'> }) {
  const { data, problem } = useLoad(JSON.stringify(body), () => api.post('/v1/leave-plans/preview', { body }));
  if (!data) return <ProblemNote problem={problem} quiet />;
  return <p>{t('counts', { amount: formatLeave(data.leaveDays, data.leaveHours) })}</p>;
}

function AskDialog({ employeeId, unplanned }: { employeeId: string; unplanned: Unplanned }) {
  const { values, bind } = useFields({ part: 'day', startDate: '', endDate: '' });
  const { startDate } = values;
  const part = partOf(values.part);
  const endDate = part || !values.endDate ? startDate : values.endDate;
  const leave = { employeeId, leaveType: DEFAULT_LEAVE_TYPE, startDate, endDate, part };
  const asked = JSON.stringify(leave);
  const isReady = useSettled(asked) === asked && isWholeDate(startDate) && isWholeDate(endDate);

  async function submit(idempotencyKey: string) {
    const requestApproval = me().canRequestApproval;
    const plan = await api.post('/v1/leave-plans', { body: { ...leave, requestApproval }, idempotencyKey });
    return t(requestApproval ? 'sent' : 'toHr', { amount: formatLeave(plan.leaveDays, plan.leaveHours) });
  }
  return (
    <FormDialog title={t('ask')} submit={t('submit')} onSubmit={submit}>
      <p class="muted">{unplannedText(unplanned)}</p>
      <PartPicker {...bind('part')} />
      <div class="pair">
        <Input kind="date" label={word(part ? 'date' : 'startDate')} required {...bind('startDate')} />
        {!part && <Input kind="date" label={word('endDate')} optional {...bind('endDate')} />}
      </div>
      <div aria-live="polite">{isReady && <Count body={leave} />}</div>
      {endDate > unplanned.validTo && (
        <p class="note warn">{t('tooLate', { validTo: formatDate(unplanned.validTo) })}</p>
      )}
    </FormDialog>
  );
}

function PlannedSoFar({ notice: { employeeId, issuedOn, validTo } }: { notice: Notice }) {
  const plans = useItems('/v1/leave-plans', { employeeId, from: issuedOn, to: validTo }).data ?? [];
  const data = plans
    .filter((plan) => plan.leaveType === DEFAULT_LEAVE_TYPE && isLive(plan))
    .sort((a, b) => a.startDate.localeCompare(b.startDate));
  return data.length > 0 ? <PlanTable from={{ data }} /> : null;
}

export function OwnDates({ notice }: { notice: Notice }) {
  const { id, employeeId, validTo } = notice;
  function stateOf(unplanned?: Unplanned) {
    if (!unplanned) return <p class="note good">{t('nothing')}</p>;
    return (
      <>
        <p class="note warn">{unplannedText(unplanned)}</p>
        <p class="muted">{t('how', { validTo: formatDate(validTo) })}</p>
        <div class="buttons">
          <DialogButton class="primary" dialog={<AskDialog employeeId={employeeId} unplanned={unplanned} />}>
            {t('ask')}
          </DialogButton>
          <a class="button" href={linkTo('request')}>
            {t('byHours')}
          </a>
        </div>
      </>
    );
  }
  return (
    <Card title={t('title')}>
      <Loaded from={useItems('/v1/employees/{employeeId}/unplanned-leave', { employeeId })}>
        {(all) => stateOf(all.find(({ noticeId }) => noticeId === id))}
      </Loaded>
      <PlannedSoFar notice={notice} />
    </Card>
  );
}
