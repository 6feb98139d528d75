import type { ComponentChildren } from 'preact';
import { api } from '../../api/client.js';
import { useItems, useLoad, useSettled } from '../../api/hooks.js';
import type { Problem } from '../../api/problem.js';
import type { Body } from '../../api/routes.js';
import { formatDate, formatDays, formatHours, formatLeave } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { Card } from '../../ui/layout.js';
import { DayList } from '../../ui/plan-parts.js';
import { Empty, Loaded, ProblemNote, Spinner } from '../../ui/states.js';
import type { Request } from './form-values.js';

const t = translator({
  title: ['What it counts as', '계산 결과'],
  unfinished: ['Fill in the form to see what it counts as.', '내용을 입력하면 일수와 시간을 미리 계산해 드립니다.'],
  available: ['Available on {date}, before this request: {days}', '{date} 기준 신청 전 잔여 {days}'],
});

function Available({ leave: { employeeId, leaveType, startDate } }: { leave: Body<'/v1/leave-plans'> }) {
  const balances = useItems('/v1/employees/{employeeId}/balances', { employeeId, on: startDate }).data;
  const balance = balances?.find((item) => item.leaveType === leaveType);
  if (!balance) return null;
  const days = formatLeave(balance.available, balance.hours.available);
  return <p class="muted">{t('available', { date: formatDate(startDate), days })}</p>;
}

function Count({ request: { kind, body } }: { request: Request }) {
  const count = useLoad(JSON.stringify(body), () => api.post(`/v1/${kind}s/preview`, { body }));
  return (
    <>
      <Loaded from={count}>
        {(counted) =>
          'leaveDays' in counted ? (
            <>
              <p class="total">{formatLeave(counted.leaveDays, counted.leaveHours)}</p>
              <DayList plan={counted} />
            </>
          ) : (
            <p class="total">{'tripDays' in counted ? formatDays(counted.tripDays) : formatHours(counted.hours)}</p>
          )
        }
      </Loaded>
      {kind === 'leave-plan' && count.data && <Available leave={body} />}
    </>
  );
}

interface PreviewProps {
  request: Request | null;
  /** Why this same request was refused when it was submitted. */
  refusal?: Problem;
  children: ComponentChildren;
}

export function Preview({ request, refusal, children }: PreviewProps) {
  const asked = JSON.stringify(request);
  const isSettled = useSettled(asked) === asked;
  function content() {
    if (refusal) return <ProblemNote problem={refusal} />;
    if (!request) return <Empty>{t('unfinished')}</Empty>;
    return isSettled ? <Count request={request} /> : <Spinner />;
  }
  return (
    <Card title={t('title')}>
      <div class="preview" aria-live="polite">
        {content()}
      </div>
      {children}
    </Card>
  );
}
