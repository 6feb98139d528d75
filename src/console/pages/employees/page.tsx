import { useAnswer, useFirst } from '../../api/hooks.js';
import { listPlans } from '../../api/plans.js';
import { PLAN_KINDS, type Employee } from '../../api/types.js';
import { linkTo, type PageProps } from '../../route.js';
import { may, me, today } from '../../session.js';
import { formatDate, formatDayOfYear } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { accrualName, word } from '../../text/words.js';
import { DialogButton } from '../../ui/dialog.js';
import { Card, PageHead } from '../../ui/layout.js';
import { PlanTable } from '../../ui/plan-parts.js';
import { Loaded } from '../../ui/states.js';
import { Balances } from '../balances/employee.js';
import { Ledger } from '../balances/ledger.js';
import { EmployeeStatement } from '../balances/statement.js';
import { EmployeeEdits } from '../edits/page.js';
import { EmployeePolicies } from '../policies/members.js';
import { RulesCard } from '../rules/binding.js';
import { LimitsLeft } from '../rules/limits-left.js';
import { UnreadNotices } from '../year/reminders.js';
import { EmployeeDialog, EmploymentCard } from './record.js';
import { Schedules } from './schedules.js';

const t = translator({
  edit: ['Edit', '정보 수정'],
  noPlans: ['Nothing has been requested.', '신청 내역이 없습니다.'],
  hired: ['hired {date}', '{date} 입사'],
  leaves: ['last working day {date}', '마지막 근무일 {date}'],
});

function Plans({ employeeId }: { employeeId: string }) {
  const plans = useFirst(employeeId, (count) => listPlans(PLAN_KINDS, { employeeId, order: 'newest' }, count));
  return (
    <Card title={word('plans')}>
      <PlanTable from={plans} empty={t('noPlans')} />
    </Card>
  );
}

function Head({ employee }: { employee: Employee }) {
  const { employeeId, name, team, hiredOn, lastWorkingDay, accrual, leaveYearStart } = employee;
  const facts = [
    employeeId,
    team,
    hiredOn && t('hired', { date: formatDate(hiredOn) }),
    lastWorkingDay && t('leaves', { date: formatDate(lastWorkingDay) }),
    accrual && `${word('accrual')}: ${accrualName(accrual)}`,
    leaveYearStart && `${word('leaveYearStart')}: ${formatDayOfYear(leaveYearStart)}`,
  ];
  const actions = (may('keep-records') || me().employeeId === employeeId) && (
    <>
      {may('keep-records') && <DialogButton dialog={<EmployeeDialog employee={employee} />}>{t('edit')}</DialogButton>}
      <a class="button primary" href={linkTo('request', { id: employeeId })}>
        {word('newRequest')}
      </a>
    </>
  );
  return (
    <PageHead title={name ?? employeeId} actions={actions}>
      {facts.filter(Boolean).join(' · ')}
    </PageHead>
  );
}

export function EmployeePage({ params }: PageProps) {
  const employeeId = params.id ?? me().employeeId ?? '';
  const on = params.on ?? today();
  const hasLeft = ({ lastWorkingDay }: Employee) => lastWorkingDay !== null && lastWorkingDay < on;
  return (
    <Loaded from={useAnswer('/v1/employees/{employeeId}', { employeeId })}>
      {(employee) => (
        <>
          <Head employee={employee} />
          {me().employeeId === employeeId && <UnreadNotices employeeId={employeeId} />}
          <Balances employee={employee} on={on} />
          <Plans employeeId={employeeId} />
          {!hasLeft(employee) && <LimitsLeft employeeId={employeeId} on={params.on} />}
          <EmployeePolicies employee={employee} />
          {!hasLeft(employee) && <RulesCard employee={employee} />}
          <Schedules employee={employee} />
          <EmployeeStatement employee={employee} />
          <Ledger employeeId={employeeId} />
          <EmploymentCard employee={employee} />
          <EmployeeEdits employeeId={employeeId} />
        </>
      )}
    </Loaded>
  );
}
