import { useState } from 'preact/hooks';
import { useItems } from '../../api/hooks.js';
import { isWholeDate } from '../../dates.js';
import { may } from '../../rights.js';
import { setParams } from '../../route.js';
import { formatDate, formatHours, formatLeave } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { leaveTypeName, word } from '../../text/words.js';
import { openDialog } from '../../ui/dialog.js';
import { Input } from '../../ui/fields.js';
import { Card } from '../../ui/layout.js';
import { Listed } from '../../ui/states.js';
import '../balances/balances.css';
import { PermitLines, type Owner } from '../balances/permit-lines.js';
import { Upcoming } from '../balances/upcoming.js';
import type { Balance } from '../../api/types.js';
import { GrantDialog } from './permits.js';

const t = translator({
  title: ['Balances', '잔여 휴가'],
  on: ['As of', '기준일'],
  none: ['No permit is valid on {date}.', '{date}에 유효한 부여 내역이 없습니다.'],
  grant: ['Grant days', '휴가 부여'],
  inHours: ['{available} available, at {day} a day', '잔여 {available} (1일 = {day})'],
  advanced: ['Taken in advance of a later permit: {amount}.', '다음 부여분에서 미리 사용: {amount}'],
  overdrawn: ['Overdrawn by {amount}.', '초과 사용: {amount}'],
});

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
  const grant = () => openDialog(<GrantDialog employeeId={employeeId} year={on.slice(0, 4)} />);
  const actions = (
    <>
      <Input kind="date" label={t('on')} value={unfinished ?? on} onValue={type} />
      {may('keep-records') && <button onClick={grant}>{t('grant')}</button>}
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
