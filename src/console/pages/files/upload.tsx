// One chosen file: what its import would do, and then what it did.
import { useState } from 'preact/hooks';
import { describeFileFault, describeWarning, type RowError, type Warning } from '../../../base/sentences/files.js';
import { exchange, newIdempotencyKey } from '../../api/client.js';
import { useAction, useLoad } from '../../api/hooks.js';
import { Refusal, type Problem } from '../../api/problem.js';
import { urlOf, type Answer, type Query } from '../../api/routes.js';
import { reader } from '../../text/facts.js';
import { formatNumber } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { fieldName, nameWithId, word } from '../../text/words.js';
import { EmployeeLink } from '../../ui/employee-link.js';
import { Badge } from '../../ui/layout.js';
import { WorkProgress } from '../../ui/progress.js';
import { Loaded, ProblemNote } from '../../ui/states.js';
import { Table } from '../../ui/table.js';
import { changeRowsOf } from '../balances/changes.js';
import { Changes, holidayText } from '../edits/fields.js';
import { blankHeadingOf } from './blank-file.js';

const t = translator({
  counts: [
    'New: {created} · changed: {updated} · unchanged: {unchanged}',
    '신규 {created}건 · 변경 {updated}건 · 변경 없음 {unchanged}건',
  ],
  ignored: ['Columns not read: {columns}', '읽지 않은 열: {columns}'],
  recounted: ['Plans recounted: {count}', '일수를 다시 계산하는 신청: {count}건'],
  balances: ['Days available that change', '달라지는 잔여 일수'],
  checkedChanges: ['What will change', '바뀔 내용'],
  importedChanges: ['What has changed', '바뀐 내용'],
  checkedUnlisted: ['{count} more are not listed.', '{count}건은 목록에서 생략했습니다.'],
  importedUnlisted: ['{count} more are in the edit log.', '나머지 {count}건은 변경 이력에서 볼 수 있습니다.'],
  added: ['New', '신규'],
  removed: ['Removed', '삭제'],
  changes: ['Changes', '변경 내용'],
  before: ['Before', '변경 전'],
  after: ['After', '변경 후'],
  row: ['Row', '행'],
  column: ['Column', '열'],
  problem: ['Problem', '오류 내용'],
  range: ['{first} to {last} of {count}', '{count}건 중 {first}~{last}'],
  earlier: ['Previous', '이전'],
  later: ['Next', '다음'],

  checked: ['The file is sound. Nothing has changed yet.', '오류가 없습니다. 아직 반영하지 않았습니다.'],
  checkedInPart: [
    'Rows that would be left out: {count}. Nothing has changed yet.',
    '{count}개 행은 오류가 있어 제외됩니다. 아직 반영하지 않았습니다.',
  ],
  noRows: [
    'The file has no rows to import. Fill it in below its headings, save it, and choose it again.',
    '가져올 행이 없습니다. 머리글 아래에 내용을 입력하고 저장한 뒤 다시 선택해 주세요.',
  ],
  imported: ['Imported.', '가져왔습니다.'],
  importedInPart: ['Imported in part. Rows left out: {count}.', '일부만 가져왔습니다. {count}개 행은 제외했습니다.'],
  leftOut: ['Rows left out', '제외되는 행'],
  confirm: ['Confirm the import', '확인하고 가져오기'],
});

export type Report = Answer<'/v1/imports/holidays', 'post'> & Answer<'/v1/imports/employees', 'post'>;

type Stage = 'checked' | 'imported';

const PAGE_SIZE = 50;

/** A file can have 100,000 rows, which are too many to draw at once. */
function PagedTable<T>({ rows, columns }: Parameters<typeof Table<T>>[0]) {
  const [wanted, setStart] = useState(0);
  const start = wanted < rows.length ? wanted : 0;
  const end = Math.min(start + PAGE_SIZE, rows.length);
  return (
    <>
      {rows.length > PAGE_SIZE && (
        <div class="card-head">
          <span aria-live="polite">
            {t('range', { first: formatNumber(start + 1), last: formatNumber(end), count: formatNumber(rows.length) })}
          </span>
          <div class="buttons">
            <button disabled={start === 0} onClick={() => setStart(start - PAGE_SIZE)}>
              {t('earlier')}
            </button>
            <button disabled={end === rows.length} onClick={() => setStart(end)}>
              {t('later')}
            </button>
          </div>
        </div>
      )}
      <Table rows={rows.slice(start, end)} columns={columns} />
    </>
  );
}

const rowsLeftOut = ({ errors = [] }: Report) => new Set(errors.map(({ row }) => row)).size;

const needsALook = (report: Report) => report.ignoredColumns.length + report.warnings.length + rowsLeftOut(report) > 0;

const isBlank = (report: Report) => report.created + report.updated + report.unchanged === 0 && !needsALook(report);

const Summary = ({ stage, report }: { stage: Stage; report: Report }) => (
  <div class={`note ${needsALook(report) ? 'warn' : 'good'}`} role="status">
    <strong>
      {rowsLeftOut(report) > 0 ? t(`${stage}InPart`, { count: formatNumber(rowsLeftOut(report)) }) : t(stage)}
    </strong>
    <p>
      {t('counts', {
        created: formatNumber(report.created),
        updated: formatNumber(report.updated),
        unchanged: formatNumber(report.unchanged),
      })}
    </p>
    {report.ignoredColumns.length > 0 && <p>{t('ignored', { columns: report.ignoredColumns.join(', ') })}</p>}
    {report.recounted ? <p>{t('recounted', { count: formatNumber(report.recounted) })}</p> : null}
    {report.warningFacts.map((warning) => (
      <p>{describeWarning(warning as Warning, reader())}</p>
    ))}
  </div>
);

const Subject = ({ change: { employeeId, name, key, action } }: { change: Report['changes'][number] }) => (
  <>
    <bdi>{employeeId ? nameWithId({ employeeId, name }) : holidayText(key)}</bdi>{' '}
    {action !== 'changed' && <Badge tone={action === 'added' ? 'good' : 'bad'}>{t(action)}</Badge>}
  </>
);

function RecordChanges({ stage, report: { changes, unlistedChanges } }: { stage: Stage; report: Report }) {
  const [first] = changes;
  if (!first) return null;
  return (
    <>
      <h3>{t(`${stage}Changes`)}</h3>
      {unlistedChanges > 0 && <p class="muted">{t(`${stage}Unlisted`, { count: formatNumber(unlistedChanges) })}</p>}
      <PagedTable
        rows={changes}
        columns={[
          { title: t('row'), cell: ({ row }) => row },
          { title: word(first.employeeId ? 'employee' : 'date'), cell: (change) => <Subject change={change} /> },
          { title: t('changes'), cell: ({ record, action, fields }) => <Changes {...{ record, action, fields }} /> },
        ]}
      />
    </>
  );
}

const BalanceChanges = ({ report: { balances } }: { report: Report }) =>
  balances.length > 0 ? (
    <>
      <h3>{t('balances')}</h3>
      <PagedTable
        rows={balances.flatMap((change) => changeRowsOf(change).map((row) => ({ ...change, ...row })))}
        columns={[
          {
            title: word('employee'),
            cell: ({ employeeId, name }) =>
              name === undefined ? <EmployeeLink id={employeeId} /> : nameWithId({ employeeId, name }),
          },
          { title: word('available'), cell: ({ what }) => what },
          { title: t('before'), class: 'number', cell: ({ before }) => before },
          { title: t('after'), class: 'number', cell: ({ after }) => after },
        ]}
      />
    </>
  ) : null;

interface RowErrorsProps {
  table: string;
  errors: RowError[];
  headings: Report['headings'];
}

/** A column goes by its heading in the file or, if the file lacks it, in the blank file. */
function RowErrors({ table, errors, headings = {} }: RowErrorsProps) {
  const headingOf = (field: string) => headings[field] ?? blankHeadingOf(table, field);
  const inFile = Object.values(headings);
  const columnOf = ({ column }: RowError) =>
    !column || inFile.includes(column) ? column : (blankHeadingOf(table, column) ?? column);
  const fileReader = reader((field) => headingOf(field) ?? fieldName(field));
  return (
    <PagedTable
      rows={errors}
      columns={[
        { title: t('row'), cell: ({ row }) => row },
        { title: t('column'), cell: columnOf },
        { title: t('problem'), cell: (error) => describeFileFault(error, fileReader) },
      ]}
    />
  );
}

const BadRows = ({ table, problem }: { table: string; problem?: Problem }) =>
  problem?.errors && ['invalid-file', 'too-large'].includes(problem.code) ? (
    <RowErrors table={table} errors={problem.errors as RowError[]} headings={problem.headings as Report['headings']} />
  ) : null;

const Details = ({ table, stage, report }: { table: string; stage: Stage; report: Report }) => (
  <>
    {rowsLeftOut(report) > 0 && (
      <>
        <h3>{t('leftOut')}</h3>
        <RowErrors table={table} errors={report.errors as RowError[]} headings={report.headings} />
      </>
    )}
    <RecordChanges stage={stage} report={report} />
    <BalanceChanges report={report} />
  </>
);

const refuseFile = () => Promise.reject(new Refusal({ code: 'file-changed' }));

type Send = (dryRun: boolean) => Promise<Report>;

function DryRun({ table, send, onImported }: { table: string; send: Send; onImported: (report: Report) => void }) {
  const check = useLoad('dry run', () => send(true));
  const { busy, problem, run } = useAction();
  if (check.data && isBlank(check.data))
    return (
      <p class="note warn" role="status">
        {t('noRows')}
      </p>
    );
  return (
    <>
      <Loaded from={check}>
        {(report) => (
          <>
            {problem ? <ProblemNote problem={problem} /> : <Summary stage="checked" report={report} />}
            <div class="buttons">
              <button class="primary" aria-busy={busy} onClick={() => run(() => send(false).then(onImported))}>
                {t('confirm')}
              </button>
            </div>
            {busy && <WorkProgress work="import" />}
            {!problem && <Details table={table} stage="checked" report={report} />}
          </>
        )}
      </Loaded>
      <BadRows table={table} problem={check.problem ?? problem} />
    </>
  );
}

interface UploadProps {
  file: File;
  table: string;
  options: Query;
  onImported: (report: Report) => void;
}

/** One chosen file: its dry run, then the import itself. */
export function Upload({ file, table, options, onImported }: UploadProps) {
  // Read once, so that what is imported is what was checked, even if the file is saved again meanwhile.
  const [bytes] = useState(() => file.arrayBuffer().catch(refuseFile));
  const [idempotencyKey] = useState(newIdempotencyKey);

  const send: Send = async (dryRun) => {
    const body = new Blob([await bytes], { type: 'application/octet-stream' });
    const url = urlOf(`/v1/imports/${table}`, { ...options, dryRun });
    return (await exchange('post', url, dryRun ? { body } : { body, idempotencyKey })).json() as Promise<Report>;
  };
  return <DryRun table={table} send={send} onImported={onImported} />;
}

export const Imported = ({ table, fileName, report }: { table: string; fileName: string; report: Report }) => (
  <>
    <h3>
      <bdi>{fileName}</bdi>
    </h3>
    <Summary stage="imported" report={report} />
    <Details table={table} stage="imported" report={report} />
  </>
);
