// What a leaver is owed, on one page.
import { api } from '../../api/client.js';
import { useLoad, useSettled } from '../../api/hooks.js';
import type { Employee } from '../../api/types.js';
import { wholeDateIn } from '../../dates.js';
import { bindParam, type PageProps } from '../../route.js';
import { formatDate, formatDays, formatDaysAndHours } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { accrualName, leaveTypeName, word } from '../../text/words.js';
import { EmployeePicker, Input } from '../../ui/fields.js';
import { Facts, PageHead } from '../../ui/layout.js';
import { Empty, Loaded } from '../../ui/states.js';
import { yearWord } from './parts.js';
import './year.css';

const t = translator({
  settledOn: ['Settle as of', '정산 기준일'],
  chooseEmployee: ['Type a name or ID, and choose the employee.', '이름이나 사번을 입력하고 직원을 선택해 주세요.'],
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

type Settlement = Awaited<ReturnType<typeof readSettlement>>;

function employmentOn(employee: Employee, date: string) {
  const all = [...employee.earlierEmployments, employee];
  return all.findLast(({ hiredOn }) => (hiredOn ?? '') <= date) ?? all[0] ?? employee;
}

function Statement({ employee, entitlement, others }: Settlement) {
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
          [t('settledOn'), formatDate(entitlement.on)],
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
          [t('owed'), <strong>{formatDaysAndHours(entitlement.owed, entitlement.owedHours)}</strong>],
        ]}
      />
      {others.length > 0 && <h3>{t('other')}</h3>}
      {others.length > 0 && (
        <Facts
          rows={others.map(({ leaveType, available, hours }) => [
            leaveTypeName(leaveType),
            formatDaysAndHours(available, hours.available),
          ])}
        />
      )}
      <small>
        {t('assumes')} {yearWord('noPay')}
      </small>
    </article>
  );
}

export function SettlementPage({ params }: PageProps) {
  const employeeId = useSettled(params.employee?.trim());
  const on = wholeDateIn(params.on);
  const settlement = useLoad(JSON.stringify([employeeId, on]), async () =>
    employeeId ? readSettlement(employeeId, on) : null,
  );
  // Part of a name is typed on the way to an id.
  const isChosen = employeeId && settlement.problem?.code !== 'not-found';
  return (
    <>
      <PageHead
        title={word('settlement')}
        actions={employeeId && <button onClick={() => print()}>{word('print')}</button>}
      />
      <div class="card">
        <div class="filters">
          <EmployeePicker {...bindParam('employee')} />
          <Input kind="date" label={t('settledOn')} hint={t('onHint')} {...bindParam('on')} />
        </div>
      </div>
      {isChosen ? (
        <Loaded from={settlement}>{(data) => data && <Statement {...data} />}</Loaded>
      ) : (
        <Empty>{t('chooseEmployee')}</Empty>
      )}
    </>
  );
}
