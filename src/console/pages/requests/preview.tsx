// What a request counts as, and what there is to take it from.
import type { ComponentChildren } from 'preact';
import { api } from '../../api/client.js';
import { useLoad, useSettled } from '../../api/hooks.js';
import type { Problem } from '../../api/problem.js';
import type { Body } from '../../api/routes.js';
import type { Balance, LeavePlan } from '../../api/types.js';
import { linkTo } from '../../route.js';
import { formatDate, formatDays, formatHours, formatLeave, formatLeaveTotal } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { leaveTypeName, leaveTypeOf } from '../../text/words.js';
import { Card } from '../../ui/layout.js';
import { DayList } from '../../ui/plan-parts.js';
import { Empty, Loaded, ProblemNote, Spinner } from '../../ui/states.js';
import type { Request } from './form.js';

const t = translator({
  preview: ['What it counts as', '계산 결과'],
  unfinished: ['Fill in the form to see what it counts as.', '내용을 입력하면 일수와 시간을 미리 계산해 드립니다.'],
  available: ['Available on {date}, before this request: {amount}.', '{date} 기준 신청 전 잔여는 {amount}입니다.'],
  withOriginal: ['With that given back: {amount}.', '돌려받는 일수를 더하면 {amount}입니다.'],
  seeBalance: ['See the balance', '잔여 내역 보기'],
  comesBack: [
    'Once the change is approved, what the earlier leave took is given back: {amount} of {type}.',
    '변경이 승인되면 기존 휴가에 쓴 일수({type} {amount})를 돌려받습니다.',
  ],
});

type Leave = Body<'/v1/leave-plans'>;

const permitNamesOf = (balance?: Balance) => JSON.stringify(balance?.permits.map(({ name }) => name));

/** As the employee's page has it on the first day, and on the last too if other permits are valid by then. */
async function readBalances({ employeeId, leaveType, startDate, endDate }: Leave) {
  const dated = await Promise.all(
    Array.from(new Set([startDate, endDate]), async (on) => {
      const balances = await api.all('/v1/employees/{employeeId}/balances', { employeeId, on });
      return { on, balance: balances.find((balance) => balance.leaveType === leaveType) };
    }),
  );
  return dated.filter(
    ({ balance }, index) => index === 0 || permitNamesOf(balance) !== permitNamesOf(dated[0]?.balance),
  );
}

/** Nothing if the original was taken from other permits. */
function availableWithout(original: LeavePlan, { permits, available, hours }: Balance) {
  const charges = permits.flatMap((permit) => permit.charges).filter(({ planId }) => planId === original.id);
  return charges.length > 0 && formatLeaveTotal([{ days: available, hours: hours.available }, ...charges]);
}

function Available({ leave, original }: { leave: Leave; original?: LeavePlan }) {
  const { data = [] } = useLoad(JSON.stringify(leave), () => readBalances(leave));
  const lines = data.map(({ on, balance }) => {
    if (!balance) return null;
    const amount = original && availableWithout(original, balance);
    return (
      <p key={on} class="muted">
        {t('available', { date: formatDate(on), amount: formatLeave(balance.available, balance.hours.available) })}{' '}
        {amount && t('withOriginal', { amount })}{' '}
        <a href={linkTo('employee', { id: leave.employeeId, on })}>{t('seeBalance')}</a>
      </p>
    );
  });
  return <>{lines}</>;
}

const ComesBack = ({ leaveType, leaveDays, leaveHours }: LeavePlan) =>
  leaveTypeOf(leaveType)?.needsBalance ? (
    <p>{t('comesBack', { type: leaveTypeName(leaveType), amount: formatLeave(leaveDays, leaveHours) })}</p>
  ) : null;

function Count({ request: { kind, body }, original }: { request: Request; original?: LeavePlan }) {
  const count = useLoad(JSON.stringify(body), () => api.post(`/v1/${kind}s/preview`, { body }));
  return (
    <>
      <Loaded from={count}>
        {(counted) =>
          'leaveDays' in counted ? (
            <>
              <p class="total">{formatLeave(counted.leaveDays, counted.leaveHours)}</p>
              <DayList {...counted} />
            </>
          ) : (
            <p class="total">{'tripDays' in counted ? formatDays(counted.tripDays) : formatHours(counted.hours)}</p>
          )
        }
      </Loaded>
      {original && <ComesBack {...original} />}
      {kind === 'leave-plan' && count.data && <Available leave={body} original={original} />}
    </>
  );
}

interface PreviewProps {
  request: Request | null;
  /** The leave that it asks to change. */
  original?: LeavePlan;
  /** Why this same request was refused when it was submitted. */
  refusal?: Problem;
  children: ComponentChildren;
}

export function Preview({ request, original, refusal, children }: PreviewProps) {
  const asked = JSON.stringify(request);
  const isSettled = useSettled(asked) === asked;
  function content() {
    if (refusal) return <ProblemNote problem={refusal} />;
    if (!request) return <Empty>{t('unfinished')}</Empty>;
    return isSettled ? <Count request={request} original={original} /> : <Spinner />;
  }
  return (
    <Card title={t('preview')}>
      <div class="preview" aria-live="polite">
        {content()}
      </div>
      {children}
    </Card>
  );
}
