// An employee's balances, and the permits behind them.
import { useState } from 'preact/hooks';
import { useAnswer, useItems } from '../../api/hooks.js';
import type { Balance, Employee, Permit, PermitBalance, Plan } from '../../api/types.js';
import { DATE_LIMITS, isWholeDate } from '../../dates.js';
import { linkTo, setParams } from '../../route.js';
import { may } from '../../session.js';
import {
  formatDate,
  formatHours,
  formatLeave,
  formatLeaveTotal,
  formatNumber,
  formatRange,
  formatValidity,
} from '../../text/format.js';
import { translator } from '../../text/language.js';
import { leaveTypeName, permitLabel, word } from '../../text/words.js';
import { Input } from '../../ui/fields.js';
import { Card } from '../../ui/layout.js';
import { PlanLink } from '../../ui/plan-parts.js';
import { Listed, Loaded, ProblemNote, Shortened } from '../../ui/states.js';
import { BasisNote } from './basis.js';
import { figuresToShow, signedName } from './figures.js';
import { GrantButton, PermitActions } from './permit-actions.js';
import './balances.css';

const t = translator({
  left: ['{available} available', '{available} 남음'],
  leftThen: ['{available} to come', '{available} 예정'],
  next: ['the next on {date}', '다음 부여일 {date}'],
  until: ['valid to {date}', '사용 기한 {date}'],
  firstUntil: ['the first ends on {date}', '가장 빠른 사용 기한 {date}'],
  monthly: ['Monthly days', '월 단위 연차'],
  waiting: ['Waiting for approval', '승인 대기'],
  approved: ['Approved, past or future', '승인됨(예정 포함)'],
  title: ['Balances', '잔여 휴가'],
  none: ['No permit is valid on {date}.', '{date}에 유효한 부여 내역이 없습니다.'],
  grants: ['{series}: {count} grants', '{series}: 부여 {count}건'],
  upcoming: ['Not begun yet', '앞으로 생기는 휴가'],
  upcomingHint: [
    'These are not in the balances above. Leave on their dates can be requested already.',
    '위 잔여에는 들어 있지 않습니다. 사용 기간 안의 날짜로는 지금도 신청할 수 있습니다.',
  ],
  availableIs: [
    'Available is what can still be requested. Approved and waiting leave are taken off already.',
    '잔여는 앞으로 더 신청할 수 있는 휴가입니다. 승인된 휴가와 승인 대기 중인 휴가는 이미 뺐습니다.',
  ],
  soFar: ['So far: {range}', '기준일까지의 내역: {range}'],
  closingIs: [
    'The closing counts only leave that has been taken by that day, so it can differ from what is available.',
    '기말 잔여는 기준일까지 실제로 쓴 휴가만 뺀 값이어서 위 잔여와 다를 수 있습니다.',
  ],
  endedIs: [
    'Leave that has ended cannot be taken. It stays in the closing until HR carries it over, pays it out or writes it off.',
    '기한이 지난 휴가는 쓸 수 없으며, 인사 담당자가 이월, 수당 지급 또는 소멸 처리할 때까지 기말 잔여에 남습니다.',
  ],
  hasLeft: [
    'The last working day is {date}. No leave can be taken after it.',
    '마지막 근무일은 {date}입니다. 그 뒤에는 휴가를 쓸 수 없습니다.',
  ],
  inHours: ['{available} available, at {day} a day', '잔여 {available} (1일 = {day})'],
  advanced: ['Taken in advance of a later permit: {amount}.', '다음 부여분에서 미리 사용: {amount}'],
  overdrawn: ['Overdrawn by {amount}.', '초과 사용: {amount}'],
});

interface Owner {
  employeeId: string;
  plans?: Plan[];
  /** Their list of permits, which alone says why a policy's grant has its size. */
  stored: Permit[];
}

interface PermitsProps extends Owner {
  permits: PermitBalance[];
  /** They have not begun. */
  isUpcoming?: boolean;
}

function leftText(permits: PermitBalance[], isUpcoming = false): string {
  const amounts = permits.map(({ available, hours }) => ({ days: available, hours: hours.available }));
  return t(isUpcoming ? 'leftThen' : 'left', { available: formatLeaveTotal(amounts) });
}

/** Each permit, with what is charged to it. */
const PermitLines = ({ employeeId, plans, stored, permits, isUpcoming }: PermitsProps) => (
  <>
    {permits.map((permit) => {
      const listed = stored.find(({ name }) => name === permit.name);
      return (
        <li key={permit.name} class="permit">
          <div class="permit-head">
            <p>
              <strong>{permitLabel(permit)}</strong>
              <span class="muted">{formatValidity(permit.validFrom, permit.validTo)}</span>
              <span>{leftText([permit], isUpcoming)}</span>
            </p>
            <PermitActions employeeId={employeeId} permit={permit} />
          </div>
          <BasisNote basis={permit.basis ?? listed?.basis ?? null} kept={permit.kept} dayHours={listed?.dayHours} />
          <ul class="charges">
            {permit.charges.map(({ planId, days, hours }) => (
              <li key={planId}>
                <PlanLink id={planId} plan={plans?.find(({ id }) => id === planId)} />
                <span class="number">−{formatLeave(days, hours)}</span>
              </li>
            ))}
          </ul>
        </li>
      );
    })}
  </>
);

/** One line for many grants. It opens to those that are nearest to the date. */
function SeriesOfGrants({ series, permits, ...props }: PermitsProps & { series: string }) {
  const inOrder = permits.toSorted((a, b) => a.validFrom.localeCompare(b.validFrom));
  const left = leftText(permits, props.isUpcoming);
  const next = props.isUpcoming && inOrder[0] && t('next', { date: formatDate(inOrder[0].validFrom) });
  const [firstEnd = DATE_LIMITS.max] = permits.map(({ validTo }) => validTo).sort();
  const endsTogether = permits.every(({ validTo }) => validTo === firstEnd);
  const ends = firstEnd !== DATE_LIMITS.max && t(endsTogether ? 'until' : 'firstUntil', { date: formatDate(firstEnd) });
  return (
    <li class="permit">
      <details class="policy-grants">
        <summary>
          <strong>{t('grants', { series, count: formatNumber(permits.length) })}</strong> ·{' '}
          {[next, left, ends].filter(Boolean).join(' · ')}
        </summary>
        <Shortened items={props.isUpcoming ? inOrder : inOrder.toReversed()} atFirst={10}>
          {(shown) => (
            <ul>
              <PermitLines {...props} permits={shown} />
            </ul>
          )}
        </Shortened>
      </details>
    </li>
  );
}

/** A series that has more grants than this gets one line for them all. */
const MOST_LISTED = 4;

/** A policy's grants are a series, and so are the monthly days of a first year. */
const seriesOf = ({ policy, origin }: PermitBalance) =>
  policy ?? (origin === 'monthly' || origin === 'last-monthly' ? t('monthly') : null);

const Permits = ({ permits, ...props }: PermitsProps) => (
  <ul>
    {[...new Set(permits.map(seriesOf))].map((series) => {
      const own = permits.filter((permit) => seriesOf(permit) === series);
      return series && own.length > MOST_LISTED ? (
        <SeriesOfGrants key={series} {...props} series={series} permits={own} />
      ) : (
        <PermitLines key={series} {...props} permits={own} />
      );
    })}
  </ul>
);

function Bar({ granted, used, reserved }: Balance) {
  const share = (days: number) => `${granted > 0 ? (100 * days) / granted : 0}%`;
  return (
    <svg class="bar" aria-hidden="true">
      <rect class="reserved" width={share(used + reserved)} height="100%" />
      <rect class="used" width={share(used)} height="100%" />
    </svg>
  );
}

/** In days. Each figure is rounded by itself. */
const ROUNDING = 0.001;

/** The statement up to `on`, from the first day of the balance's permits. */
function SoFar({ employeeId, balance, on }: { employeeId: string; balance: Balance; on: string }) {
  const [from = on] = balance.permits.map(({ validFrom }) => validFrom).sort();
  const asked = { employeeId, leaveType: balance.leaveType, from, to: on };
  return (
    <Loaded from={useAnswer('/v1/employees/{employeeId}/statement', asked)}>
      {(statement) => (
        <div class="so-far">
          <small>{t('soFar', { range: formatRange(from, on) })}</small>
          <dl>
            {figuresToShow(statement).map((figure) => (
              <div class={`figure-${figure}`}>
                <dt>{signedName(figure)}</dt>
                <dd>{formatLeave(statement[figure], statement.hours[figure])}</dd>
              </div>
            ))}
          </dl>
          {statement.ended !== 0 && (
            <small>
              {t('endedIs')} {may('manage') && <a href={linkTo('year-end')}>{word('yearEnd')}</a>}
            </small>
          )}
          {Math.abs(statement.closing - statement.ended - balance.available) > ROUNDING && (
            <small>{t('closingIs')}</small>
          )}
        </div>
      )}
    </Loaded>
  );
}

function BalanceOfType({ balance, on, ...owner }: Owner & { balance: Balance; on: string }) {
  const { hours, dayHours, advanced, overdrawn } = balance;
  const names = { available: word('available'), used: t('approved'), reserved: t('waiting') };
  const amountOf = (days: number) => ({ amount: formatLeave(days, days * dayHours) });
  return (
    <div class="balance">
      <div>
        <h3>{leaveTypeName(balance.leaveType)}</h3>
        <dl class="figures">
          {(['available', 'used', 'reserved'] as const).map((figure) => (
            <div class={figure}>
              <dt>{names[figure]}</dt>
              <dd>{formatLeave(balance[figure], hours[figure])}</dd>
            </div>
          ))}
        </dl>
        <Bar {...balance} />
        <small>{t('inHours', { available: formatHours(hours.available), day: formatHours(dayHours) })}</small>
        {advanced > 0 && <p class="note info">{t('advanced', amountOf(advanced))}</p>}
        {overdrawn > 0 && <p class="note bad">{t('overdrawn', amountOf(overdrawn))}</p>}
        <SoFar employeeId={owner.employeeId} balance={balance} on={on} />
      </div>
      <Permits {...owner} permits={balance.permits} />
    </div>
  );
}

const LeaverNote = ({ employeeId, lastWorkingDay }: Record<'employeeId' | 'lastWorkingDay', string>) => (
  <p class="note info">
    <span>
      {t('hasLeft', { date: formatDate(lastWorkingDay) })}{' '}
      {may('manage') && <a href={linkTo('settlement', { employee: employeeId })}>{word('settlement')}</a>}
    </span>
  </p>
);

export function Balances({ employee, on }: { employee: Employee; on: string }) {
  const { employeeId, lastWorkingDay } = employee;
  const balances = useItems('/v1/employees/{employeeId}/balances', { employeeId, on });
  const plans = useItems('/v1/leave-plans', { employeeId }).data;
  const stored = useItems('/v1/employees/{employeeId}/permits', { employeeId }).data ?? [];
  const owner = { employeeId, plans, stored };
  const [unfinished, setUnfinished] = useState<string>();
  function type(date: string) {
    setUnfinished(isWholeDate(date) ? undefined : date);
    if (isWholeDate(date)) setParams({ on: date });
  }
  const actions = (
    <>
      <Input kind="date" label={word('asOf')} value={unfinished ?? on} onValue={type} />
      <GrantButton employee={employee} on={on} />
    </>
  );
  return (
    <Card title={t('title')} actions={actions}>
      {lastWorkingDay && lastWorkingDay < on && <LeaverNote employeeId={employeeId} lastWorkingDay={lastWorkingDay} />}
      {Boolean(balances.data?.length) && <p class="muted">{t('availableIs')}</p>}
      <Listed from={balances} empty={balances.data && t('none', { date: formatDate(on) })}>
        {(items) => items.map((item) => <BalanceOfType key={item.leaveType} {...owner} balance={item} on={on} />)}
      </Listed>
      <Upcoming {...owner} on={on} />
    </Card>
  );
}

/** The permits that start after `on`. Leave on their dates can be booked already. */
function Upcoming({ on, ...owner }: Owner & { on: string }) {
  const balances = useItems('/v1/employees/{employeeId}/balances', {
    employeeId: owner.employeeId,
    on,
    upcoming: true,
  });
  // A policy's cap can cut a grant to nothing.
  const types = (balances.data ?? [])
    .map(({ leaveType, permits }) => ({ leaveType, permits: permits.filter(({ granted }) => granted > 0) }))
    .filter(({ permits }) => permits.length > 0);
  if (types.length === 0 && !balances.problem) return null;
  return (
    <section class="upcoming" aria-label={t('upcoming')}>
      <h3>{t('upcoming')}</h3>
      <p class="muted">{t('upcomingHint')}</p>
      <ProblemNote problem={balances.problem} quiet />
      {types.map(({ leaveType, permits }) => (
        <div key={leaveType}>
          <h4>{leaveTypeName(leaveType)}</h4>
          <Permits {...owner} permits={permits} isUpcoming />
        </div>
      ))}
    </section>
  );
}
