import { usePages, useSettled } from '../../api/hooks.js';
import { bindParam, employeeLink, linkTo, type PageProps } from '../../route.js';
import { may } from '../../session.js';
import { formatDate } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { word } from '../../text/words.js';
import { DialogButton } from '../../ui/dialog.js';
import { Input, TeamPicker } from '../../ui/fields.js';
import { PageHead } from '../../ui/layout.js';
import { ListTable } from '../../ui/table.js';
import { EmployeeDialog } from './record.js';

const t = translator({
  search: ['Name or ID', '이름 또는 사번'],
  noMatch: ['No employee matches.', '조건에 맞는 직원이 없습니다.'],
  none: ['No employees yet.', '아직 등록된 직원이 없습니다.'],
  import: ['Import them from a spreadsheet', '엑셀 파일에서 가져오기'],
});

export function EmployeesPage({ params: { search = '', team = '' } }: PageProps) {
  const employees = usePages('/v1/employees', { search: useSettled(search.trim()), team });
  const hasLeavers = employees.data?.some((row) => row.lastWorkingDay) ?? false;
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
