// An employee's balances, and the permits behind them: how each is granted, adjusted and shown.
import { useRef, useState } from 'preact/hooks';
import { api } from '../../api/client.js';
import { useItems, useLoad } from '../../api/hooks.js';
import { Refusal } from '../../api/problem.js';
import type { Balance, PermitBalance, Plan } from '../../api/types.js';
import { addMonths, isWholeDate } from '../../dates.js';
import { setParams } from '../../route.js';
import { may } from '../../session.js';
import { formatDate, formatDays, formatHours, formatLeave, formatRange } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { leaveTypeName, permitLabel, word } from '../../text/words.js';
import { DialogButton, FormDialog } from '../../ui/dialog.js';
import { Input, LeaveTypePicker, optionsOf, ReasonInput, Select, useFields } from '../../ui/fields.js';
import { Card } from '../../ui/layout.js';
import { PlanLink } from '../../ui/plan-parts.js';
import { Listed } from '../../ui/states.js';
import { BasisNote } from '../balances/basis.js';
import '../balances/balances.css';

const t = translator({
  grant: ['Grant days', '휴가 부여'],
  permit: ['Permit name', '부여 이름'],
  permitHint: ['Such as “{year}” or “Long service”.', '예: “{year}”, “장기근속 포상”'],
  grantedBefore: [
    '{days} were already granted as “{name}”. Nothing more was granted.',
    '“{name}”에 이미 {days}을 부여했습니다. 추가로 부여하지 않았습니다.',
  ],
  adjustTitle: ['Adjust {permit}', '{permit} 조정'],
  add: ['Correction: add days', '정정: 일수 추가'],
  remove: ['Correction: remove days', '정정: 일수 차감'],
  payout: ['Paid out', '수당 지급'],
  lapse: ['Lapsed', '소멸'],

  adjust: ['Adjust', '조정'],
  left: ['{available} left of {granted}', '{granted} 중 {available} 남음'],

  title: ['Balances', '잔여 휴가'],
  none: ['No permit is valid on {date}.', '{date}에 유효한 부여 내역이 없습니다.'],
  soon: ['Starting soon', '곧 시작되는 휴가'],
  inHours: ['{available} available, at {day} a day', '잔여 {available} (1일 = {day})'],
  advanced: ['Taken in advance of a later permit: {amount}.', '다음 부여분에서 미리 사용: {amount}'],
  overdrawn: ['Overdrawn by {amount}.', '초과 사용: {amount}'],
});

const wholeYear = (year: string) => ({ validFrom: `${year}-01-01`, validTo: `${year}-12-31` });

function GrantDialog({ employeeId, year }: { employeeId: string; year: string }) {
  const { values, change, bind } = useFields({
    name: '',
    leaveType: 'Annual',
    days: '',
    ...wholeYear(year),
  });
  const setName = (name: string) => change({ name, ...(/^20\d\d$/.test(name) && wholeYear(name)) });
  // The answer to an earlier attempt may have been lost, with the permit made all the same.
  const sentNames = useRef(new Set<string>()).current;
  async function grant() {
    const { name: typed, days, ...rest } = values;
    const name = typed.trim().normalize('NFC');
    const body = { ...rest, days: Number(days) };
    const permits = await api.all('/v1/employees/{employeeId}/permits', { employeeId });
    const isSame = (permit: (typeof permits)[number]) =>
      permit.name === name &&
      (['leaveType', 'days', 'validFrom', 'validTo'] as const).every((field) => permit[field] === body[field]);
    const made = permits.find((permit) => sentNames.has(permit.name) || isSame(permit));
    if (made) return t('grantedBefore', { name: made.name, days: formatDays(made.days) });
    // A PUT on a name in use would replace those days, where the person means to add some.
    if (permits.some((permit) => permit.name === name)) throw new Refusal({ code: 'permit-exists' });
    sentNames.add(name);
    return api.put('/v1/employees/{employeeId}/permits/{name}', { params: { employeeId, name }, body });
  }
  return (
    <FormDialog title={t('grant')} onSubmit={grant}>
      <Input label={t('permit')} hint={t('permitHint', { year })} value={values.name} onValue={setName} required />
      <div class="pair">
        <LeaveTypePicker {...bind('leaveType')} withBalance />
        <Input kind="days" label={word('days')} {...bind('days')} required />
        <Input kind="date" label={word('validFrom')} {...bind('validFrom')} required />
        <Input kind="date" label={word('validTo')} {...bind('validTo')} required />
      </div>
    </FormDialog>
  );
}

const CHANGES = ['add', 'remove', 'payout', 'lapse'] as const;

function AdjustDialog({ label, ...params }: { employeeId: string; name: string; label: string }) {
  const { values, bind } = useFields({ change: 'add', days: '', reason: '' });
  const { change, reason } = values;
  const kind = change === 'payout' || change === 'lapse' ? change : 'correction';
  const body = { kind, reason, days: (change === 'add' ? 1 : -1) * Number(values.days) } as const;
  const path = '/v1/employees/{employeeId}/permits/{name}/adjustments';
  return (
    <FormDialog
      title={t('adjustTitle', { permit: label })}
      onSubmit={(idempotencyKey) => api.post(path, { params, body, idempotencyKey })}
    >
      <div class="pair">
        <Select label={word('kind')} options={optionsOf(CHANGES, t)} {...bind('change')} />
        <Input kind="days" label={word('days')} {...bind('days')} required />
      </div>
      <ReasonInput {...bind('reason')} required />
    </FormDialog>
  );
}

interface Owner {
  employeeId: string;
  plans?: Plan[];
}

/** One permit, with what is charged to it. `type` names its leave type where the place does not. */
function PermitLines({ employeeId, plans, permit, type }: Owner & { permit: PermitBalance; type?: string }) {
  const label = permitLabel(permit);
  const amountOf = (figure: 'available' | 'granted') => formatLeave(permit[figure], permit.hours[figure]);
  const dialog = <AdjustDialog employeeId={employeeId} name={permit.name} label={label} />;
  return (
    <li class="permit">
      <div class="permit-head">
        <p>
          {type && <span>{type}</span>}
          <strong>{label}</strong>
          <span class="muted">{formatRange(permit.validFrom, permit.validTo)}</span>
          <span>{t('left', { available: amountOf('available'), granted: amountOf('granted') })}</span>
        </p>
        {may('keep-records') && (
          <DialogButton aria-label={`${t('adjust')}: ${label}`} dialog={dialog}>
            {t('adjust')}
          </DialogButton>
        )}
      </div>
      <BasisNote basis={permit.basis} kept={permit.kept} />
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
}

function Bar({ granted, used, reserved }: Balance) {
  const share = (days: number) => `${granted > 0 ? (100 * days) / granted : 0}%`;
  return (
    <svg class="bar" aria-hidden="true">
      <rect class="reserved" width={share(used + reserved)} height="100%" />
      <rect class="used" width={share(used)} height="100%" />
    </svg>
  );
}

function BalanceOfType({ balance, ...owner }: Owner & { balance: Balance }) {
  const { hours, dayHours, advanced, overdrawn } = balance;
  const amountOf = (days: number) => ({ amount: formatLeave(days, days * dayHours) });
  return (
    <div class="balance">
      <div>
        <h3>{leaveTypeName(balance.leaveType)}</h3>
        <dl class="figures">
          {(['available', 'granted', 'used', 'reserved'] as const).map((figure) => (
            <div class={figure}>
              <dt>{word(figure)}</dt>
              <dd>{formatLeave(balance[figure], hours[figure])}</dd>
            </div>
          ))}
        </dl>
        <Bar {...balance} />
        <small>{t('inHours', { available: formatHours(hours.available), day: formatHours(dayHours) })}</small>
        {advanced > 0 && <p class="note">{t('advanced', amountOf(advanced))}</p>}
        {overdrawn > 0 && <p class="note bad">{t('overdrawn', amountOf(overdrawn))}</p>}
      </div>
      <ul>
        {balance.permits.map((permit) => (
          <PermitLines key={permit.name} {...owner} permit={permit} />
        ))}
      </ul>
    </div>
  );
}

export function Balances({ employeeId, on }: { employeeId: string; on: string }) {
  const balances = useItems('/v1/employees/{employeeId}/balances', { employeeId, on });
  const owner = { employeeId, plans: useItems('/v1/leave-plans', { employeeId }).data };
  const [unfinished, setUnfinished] = useState<string>();
  function type(date: string) {
    setUnfinished(isWholeDate(date) ? undefined : date);
    if (isWholeDate(date)) setParams({ on: date });
  }
  const actions = (
    <>
      <Input kind="date" label={word('asOf')} value={unfinished ?? on} onValue={type} />
      {may('keep-records') && (
        <DialogButton dialog={<GrantDialog employeeId={employeeId} year={on.slice(0, 4)} />}>{t('grant')}</DialogButton>
      )}
    </>
  );
  return (
    <Card title={t('title')} actions={actions}>
      <Listed from={balances} empty={balances.data && t('none', { date: formatDate(on) })}>
        {(items) => items.map((item) => <BalanceOfType key={item.leaveType} {...owner} balance={item} />)}
      </Listed>
      <Upcoming {...owner} on={on} />
    </Card>
  );
}

/** Far enough that next year's permit shows from November on. */
const MONTHS_AHEAD = 2;

async function readUpcoming(employeeId: string, on: string) {
  const lastMonth = addMonths(on.slice(0, 7), MONTHS_AHEAD);
  const starts = (await api.all('/v1/employees/{employeeId}/permits', { employeeId }))
    .filter(({ validFrom, granted }) => granted > 0 && validFrom > on && validFrom.slice(0, 7) <= lastMonth)
    .map(({ validFrom }) => validFrom);
  const byStart = [...new Set(starts)].sort().map(async (start) => {
    const balances = await api.all('/v1/employees/{employeeId}/balances', { employeeId, on: start });
    return balances.flatMap(({ leaveType, permits }) =>
      permits
        .filter(({ validFrom, granted }) => validFrom === start && granted > 0)
        .map((permit) => ({ leaveType, permit })),
    );
  });
  return (await Promise.all(byStart)).flat();
}

/** The permits that start soon after `on`, and can be booked already. */
function Upcoming({ on, ...owner }: Owner & { on: string }) {
  const { data = [] } = useLoad(`${owner.employeeId} ${on}`, () => readUpcoming(owner.employeeId, on));
  if (data.length === 0) return null;
  return (
    <div class="upcoming">
      <h3>{t('soon')}</h3>
      <ul>
        {data.map(({ leaveType, permit }) => (
          <PermitLines key={permit.name} {...owner} permit={permit} type={leaveTypeName(leaveType)} />
        ))}
      </ul>
    </div>
  );
}
