import { useState } from 'preact/hooks';
import { call, newIdempotencyKey } from '../../api/client.js';
import { useAction } from '../../api/hooks.js';
import { plansPath } from '../../api/paths.js';
import type { Plan } from '../../api/types.js';
import { isWholeDate } from '../../dates.js';
import { planLink, type PageProps } from '../../route.js';
import { canWrite, me } from '../../session.js';
import { translator } from '../../text/language.js';
import { word } from '../../text/words.js';
import { Checkbox, Form, Input, ReasonInput, Select, useFields } from '../../ui/fields.js';
import { PageHead } from '../../ui/layout.js';
import { LeaveTypePicker } from '../../ui/pickers.js';
import { EmployeeLink } from '../../ui/plan-parts.js';
import { announce } from '../../ui/toast.js';
import { Preview, type Leave } from './preview.js';

const t = translator({
  length: ['Length', '사용 단위'],
  whole: ['Whole days', '종일'],
  am: ['Morning half', '오전 반차'],
  pm: ['Afternoon half', '오후 반차'],
  hours: ['Hours', '시간 단위'],
  approvalHint: ['If the approval document exists already.', '이미 올린 결재 문서가 있으면 입력하세요.'],
  send: ['Send it for approval now', '바로 결재 상신'],
  submit: ['Submit', '신청하기'],
  submitted: ['The leave has been requested.', '휴가를 신청했습니다.'],
});

const LENGTHS = ['whole', 'am', 'pm', 'hours'] as const;
const BLANK = { startDate: '', endDate: '', startTime: '', endTime: '', reason: '', approvalId: '' };

/** What the form asks for, or null while it is unfinished. */
function leaveOf(employeeId: string, values: typeof BLANK & { leaveType: string; length: string }): Leave | null {
  const { leaveType, length, startDate, endDate, startTime, endTime } = values;
  const oneDay = { employeeId, leaveType, startDate, endDate: startDate };
  if (!isWholeDate(startDate)) return null;
  if (length === 'whole') return isWholeDate(endDate) ? { ...oneDay, endDate } : null;
  if (length === 'hours') return startTime && endTime ? { ...oneDay, startTime, endTime } : null;
  return { ...oneDay, part: length };
}

export function RequestPage({ params }: PageProps) {
  const employeeId = params.id ?? me().employeeId ?? '';
  const { values, change, bind } = useFields({ ...BLANK, leaveType: 'Annual', length: 'whole' });
  const [sendNow, setSendNow] = useState(true);
  const [idempotencyKey] = useState(newIdempotencyKey);
  const [sent, setSent] = useState('');
  const { busy, problem, run } = useAction();

  const { length, reason, approvalId } = values;
  const leave = leaveOf(employeeId, values);
  const canSend = me().canRequestApproval && approvalId.trim() === '';
  const body = { ...leave, reason, ...(approvalId && { approvalId }), requestApproval: canSend && sendNow };

  const setStart = (startDate: string) => {
    const endFollows = values.endDate === values.startDate || values.endDate < startDate;
    change(endFollows ? { startDate, endDate: startDate } : { startDate });
  };
  async function submit() {
    setSent(JSON.stringify(body));
    const plan = await call<Plan>('POST', plansPath('leave-plan'), { body, idempotencyKey });
    announce(t('submitted'));
    location.hash = planLink(plan.id);
  }

  return (
    <>
      <PageHead title={word('requestLeave')}>
        <EmployeeLink id={employeeId} />
      </PageHead>
      <Form onSubmit={() => run(submit)}>
        <div class="columns">
          <div class="card">
            <div class="pair">
              <LeaveTypePicker {...bind('leaveType')} />
              <Select label={t('length')} options={LENGTHS.map((name) => [name, t(name)])} {...bind('length')} />
              <Input
                kind="date"
                label={length === 'whole' ? word('startDate') : word('date')}
                value={values.startDate}
                onValue={setStart}
                required
              />
              {length === 'whole' && <Input kind="date" label={word('endDate')} {...bind('endDate')} required />}
            </div>
            {length === 'hours' && (
              <div class="pair">
                <Input kind="time" label={word('startTime')} {...bind('startTime')} required />
                <Input kind="time" label={word('endTime')} {...bind('endTime')} required />
              </div>
            )}
            <ReasonInput {...bind('reason')} />
            {canWrite() && (
              <Input label={word('approvalId')} hint={t('approvalHint')} {...bind('approvalId')} optional />
            )}
            {canSend && (
              <Checkbox checked={sendNow} onChecked={setSendNow}>
                {t('send')}
              </Checkbox>
            )}
          </div>
          <Preview leave={leave} refusal={sent === JSON.stringify(body) ? problem : undefined}>
            <button class="primary" aria-busy={busy}>
              {t('submit')}
            </button>
          </Preview>
        </div>
      </Form>
    </>
  );
}
