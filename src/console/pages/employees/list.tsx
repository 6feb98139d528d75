import { DEFAULT_LEAVE_TYPE } from '../../../base/leave-defaults.js';
import { usePages, useSettled } from '../../api/hooks.js';
import type { Item } from '../../api/routes.js';
import { bindParam, employeeLink, linkTo, type PageProps } from '../../route.js';
import { may } from '../../session.js';
import { formatDate, formatLeave } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { leaveTypeName, word } from '../../text/words.js';
import { DialogButton } from '../../ui/dialog.js';
import { Input, TeamPicker } from '../../ui/fields.js';
import { Badge, PageHead } from '../../ui/layout.js';
import { ListTable } from '../../ui/table.js';
import { EmployeeDialog } from './record.js';

const t = translator({
  search: ['Name or ID', '이름 또는 사번'],
  noMatch: ['No employee matches.', '조건에 맞는 직원이 없습니다.'],
  none: ['No employees yet.', '아직 등록된 직원이 없습니다.'],
  import: ['Import them from a spreadsheet', '엑셀 파일에서 가져오기'],
  available: ['Available: {type}', '{type} 잔여'],
  otherLeave: ['Available: other leave', '기타 휴가 잔여'],
  reserved: ['besides {amount} awaiting approval', '승인 대기 {amount} 별도'],
  notGranted: ['None granted', '부여 없음'],
  overdrawn: ['Overdrawn', '초과 사용'],
});

type Row = Item<'/v1/balances'>;
type Balance = Row['balances'][number];

const isAnnual = ({ leaveType }: Balance) => leaveType === DEFAULT_LEAVE_TYPE;
const otherBalances = ({ balances }: Row) => balances.filter((balance) => !isAnnual(balance));

const Available = ({ balance: { available, reserved, hours, overdrawn } }: { balance: Balance }) => (
  <>
    <strong>{formatLeave(available, hours.available)}</strong>{' '}
    {overdrawn > 0 && <Badge tone="bad">{t('overdrawn')}</Badge>}
    {reserved > 0 && (
      <div>
        <small>{t('reserved', { amount: formatLeave(reserved, hours.reserved) })}</small>
      </div>
    )}
  </>
);

function annualCell({ balances }: Row) {
  const balance = balances.find(isAnnual);
  return balance ? <Available balance={balance} /> : <span class="muted">{t('notGranted')}</span>;
}

const otherLeaveCell = (row: Row) =>
  otherBalances(row).map((balance) => (
    <div>
      {leaveTypeName(balance.leaveType)} <Available balance={balance} />
    </div>
  ));

export function EmployeesPage({ params: { search = '', team = '' } }: PageProps) {
  const employees = usePages('/v1/balances', { search: useSettled(search.trim()), team });
  const hasLeavers = employees.data?.some((row) => row.lastWorkingDay) ?? false;
  const hasOtherLeave = employees.data?.some((row) => otherBalances(row).length > 0) ?? false;
  const noneYet = (
    <>
      {t('none')} {may('manage') && <a href={linkTo('files')}>{t('import')}</a>}
    </>
  );
  return (
    <>
      <PageHead
        title={word('employees')}
        actions={may('keep-records') && <DialogButton dialog={<EmployeeDialog />}>{word('addEmployee')}</DialogButton>}
      />
      <div class="card">
        <div class="filters">
          <Input kind="search" label={t('search')} {...bindParam('search')} />
          <TeamPicker {...bindParam('team')} />
        </div>
        <ListTable
          from={employees}
          empty={search || team ? t('noMatch') : noneYet}
          columns={[
            {
              title: word('name'),
              cell: ({ employeeId, name }) => <a href={employeeLink(employeeId)}>{name ?? employeeId}</a>,
            },
            { title: word('employeeId'), cell: (row) => row.employeeId },
            { title: word('team'), cell: (row) => row.team },
            { title: t('available', { type: leaveTypeName(DEFAULT_LEAVE_TYPE) }), cell: annualCell },
            hasOtherLeave && { title: t('otherLeave'), cell: otherLeaveCell },
            { title: word('hiredOn'), cell: (row) => row.hiredOn && formatDate(row.hiredOn) },
            hasLeavers && {
              title: word('lastWorkingDay'),
              cell: (row) => row.lastWorkingDay && formatDate(row.lastWorkingDay),
            },
          ]}
        />
      </div>
    </>
  );
}
