// One chosen file: its dry run, then the import itself.
import { useState } from 'preact/hooks';
import { call, newIdempotencyKey, Refusal, type Problem } from '../../api/client.js';
import { useAction, useLoad } from '../../api/hooks.js';
import { queryOf, v1, type Query } from '../../api/paths.js';
import { fileText } from '../../text/file-text.js';
import { formatNumber } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { Loaded, ProblemNote } from '../../ui/states.js';
import { Table } from '../../ui/table.js';

const t = translator({
  checked: ['The file is sound. Nothing has changed yet.', '오류가 없습니다. 아직 반영하지 않았습니다.'],
  imported: ['Imported.', '가져왔습니다.'],
  counts: [
    'New: {created} · changed: {updated} · unchanged: {unchanged}',
    '신규 {created}건 · 변경 {updated}건 · 변경 없음 {unchanged}건',
  ],
  ignored: ['Columns not read: {columns}', '읽지 않은 열: {columns}'],
  confirm: ['Confirm the import', '확인하고 가져오기'],
  recounted: ['Plans recounted: {count}', '일수를 다시 계산하는 신청: {count}건'],
  first: ['The first {shown} of {count} problems.', '오류 {count}건 중 처음 {shown}건입니다.'],
  row: ['Row', '행'],
  column: ['Column', '열'],
  problem: ['Problem', '오류 내용'],
});

interface Report {
  created: number;
  updated: number;
  unchanged: number;
  ignoredColumns: string[];
  warnings: string[];
  recounted?: number;
}

const SHOWN_ERRORS = 200;

const refuseFile = () => Promise.reject(new Refusal({ code: 'file-changed' }));

const Summary = ({ title, report }: { title: string; report: Report }) => (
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
    {report.warnings.map((warning) => (
      <p>{fileText(warning)}</p>
    ))}
  </div>
);

const BadRows = ({ problem }: { problem?: Problem }) =>
  problem?.code === 'invalid-file' && problem.errors?.length ? (
    <>
      {problem.errors.length > SHOWN_ERRORS && (
        <p>{t('first', { shown: SHOWN_ERRORS, count: formatNumber(problem.errors.length) })}</p>
      )}{' '}
      <Table
        rows={problem.errors.slice(0, SHOWN_ERRORS)}
        columns={[
          { title: t('row'), cell: ({ row }) => row },
          { title: t('column'), cell: ({ column }) => column },
          { title: t('problem'), cell: ({ message }) => fileText(message) },
        ]}
      />
    </>
  ) : null;

export function Upload({ file, table, reading }: { file: File; table: string; reading: Query }) {
  // Read once, so that what is imported is what was checked, even if the file is saved again meanwhile.
  const [bytes] = useState(() => file.arrayBuffer().catch(refuseFile));
  const [idempotencyKey] = useState(newIdempotencyKey);
  const [imported, setImported] = useState<Report>();
  const { busy, problem, run } = useAction();

  async function send(dryRun: boolean) {
    const body = new Blob([await bytes], { type: 'application/octet-stream' });
    const path = v1('imports', table) + queryOf({ ...reading, dryRun });
    return call<Report>('POST', path, dryRun ? { body } : { body, idempotencyKey });
  }
  const check = useLoad('dry run', () => send(true));

  if (imported) return <Summary title={t('imported')} report={imported} />;
  return (
    <>
      <Loaded from={check}>
        {(report) => (
          <>
            {problem ? <ProblemNote problem={problem} /> : <Summary title={t('checked')} report={report} />}
            <button class="primary" aria-busy={busy} onClick={() => run(() => send(false).then(setImported))}>
              {t('confirm')}
            </button>
          </>
        )}
      </Loaded>
      <BadRows problem={check.problem ?? problem} />
    </>
  );
}
