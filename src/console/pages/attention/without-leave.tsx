// Employees whom nothing gives any leave, and the ways to give them some.
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { api } from '../../api/client.js';
import type { Paged } from '../../api/hooks.js';
import type { Item } from '../../api/routes.js';
import type { Employee } from '../../api/types.js';
import { employeeLink } from '../../route.js';
import { formatDate } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { accrualName, attentionName, nameWithId, word } from '../../text/words.js';
import { BulkDialog } from '../../ui/bulk.js';
import { optionsOf, Select } from '../../ui/fields.js';
import { PolicyPicker, useGrantStart } from '../policies/fields.js';
import { WorkList } from './work-list.js';

const t = translator({
  hint: [
    'They have no leave to take, and nothing is set to grant them any. “Start statutory leave” grants what Korean law gives. “Add to a policy” grants by one of the company’s own rules.',
    '쓸 수 있는 휴가가 없고 자동 부여도 설정되지 않은 직원입니다. “연차 자동 부여 시작”은 근로기준법에 따라, “정책 적용”은 회사의 부여 정책에 따라 휴가를 부여합니다.',
  ],
  hired: ['hired {date}', '{date} 입사'],
  noHireDate: ['Statutory leave and policies need a hire date.', '연차 자동 부여와 정책에는 입사일이 필요합니다.'],
  open: ['Open their page', '직원 화면 열기'],
  accrue: ['Start statutory leave', '연차 자동 부여 시작'],
  join: ['Add to a policy', '정책 적용'],
  started: ['Leave is granted from {date}.', '{date}부터 휴가를 부여합니다.'],
});

type WithoutLeave = Item<'/v1/employees-without-leave'>;

interface StartDialogProps {
  submit: string;
  employees: WithoutLeave[];
  start: (employeeId: string, from: string) => Promise<unknown>;
  children: ComponentChildren;
}

function StartDialog({ submit, employees, start, children }: StartDialogProps) {
  const { fields, dateFor } = useGrantStart();
  async function send({ employeeId, hiredOn }: WithoutLeave) {
    await start(employeeId, dateFor(hiredOn));
    return t('started', { date: formatDate(dateFor(hiredOn)) });
  }
  return (
    <BulkDialog submit={submit} items={employees} nameOf={nameWithId} send={send}>
      {children}
      {fields}
    </BulkDialog>
  );
}

function AccrueDialog({ employees }: { employees: WithoutLeave[] }) {
  const [accrual, setAccrual] = useState('kr-hire-date');
  const start = (employeeId: string, accrualFrom: string) =>
    api.put('/v1/employees/{employeeId}', {
      params: { employeeId },
      body: { accrual: accrual as Employee['accrual'], accrualFrom },
    });
  const options = optionsOf(['kr-hire-date', 'kr-fiscal-year'], accrualName);
  return (
    <StartDialog submit={t('accrue')} employees={employees} start={start}>
      <Select label={word('accrual')} options={options} value={accrual} onValue={setAccrual} />
    </StartDialog>
  );
}

function JoinDialog({ employees }: { employees: WithoutLeave[] }) {
  const [name, setName] = useState('');
  const start = (employeeId: string, from: string) =>
    api.put('/v1/employees/{employeeId}/policies/{name}', { params: { employeeId, name }, body: { from } });
  return (
    <StartDialog submit={t('join')} employees={employees} start={start}>
      <PolicyPicker value={name} onValue={setName} />
    </StartDialog>
  );
}

const isFor = ({ hiredOn }: WithoutLeave) => hiredOn !== null;

export const EmployeesWithoutLeave = ({ from, count }: { from: Paged<WithoutLeave>; count: number }) => (
  <WorkList<WithoutLeave & { id: string }>
    title={attentionName('employeesWithoutLeave')}
    from={{ ...from, data: from.data?.map((employee) => ({ ...employee, id: employee.employeeId })) }}
    hint={t('hint')}
    count={count}
    actions={[
      { label: t('accrue'), isFor, dialog: (employees) => <AccrueDialog employees={employees} /> },
      { label: t('join'), isFor, dialog: (employees) => <JoinDialog employees={employees} /> },
    ]}
    heading={(employee) => <strong>{nameWithId(employee)}</strong>}
  >
    {({ employeeId, team, hiredOn }) => (
      <p>
        <span class="muted">
          {[team, hiredOn ? t('hired', { date: formatDate(hiredOn) }) : t('noHireDate')].filter(Boolean).join(' · ')}
        </span>{' '}
        <a href={employeeLink(employeeId)}>{t('open')}</a>
      </p>
    )}
  </WorkList>
);
