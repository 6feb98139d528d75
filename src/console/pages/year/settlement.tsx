// What a leaver is owed, on one page, and recording it.
import { DEFAULT_LEAVE_TYPE } from '../../../base/leave-defaults.js';
import { api } from '../../api/client.js';
import { useLoad, useSettled } from '../../api/hooks.js';
import { unless } from '../../api/problem.js';
import type { Employee } from '../../api/types.js';
import { wholeDateIn } from '../../dates.js';
import { bindParam, employeeLink, linkTo, type PageProps } from '../../route.js';
import { formatDate, formatHours, formatLeave } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { accrualName, leaveTypeName, word } from '../../text/words.js';
import { DialogButton, FormDialog } from '../../ui/dialog.js';
import { EmployeePicker, Input, LeaveTypePicker, ReasonInput, useFields } from '../../ui/fields.js';
import { Facts, PageHead } from '../../ui/layout.js';
import { Empty, Loaded } from '../../ui/states.js';
import { figureName } from '../balances/figures.js';
import { yearWord } from './parts.js';
import { PayoutsCard } from './payouts.js';
import './year.css';

const t = translator({
  lead: [
    'Works out the unused leave that a leaver is owed, and records it as paid out.',
    '퇴직자에게 수당으로 지급할 미사용 휴가를 계산하고, 정산한 것으로 기록합니다.',
  ],
  notLeaving: [
    'This is an estimate. To record it, first enter the last working day on the employee’s page.',
    '예상 일수입니다. 정산을 확정하려면 직원 화면에서 마지막 근무일을 먼저 입력하세요.',
  ],
  beforeLastDay: [
    'This is an estimate. Only the figures of the last working day, {date}, can be recorded.',
    '예상 일수입니다. 정산은 마지막 근무일({date}) 기준으로만 확정할 수 있습니다.',
  ],
  openEmployee: ['Open their page', '직원 화면 열기'],
  settledOn: ['Settle as of', '정산 기준일'],
  chooseEmployee: ['Type a name or ID, and choose the employee.', '이름이나 사번을 입력하고 직원을 선택해 주세요.'],
  bases: ['Earned by law in this employment', '재직 중 법정 연차 발생'],
  hireDateBasis: ['Earned by hire date', '입사일 기준 발생'],
  fiscalYearBasis: ['Earned by fiscal year', '회계연도 기준 발생'],
  settlement: ['{type} leave to settle', '정산할 {type}'],
  earned: ['Earned on the employee’s basis', '적용 기준에 따른 발생'],
  beforeAccrual: ['Fell due before {date}, so not granted here', '{date} 자동 부여 시작 전 발생분'],
  otherGrants: ['Imported and other grants', '가져온 잔여·기타 부여'],
  toppedUp: ['More by hire date, recorded', '입사일 기준과의 차이(반영됨)'],
  topUp: ['More by hire date', '입사일 기준과의 차이'],
  advanced: ['Of what was taken, {days} came in advance.', '사용한 일수 중 {days}은 당겨 쓴 것입니다.'],
  paidAhead: ['Already paid out of leave that starts later', '기준일 뒤 부여분에서 이미 지급'],
  toPay: ['Left to pay', '추가 지급 일수'],
  recordPaidAhead: [
    'Of these, {days} were already paid out of leave that starts later, and are not paid again.',
    '이 중 {days}은 기준일 뒤 부여분에서 이미 지급했으므로 다시 지급하지 않습니다.',
  ],
  record: ['Record the settlement', '정산 확정'],
  recordPayout: [
    '{amount} will be recorded as paid out, and can no longer be taken.',
    '{amount}을 수당 지급으로 기록합니다. 이 일수는 더 이상 사용할 수 없습니다.',
  ],
  recordTopUp: [
    'The difference by hire date, {days}, is posted first as a correction.',
    '입사일 기준과의 차이 {days}을 먼저 정정으로 반영합니다.',
  ],
  recordDebt: [
    'Nothing is paid out, and the debt of {days} stays shown.',
    '지급할 일수는 없으며, 초과 사용 {days}은 그대로 표시됩니다.',
  ],
  recorded: ['The settlement is recorded. Paid out: {days}.', '정산을 확정했습니다. 수당 지급 {days}.'],
  owed: ['Owed', '정산 일수'],
  dayHours: ['A day of leave', '1일 환산 시간'],
  inHours: ['Owed, in hours', '정산 시간'],
  unknown: ['Not known', '계산할 수 없음'],
  other: ['Other leave to settle', '그 밖에 정산할 휴가'],
  assumes: [
    'Ended leave counts as left unless it was paid out, written off or carried. Leave after this date does not count, and time before the first stored plan counts as attended. A negative figure means that more was taken or paid than earned.',
    '기한이 지난 연차도 수당 정산, 소멸 처리 또는 이월하지 않았으면 남은 것으로 봅니다. 기준일 뒤의 휴가는 넣지 않으며, 기록이 없는 기간은 출근한 것으로 봅니다. 음수는 발생한 것보다 더 쓰거나 지급했다는 뜻입니다.',
  ],
  onHint: ['By default, the last working day.', '비워 두면 마지막 근무일입니다.'],
});

async function readSettlement(employeeId: string, leaveType: string, on?: string) {
  const readOwed = (type: string) =>
    api.get('/v1/employees/{employeeId}/entitlement', { employeeId, leaveType: type, on });
  const [employee, entitlement, permits] = await Promise.all([
    api.get('/v1/employees/{employeeId}', { employeeId }),
    readOwed(leaveType),
    api.all('/v1/employees/{employeeId}/permits', { employeeId }),
  ]);
  const otherTypes = [...new Set(permits.map((permit) => permit.leaveType))].filter(
    (type) => type !== entitlement.leaveType,
  );
  // Annual leave cannot be worked out without a hire date.
  const others = await Promise.all(
    otherTypes.map(async (type) => ({ type, figures: await readOwed(type).catch(unless('not-employed')) })),
  );
  return { employee, entitlement, others: others.filter(({ figures }) => figures?.owed !== 0) };
}

type Settlement = Awaited<ReturnType<typeof readSettlement>>;

function employmentOn(employee: Employee, date: string) {
  const all = [...employee.earlierEmployments, employee];
  return all.findLast(({ hiredOn }) => (hiredOn ?? '') <= date) ?? all[0] ?? employee;
}

type Line = [label: string, days: number];

/** They add up to what is owed. */
function linesOf({ employee, entitlement }: Settlement): Line[] {
  const { statement, earned, beforeAccrual, toppedUp, topUp } = entitlement;
  const { accrualFrom } = employmentOn(employee, entitlement.on);
  const grants: Line[] =
    earned === null
      ? [[figureName('granted'), statement.granted]]
      : [
          [t('earned'), earned],
          [t('beforeAccrual', { date: formatDate(accrualFrom ?? entitlement.on) }), -beforeAccrual],
          [t('otherGrants'), statement.granted - earned + beforeAccrual],
        ];
  const lines: Line[] = [
    ...grants,
    [figureName('carriedIn'), statement.carriedIn],
    [figureName('carriedOut'), -statement.carriedOut],
    [figureName('corrected'), statement.corrected - toppedUp],
    [figureName('taken'), -statement.taken],
    [figureName('lapsed'), -statement.lapsed],
    [t('toppedUp'), toppedUp],
    [figureName('paidOut'), -statement.paidOut],
    [t('topUp'), topUp],
  ];
  // Days have four decimals, so anything smaller is left over from the subtraction.
  return lines.filter(([, days], index) => index === 0 || Math.abs(days) > 0.00005);
}

const amountIn =
  ({ dayHours }: Settlement['entitlement']) =>
  (days: number) =>
    formatLeave(days, days * dayHours);

function RecordDialog({ employee: { employeeId, name }, entitlement }: Settlement) {
  const { leaveType, on, owed, owedHours, topUp, paidAhead } = entitlement;
  const amount = amountIn(entitlement);
  const { values, bind } = useFields({ reason: '' });
  async function record(idempotencyKey: string) {
    const request = { params: { employeeId }, body: { leaveType, on, owed, ...values }, idempotencyKey };
    const { posted } = await api.post('/v1/employees/{employeeId}/settlement', request);
    return t('recorded', { days: formatLeave(posted.paidOut, posted.paidOutHours) });
  }
  const title = [word('settlement'), name ?? employeeId, leaveTypeName(leaveType)].join(' · ');
  return (
    <FormDialog title={title} submit={t('record')} onSubmit={record}>
      {topUp !== 0 && <p>{t('recordTopUp', { days: amount(topUp) })}</p>}
      {owed > 0 && <p>{t('recordPayout', { amount: formatLeave(owed, owedHours) })}</p>}
      {owed > 0 && paidAhead > 0 && <p>{t('recordPaidAhead', { days: amount(Math.min(owed, paidAhead)) })}</p>}
      {owed < 0 && <p>{t('recordDebt', { days: amount(-owed) })}</p>}
      <ReasonInput {...bind('reason')} />
    </FormDialog>
  );
}

/** Only the figures of the last working day can be recorded. */
function RecordButton(settlement: Settlement) {
  const { on, owed, topUp } = settlement.entitlement;
  const { lastWorkingDay } = employmentOn(settlement.employee, on);
  if (!lastWorkingDay || on < lastWorkingDay || (owed <= 0 && topUp === 0)) return null;
  return (
    <DialogButton class="primary" dialog={<RecordDialog {...settlement} />}>
      {t('record')}
    </DialogButton>
  );
}

/** Says why there is nothing to press. */
function EstimateNote({ employee, entitlement: { on } }: Settlement) {
  const { lastWorkingDay } = employmentOn(employee, on);
  if (!lastWorkingDay) {
    return (
      <p class="note info">
        {t('notLeaving')} <a href={employeeLink(employee.employeeId)}>{t('openEmployee')}</a>
      </p>
    );
  }
  return on < lastWorkingDay ? (
    <p class="note info">{t('beforeLastDay', { date: formatDate(lastWorkingDay) })}</p>
  ) : null;
}

function Sheet(settlement: Settlement) {
  const { employee, entitlement, others } = settlement;
  const { on, hireDateBasis, fiscalYearBasis, advanced, owed, owedHours, paidAhead } = entitlement;
  const amount = amountIn(entitlement);
  const signed = (days: number) => `${days < 0 ? '−' : '+'} ${amount(Math.abs(days))}`;
  const { hiredOn, lastWorkingDay, accrual } = employmentOn(employee, on);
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
          [t('settledOn'), formatDate(on)],
          [t('dayHours'), formatHours(entitlement.dayHours)],
        ]}
      />
      {hireDateBasis !== null && fiscalYearBasis !== null && (
        <>
          <h3>{t('bases')}</h3>
          <Facts
            rows={[
              [t('hireDateBasis'), amount(hireDateBasis)],
              [t('fiscalYearBasis'), amount(fiscalYearBasis)],
            ]}
          />
        </>
      )}
      <h3>{t('settlement', { type: leaveTypeName(entitlement.leaveType) })}</h3>
      <Facts
        rows={[
          ...linesOf(settlement).map(([label, days]): [string, string] => [label, signed(days)]),
          [t('owed'), <strong>{formatLeave(owed, owedHours)}</strong>],
          [t('inHours'), owed !== 0 && formatHours(owedHours)],
          [t('paidAhead'), paidAhead > 0 && signed(-paidAhead)],
          [t('toPay'), paidAhead > 0 && <strong>{amount(owed - paidAhead)}</strong>],
        ]}
      />
      {advanced > 0 && <p>{t('advanced', { days: amount(advanced) })}</p>}
      {others.length > 0 && <h3>{t('other')}</h3>}
      {others.length > 0 && (
        <Facts
          rows={others.map(({ type: leaveType, figures }) => [
            leaveTypeName(leaveType),
            <a href={linkTo('settlement', { employee: employee.employeeId, leaveType, on })}>
              {figures ? formatLeave(figures.owed, figures.owedHours) : t('unknown')}
            </a>,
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
  const leaveType = params.leaveType ?? DEFAULT_LEAVE_TYPE;
  const settlement = useLoad(JSON.stringify([employeeId, leaveType, on]), async () =>
    employeeId ? readSettlement(employeeId, leaveType, on) : null,
  );
  // Part of a name is typed on the way to an id.
  const isChosen = employeeId && settlement.problem?.code !== 'not-found';
  return (
    <>
      <PageHead
        title={word('settlement')}
        actions={
          settlement.data && (
            <>
              <button onClick={() => print()}>{word('print')}</button>
              <RecordButton {...settlement.data} />
            </>
          )
        }
      >
        {t('lead')}
      </PageHead>
      <div class="card">
        <div class="filters">
          <EmployeePicker {...bindParam('employee')} />
          <LeaveTypePicker withBalance {...bindParam('leaveType', DEFAULT_LEAVE_TYPE)} />
          <Input kind="date" label={t('settledOn')} hint={t('onHint')} {...bindParam('on')} />
        </div>
      </div>
      {settlement.data && <EstimateNote {...settlement.data} />}
      {isChosen ? (
        <Loaded from={settlement}>{(data) => data && <Sheet {...data} />}</Loaded>
      ) : (
        <Empty>{t('chooseEmployee')}</Empty>
      )}
      <PayoutsCard />
    </>
  );
}
