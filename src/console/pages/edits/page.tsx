// The edit log: its page, and one employee's part of it.
import { downloadExport } from '../../api/client.js';
import { useAction, usePages, useSettled, type Paged } from '../../api/hooks.js';
import { bindParam, linkTo, type PageProps } from '../../route.js';
import { may } from '../../session.js';
import { formatInstant, formatValidity } from '../../text/format.js';
import { glossary, language, translator } from '../../text/language.js';
import { callerName, leaveTypeName, permitLabel, word } from '../../text/words.js';
import { EmployeeLink } from '../../ui/employee-link.js';
import { EmployeePicker, optionsOf, Select } from '../../ui/fields.js';
import { Badge, Card, PageHead } from '../../ui/layout.js';
import { ProblemNote } from '../../ui/states.js';
import { ListTable } from '../../ui/table.js';
import { Changes, holidayText, type Edit } from './fields.js';

const t = translator({
  lead: [
    'Who changed which record, newest first. A plan’s changes are in its own history.',
    '누가 무엇을 바꿨는지 최근 순으로 보여 줍니다. 신청의 변경 내용은 각 신청의 이력에 있습니다.',
  ],
  when: ['When', '일시'],
  who: ['By', '변경자'],
  record: ['Record', '대상'],
  changes: ['Changes', '변경 내용'],
  allRecords: ['All records', '전체'],
  imported: ['from a file', '파일에서'],
  added: ['Added', '추가'],
  removed: ['Removed', '삭제'],
  none: ['No change has been logged.', '변경 이력이 없습니다.'],
  open: ['Open in the edit log', '변경 이력에서 보기'],
});

const RECORD_NAMES = {
  employee: ['Employee', '직원'],
  permit: ['Permit', '휴가 부여'],
  'leave-type': ['Leave type', '휴가 종류'],
  holiday: ['Holiday', '휴일'],
  'new-hires': ['Defaults for new hires', '신규 입사자 기본 설정'],
  policy: ['Grant policy', '부여 정책'],
  team: ['Team', '부서'],
  'api-key': ['API key', 'API 키'],
  webhook: ['Webhook', '웹훅'],
} as const;
const RECORDS = Object.keys(RECORD_NAMES) as Edit['record'][];
const recordName = glossary<Edit['record']>(RECORD_NAMES);

function permitText({ key, permit }: Edit): string {
  if (!permit) return key;
  const type = leaveTypeName(permit.leaveType);
  if (permit.origin === 'manual' && !permit.isNamed)
    return `${type} · ${formatValidity(permit.validFrom, permit.validTo)}`;
  return `${type} · ${permitLabel({ ...permit, name: key })}`;
}

/** An employee's link says which one it is, and a key's fields do. */
function keyText(edit: Edit): string {
  const { record, key } = edit;
  if (record === 'leave-type') return leaveTypeName(key);
  if (record === 'holiday') return holidayText(key);
  if (record === 'permit') return permitText(edit);
  if (record === 'webhook') return edit.host ?? '';
  return record === 'employee' || record === 'api-key' ? '' : key;
}

const Subject = ({ edit, withEmployee }: { edit: Edit; withEmployee: boolean }) => (
  <>
    <strong>{recordName(edit.record)}</strong> <bdi>{keyText(edit)}</bdi>{' '}
    {edit.action !== 'changed' && <Badge tone={edit.action === 'added' ? 'good' : 'bad'}>{t(edit.action)}</Badge>}
    {withEmployee && edit.employeeId && (
      <p>
        <EmployeeLink id={edit.employeeId} />
      </p>
    )}
  </>
);

const Editor = ({ by, imported }: Edit) => (
  <>
    <bdi class="editor">{callerName(by.name)}</bdi>
    {imported && (
      <p>
        <small>{t('imported')}</small>
      </p>
    )}
  </>
);

const EditTable = ({ from, withEmployee = false }: { from: Paged<Edit>; withEmployee?: boolean }) => (
  <ListTable
    from={from}
    empty={t('none')}
    columns={[
      { title: t('when'), cell: ({ at }) => formatInstant(at) },
      { title: t('who'), cell: (edit) => <Editor {...edit} /> },
      { title: t('record'), cell: (edit) => <Subject edit={edit} withEmployee={withEmployee} /> },
      { title: t('changes'), cell: (edit) => <Changes {...edit} /> },
    ]}
  />
);

export function EditsPage({ params }: PageProps) {
  const filter = {
    employeeId: useSettled(params.employeeId?.trim()),
    record: RECORDS.find((record) => record === params.record),
  };
  const { busy, problem, run } = useAction();
  const save = () => downloadExport('edits.xlsx', { ...filter, headers: language.value }, 'edits.xlsx');
  const button = (
    <button aria-busy={busy} onClick={() => run(save)}>
      {word('downloadExcel')}
    </button>
  );
  return (
    <>
      <PageHead title={word('edits')} actions={button}>
        {t('lead')}
      </PageHead>
      <ProblemNote problem={problem} />
      <div class="card">
        <div class="filters">
          <EmployeePicker {...bindParam('employeeId')} />
          <Select
            label={t('record')}
            blank={t('allRecords')}
            options={optionsOf(RECORDS, recordName)}
            {...bindParam('record')}
          />
        </div>
        <EditTable from={usePages('/v1/edits', { ...filter, order: 'newest' })} withEmployee />
      </div>
    </>
  );
}

const EditsCard = ({ employeeId }: { employeeId: string }) => (
  <Card title={word('edits')} actions={<a href={linkTo('edits', { employeeId })}>{t('open')}</a>}>
    <EditTable from={usePages('/v1/edits', { employeeId, order: 'newest' })} />
  </Card>
);

/** Nothing, for a caller who may not read the log. */
export const EmployeeEdits = ({ employeeId }: { employeeId: string }) =>
  may('manage') ? <EditsCard employeeId={employeeId} /> : null;
