import { usePages, useSettled } from '../../api/hooks.js';
import { employeeLink, linkTo, setParams, type PageProps } from '../../route.js';
import { may } from '../../session.js';
import { formatDate } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { word } from '../../text/words.js';
import { openDialog } from '../../ui/dialog.js';
import { Input } from '../../ui/fields.js';
import { PageHead } from '../../ui/layout.js';
import { TeamPicker } from '../../ui/pickers.js';
import { Listed } from '../../ui/states.js';
import { Table } from '../../ui/table.js';
import { EmployeeDialog } from './edit.js';

const t = translator({
  search: ['Name or ID', '이름 또는 사번'],
  add: ['Add employee', '직원 등록'],
  noMatch: ['No employee matches.', '조건에 맞는 직원이 없습니다.'],
  none: ['No employees yet.', '아직 등록된 직원이 없습니다.'],
  import: ['Import them from a spreadsheet', '엑셀 파일에서 가져오기'],
});

export function EmployeesPage({ params: { search = '', team = '' } }: PageProps) {
  const employees = usePages('/v1/employees', { search: useSettled(search.trim()), team });
  const noneYet = (
    <>
      {t('none')} {may('manage') && <a href={linkTo('files')}>{t('import')}</a>}
    </>
  );
  return (
    <>
      <PageHead
        title={word('employees')}
        actions={may('keep-records') && <button onClick={() => openDialog(<EmployeeDialog />)}>{t('add')}</button>}
      />
      <div class="card">
        <div class="filters">
          <Input kind="search" label={t('search')} value={search} onValue={(value) => setParams({ search: value })} />
          <TeamPicker value={team} onValue={(value) => setParams({ team: value })} />
        </div>
        <Listed from={employees} empty={search || team ? t('noMatch') : noneYet}>
          {(rows) => (
            <Table
              rows={rows}
              columns={[
                {
                  title: word('name'),
                  cell: ({ employeeId, name }) => <a href={employeeLink(employeeId)}>{name ?? employeeId}</a>,
                },
                { title: word('employeeId'), cell: (row) => row.employeeId },
                { title: word('team'), cell: (row) => row.team },
                { title: word('hiredOn'), cell: (row) => row.hiredOn && formatDate(row.hiredOn) },
                rows.some((row) => row.lastWorkingDay) && {
                  title: word('lastWorkingDay'),
                  cell: (row) => row.lastWorkingDay && formatDate(row.lastWorkingDay),
                },
              ]}
            />
          )}
        </Listed>
      </div>
    </>
  );
}
