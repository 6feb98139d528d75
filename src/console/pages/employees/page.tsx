import { useState } from 'preact/hooks';
import { get, Refusal } from '../../api/client.js';
import { useAll, useLoad } from '../../api/hooks.js';
import { plansPath, v1 } from '../../api/paths.js';
import { PLAN_KINDS, type Employee, type Plan, type PlanKind } from '../../api/types.js';
import { linkTo, type PageProps } from '../../route.js';
import { canWrite, hasRole, me, today } from '../../session.js';
import { formatDate } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { accrualName, kindName, word } from '../../text/words.js';
import { openDialog } from '../../ui/dialog.js';
import { Card, PageHead } from '../../ui/layout.js';
import { PlanTable } from '../../ui/plan-parts.js';
import { Listed, Loaded } from '../../ui/states.js';
import { Balances } from './balances.js';
import { EmployeeDialog } from './edit.js';
import { Ledger } from './ledger.js';

const t = translator({
  edit: ['Edit', '정보 수정'],
  leavePlans: ['Leave plans', '휴가 신청 내역'],
  noPlans: ['No leave has been requested.', '신청한 휴가가 없습니다.'],
  hired: ['hired {date}', '{date} 입사'],
  leaves: ['last working day {date}', '마지막 근무일 {date}'],
});

const LATEST_PLANS = 10;

const firstDayOf = (plan: Plan) => ('date' in plan ? plan.date : plan.startDate);

function Plans({ employeeId, kind }: { employeeId: string; kind: PlanKind }) {
  const { data: all, problem } = useAll<Plan>(plansPath(kind), { employeeId });
  const [count, setCount] = useState(LATEST_PLANS);
  const data = all?.toSorted((a, b) => firstDayOf(b).localeCompare(firstDayOf(a))).slice(0, count);
  const more = all && all.length > count ? () => setCount(all.length) : undefined;
  const isLeave = kind === 'leave-plan';
  if (!isLeave && !all?.length) return null;
  return (
    <Card title={isLeave ? t('leavePlans') : kindName(kind)}>
      <Listed from={{ data, problem, more }} empty={t('noPlans')}>
        {(rows) => <PlanTable plans={rows} />}
      </Listed>
    </Card>
  );
}

function Head({ employee }: { employee: Employee }) {
  const { employeeId, name, team, hiredOn, lastWorkingDay, accrual } = employee;
  const facts = [
    employeeId,
    team,
    hiredOn && t('hired', { date: formatDate(hiredOn) }),
    lastWorkingDay && t('leaves', { date: formatDate(lastWorkingDay) }),
    accrual && `${word('accrual')}: ${accrualName(accrual)}`,
  ];
  const actions = !hasRole('reader') && (
    <>
      {canWrite() && <button onClick={() => openDialog(<EmployeeDialog employee={employee} />)}>{t('edit')}</button>}
      <a class="button primary" href={linkTo('request', { id: employeeId })}>
        {word('requestLeave')}
      </a>
    </>
  );
  return (
    <PageHead title={name ?? employeeId} actions={actions}>
      {facts.filter(Boolean).join(' · ')}
    </PageHead>
  );
}

/** Without an id, the path would be that of the list. */
const getEmployee = (id: string) =>
  id ? get<Employee>(v1('employees', id)) : Promise.reject(new Refusal({ code: 'not-found' }));

export function EmployeePage({ params }: PageProps) {
  const employeeId = params.id ?? me().employeeId ?? '';
  return (
    <Loaded from={useLoad(employeeId, () => getEmployee(employeeId))}>
      {(employee) => (
        <>
          <Head employee={employee} />
          <Balances employeeId={employeeId} on={params.on ?? today()} />
          {PLAN_KINDS.map((kind) => (
            <Plans key={kind} employeeId={employeeId} kind={kind} />
          ))}
          <Ledger employeeId={employeeId} />
        </>
      )}
    </Loaded>
  );
}
