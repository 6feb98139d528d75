// What a leaver is owed, on one page.
import { api } from '../../api/client.js';
import { useLoad, useSettled } from '../../api/hooks.js';
import { isWholeDate } from '../../dates.js';
import { setParams, type PageProps } from '../../route.js';
import { formatDate, formatDays, formatHours } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { accrualName, leaveTypeName, word } from '../../text/words.js';
import { Input } from '../../ui/fields.js';
import { Facts, PageHead } from '../../ui/layout.js';
import { EmployeePicker } from '../../ui/pickers.js';
import { Empty, Loaded } from '../../ui/states.js';
import { yearWord } from './parts.js';
import './year.css';

const t = translator({
  earned: ['Earned in this employment', '재직 중 발생과 사용'],
  hireDateBasis: ['Earned by hire date', '입사일 기준 발생'],
  fiscalYearBasis: ['Earned by fiscal year', '회계연도 기준 발생'],
  paidOut: ['Paid out', '수당 정산'],
  settlement: ['Annual leave to settle', '정산할 연차'],
  left: ['Left on permits', '남은 연차'],
  advanced: ['Less: taken in advance', '(−) 당겨 쓴 연차'],
  topUp: ['Plus: more by hire date', '(+) 입사일 기준과의 차이'],
  owed: ['Owed', '정산 일수'],
  other: ['Other leave that is left', '그 밖에 남은 휴가'],
  assumes: [
    'Ended leave counts as left unless it was paid out, written off or carried. Leave after this date does not count, and time before the first stored plan counts as attended. A negative figure means that more was taken than earned.',
    '기한이 지난 연차도 수당 정산, 소멸 처리 또는 이월하지 않았으면 남은 것으로 봅니다. 기준일 뒤의 휴가는 넣지 않으며, 기록이 없는 기간은 출근한 것으로 봅니다. 음수는 발생한 것보다 더 썼다는 뜻입니다.',
  ],
  onHint: ['By default, the last working day.', '비워 두면 마지막 근무일입니다.'],
});

async function readSettlement(employeeId: string, on?: string) {
  const [employee, entitlement] = await Promise.all([
    api.get('/v1/employees/{employeeId}', { employeeId }),
    api.get('/v1/employees/{employeeId}/entitlement', { employeeId, on }),
  ]);
  const { items } = await api.get('/v1/employees/{employeeId}/balances', { employeeId, on: entitlement.on });
  return {
    employee,
    entitlement,
    others: items.filter(({ leaveType, available }) => leaveType !== 'Annual' && available !== 0),
  };
}

type Read = Awaited<ReturnType<typeof readSettlement>>;

function employmentOn(employee: Read['employee'], date: string) {
  const all = [...employee.earlierEmployments, employee];
  return all.findLast(({ hiredOn }) => (hiredOn ?? '') <= date) ?? all[0] ?? employee;
}

const both = (days: number, hours: number) => `${formatDays(days)} (${formatHours(hours)})`;

function Statement({ employee, entitlement, others }: Read) {
  const line = (
    name: 'hireDateBasis' | 'fiscalYearBasis' | 'paidOut' | 'left' | 'advanced' | 'topUp',
  ): [string, string] => [t(name), formatDays(entitlement[name])];
  const { hiredOn, lastWorkingDay, accrual } = employmentOn(employee, entitlement.on);
  return (
    <article class="card statement printed">
      <h2>
        {word('settlement')} · {employee.name ?? employee.employeeId}
      </h2>
      <Facts
        rows={[
          [word('employeeId'), employee.employeeId],
          [word('team'), employee.team],
          [word('hiredOn'), hiredOn && formatDate(hiredOn)],
          [word('lastWorkingDay'), lastWorkingDay && formatDate(lastWorkingDay)],
          [word('accrual'), accrual && accrualName(accrual)],
          [yearWord('settledOn'), formatDate(entitlement.on)],
        ]}
      />
      <h3>{t('earned')}</h3>
      <Facts
        rows={[
          line('hireDateBasis'),
          line('fiscalYearBasis'),
          [word('used'), formatDays(entitlement.used)],
          line('paidOut'),
        ]}
      />
      <h3>{t('settlement')}</h3>
      <Facts
        rows={[
          line('left'),
          line('advanced'),
          line('topUp'),
          [t('owed'), <strong>{both(entitlement.owed, entitlement.owedHours)}</strong>],
        ]}
      />
      {others.length > 0 && <h3>{t('other')}</h3>}
      {others.length > 0 && (
        <Facts
          rows={others.map(({ leaveType, available, hours }) => [
            leaveTypeName(leaveType),
            both(available, hours.available),
          ])}
        />
      )}
      <small>
        {t('assumes')} {yearWord('noPay')}
      </small>
    </article>
  );
}

function Settlement({ employeeId, on }: { employeeId: string; on?: string }) {
  const settlement = useLoad(JSON.stringify([employeeId, on]), () => readSettlement(employeeId, on));
  // Part of a name is typed on the way to an id.
  if (settlement.problem?.code === 'not-found') return <Empty>{yearWord('chooseEmployee')}</Empty>;
  return <Loaded from={settlement}>{(data) => <Statement {...data} />}</Loaded>;
}

export function SettlementPage({ params }: PageProps) {
  const employeeId = useSettled(params.employee?.trim());
  return (
    <>
      <PageHead
        title={word('settlement')}
        actions={employeeId && <button onClick={() => print()}>{yearWord('print')}</button>}
      />
      <div class="card">
        <div class="filters">
          <EmployeePicker value={params.employee ?? ''} onValue={(employee) => setParams({ employee })} />
          <Input
            kind="date"
            label={yearWord('settledOn')}
            hint={t('onHint')}
            value={params.on ?? ''}
            onValue={(on) => setParams({ on })}
          />
        </div>
      </div>
      {employeeId ? (
        <Settlement employeeId={employeeId} on={isWholeDate(params.on) ? params.on : undefined} />
      ) : (
        <Empty>{yearWord('chooseEmployee')}</Empty>
      )}
    </>
  );
}
