import type { ComponentChildren } from 'preact';
import { call, type Problem } from '../../api/client.js';
import { useAll, useLoad, useSettled } from '../../api/hooks.js';
import { plansPath, v1 } from '../../api/paths.js';
import type { Balance, LeavePlan } from '../../api/types.js';
import { formatDate, formatDays } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { Card } from '../../ui/layout.js';
import { DayList } from '../../ui/plan-parts.js';
import { Empty, Loaded, ProblemNote, Spinner } from '../../ui/states.js';

const t = translator({
  title: ['Days counted', '사용 일수'],
  unfinished: ['Choose the dates to see how many days they take.', '날짜를 고르면 사용 일수를 미리 계산해 드립니다.'],
  available: ['Available on {date}, before this request: {days}', '{date} 기준 신청 전 잔여 {days}'],
});

export type Leave = Record<'employeeId' | 'leaveType' | 'startDate' | 'endDate', string> &
  Partial<Record<'part' | 'startTime' | 'endTime', string>>;

function Available({ leave: { employeeId, leaveType, startDate } }: { leave: Leave }) {
  const balances = useAll<Balance>(v1('employees', employeeId, 'balances'), { on: startDate }).data;
  const balance = balances?.find((item) => item.leaveType === leaveType);
  if (!balance) return null;
  return <p class="muted">{t('available', { date: formatDate(startDate), days: formatDays(balance.available) })}</p>;
}

function Count({ leave }: { leave: Leave }) {
  const count = useLoad(JSON.stringify(leave), () =>
    call<Pick<LeavePlan, 'leaveDays' | 'days'>>('POST', plansPath('leave-plan', 'preview'), { body: leave }),
  );
  return (
    <Loaded from={count}>
      {({ leaveDays, days }) => (
        <>
          <p class="total">{formatDays(leaveDays)}</p>
          <DayList days={days} />
          <Available leave={leave} />
        </>
      )}
    </Loaded>
  );
}

interface PreviewProps {
  leave: Leave | null;
  /** Why this same request was refused when it was submitted. */
  refusal?: Problem;
  children: ComponentChildren;
}

export function Preview({ leave, refusal, children }: PreviewProps) {
  const asked = JSON.stringify(leave);
  const isSettled = useSettled(asked) === asked;
  function content() {
    if (refusal) return <ProblemNote problem={refusal} />;
    if (!leave) return <Empty>{t('unfinished')}</Empty>;
    return isSettled ? <Count leave={leave} /> : <Spinner />;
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
