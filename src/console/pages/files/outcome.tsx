// What an import did, or would do.
import { useState } from 'preact/hooks';
import { describeFileFault, describeWarning, type RowError, type Warning } from '../../../base/sentences/files.js';
import type { Problem } from '../../api/problem.js';
import type { Answer } from '../../api/routes.js';
import { reader } from '../../text/facts.js';
import { formatDays, formatNumber } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { leaveTypeName, word } from '../../text/words.js';
import { Table } from '../../ui/table.js';

const t = translator({
  counts: [
    'New: {created} · changed: {updated} · unchanged: {unchanged}',
    '신규 {created}건 · 변경 {updated}건 · 변경 없음 {unchanged}건',
  ],
  ignored: ['Columns not read: {columns}', '읽지 않은 열: {columns}'],
  recounted: ['Plans recounted: {count}', '일수를 다시 계산하는 신청: {count}건'],
  balances: ['Days available that change', '달라지는 잔여 일수'],
  before: ['Before', '변경 전'],
  after: ['After', '변경 후'],
  row: ['Row', '행'],
  column: ['Column', '열'],
  problem: ['Problem', '오류 내용'],
  range: ['{first} to {last} of {count}', '{count}건 중 {first}~{last}'],
  earlier: ['Previous', '이전'],
  later: ['Next', '다음'],
});

export type Report = Answer<'/v1/imports/holidays', 'post'>;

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

export const Summary = ({ title, report }: { title: string; report: Report }) => (
  <div class={`note ${report.ignoredColumns.length + report.warnings.length > 0 ? 'warn' : 'good'}`} role="status">
    <strong>{title}</strong>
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

export const BalanceChanges = ({ report: { balances } }: { report: Report }) =>
  balances.length > 0 ? (
    <>
      <h3>{t('balances')}</h3>
      <PagedTable
        rows={balances}
        columns={[
          { title: word('employeeId'), cell: ({ employeeId }) => employeeId },
          { title: word('leaveType'), cell: ({ leaveType }) => leaveTypeName(leaveType) },
          { title: t('before'), class: 'number', cell: ({ before }) => formatDays(before) },
          { title: t('after'), class: 'number', cell: ({ after }) => formatDays(after) },
        ]}
      />
    </>
  ) : null;

export const BadRows = ({ problem }: { problem?: Problem }) =>
  problem?.errors && ['invalid-file', 'too-large'].includes(problem.code) ? (
    <PagedTable
      rows={problem.errors as RowError[]}
      columns={[
        { title: t('row'), cell: ({ row }) => row },
        { title: t('column'), cell: ({ column }) => column },
        { title: t('problem'), cell: (error) => describeFileFault(error, reader()) },
      ]}
    />
  ) : null;
