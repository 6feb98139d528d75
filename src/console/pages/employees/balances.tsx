import { useState } from 'preact/hooks';
import { useAll } from '../../api/hooks.js';
import { plansPath, v1 } from '../../api/paths.js';
import type { Balance, Figures, Permit, Plan } from '../../api/types.js';
import { isWholeDate } from '../../dates.js';
import { setParams } from '../../route.js';
import { canWrite } from '../../session.js';
import { formatDate, formatDays, formatNumber, formatRange } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { permitName } from '../../text/server-text.js';
import { leaveTypeName, word } from '../../text/words.js';
import { openDialog } from '../../ui/dialog.js';
import { Input } from '../../ui/fields.js';
import { Card } from '../../ui/layout.js';
import { PlanLink } from '../../ui/plan-parts.js';
import { Listed } from '../../ui/states.js';
import { AdjustDialog, GrantDialog } from './permits.js';

const t = translator({
  title: ['Balances', '잔여 휴가'],
  on: ['As of', '기준일'],
  none: ['No permit is valid on {date}.', '{date}에 유효한 부여 내역이 없습니다.'],
  grant: ['Grant days', '휴가 부여'],
  adjust: ['Adjust', '조정'],
  left: ['{available} of {granted} left', '{granted}일 중 {available}일 남음'],
});

interface Owner {
  employeeId: string;
  plans?: Plan[];
}

function Bar({ granted, used, reserved }: Figures) {
  const share = (days: number) => `${granted > 0 ? (100 * days) / granted : 0}%`;
  return (
    <svg class="bar" aria-hidden="true">
      <rect class="reserved" width={share(used + reserved)} height="100%" />
      <rect class="used" width={share(used)} height="100%" />
    </svg>
  );
}

const PermitLines = ({ employeeId, plans, permit }: Owner & { permit: Permit }) => (
  <li class="permit">
    <div class="permit-head">
      <p>
        <strong>{permitName(permit.name)}</strong>
        <span class="muted">{formatRange(permit.validFrom, permit.validTo)}</span>
        <span>{t('left', { available: formatNumber(permit.available), granted: formatNumber(permit.granted) })}</span>
      </p>
      {canWrite() && (
        <button
          aria-label={`${t('adjust')}: ${permitName(permit.name)}`}
          onClick={() => openDialog(<AdjustDialog employeeId={employeeId} permit={permit.name} />)}
        >
          {t('adjust')}
        </button>
      )}
    </div>
    <ul class="charges">
      {permit.charges.map(({ planId, days }) => (
        <li key={planId}>
          <PlanLink id={planId} plan={plans?.find(({ id }) => id === planId)} />
          <span class="number">−{formatDays(days)}</span>
        </li>
      ))}
    </ul>
  </li>
);

const BalanceOfType = ({ balance, ...owner }: Owner & { balance: Balance }) => (
  <div class="balance">
    <div>
      <h3>{leaveTypeName(balance.leaveType)}</h3>
      <dl class="figures">
        {(['available', 'granted', 'used', 'reserved'] as const).map((figure) => (
          <div class={figure}>
            <dt>{word(figure)}</dt>
            <dd>{formatDays(balance[figure])}</dd>
          </div>
        ))}
      </dl>
      <Bar {...balance} />
    </div>
    <ul>
      {balance.permits.map((permit) => (
        <PermitLines key={permit.name} {...owner} permit={permit} />
      ))}
    </ul>
  </div>
);

export function Balances({ employeeId, on }: { employeeId: string; on: string }) {
  const balances = useAll<Balance>(v1('employees', employeeId, 'balances'), { on });
  const plans = useAll<Plan>(plansPath('leave-plan'), { employeeId }).data;
  const [unfinished, setUnfinished] = useState<string>();
  function type(date: string) {
    setUnfinished(isWholeDate(date) ? undefined : date);
    if (isWholeDate(date)) setParams({ on: date });
  }
  const grant = () => openDialog(<GrantDialog employeeId={employeeId} year={on.slice(0, 4)} />);
  const actions = (
    <>
      <Input kind="date" label={t('on')} value={unfinished ?? on} onValue={type} />
      {canWrite() && <button onClick={grant}>{t('grant')}</button>}
    </>
  );
  return (
    <Card title={t('title')} actions={actions}>
      <Listed from={balances} empty={balances.data && t('none', { date: formatDate(on) })}>
        {(items) =>
          items.map((item) => (
            <BalanceOfType key={item.leaveType} employeeId={employeeId} plans={plans} balance={item} />
          ))
        }
      </Listed>
    </Card>
  );
}
