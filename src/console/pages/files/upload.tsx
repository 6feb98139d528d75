// One chosen file: its dry run, then the import itself.
import { useState } from 'preact/hooks';
import { call, newIdempotencyKey, type Problem } from '../../api/client.js';
import { useAction, useLoad } from '../../api/hooks.js';
import { queryOf, v1 } from '../../api/paths.js';
import { formatNumber } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { faultText } from '../../text/server-text.js';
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
  row: ['Row', '행'],
  column: ['Column', '열'],
  problem: ['Problem', '오류 내용'],
});

interface Report {
  created: number;
  updated: number;
  unchanged: number;
  ignoredColumns: string[];
}

const XLSX = 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet';

const Summary = ({ title, report }: { title: string; report: Report }) => (
  <div class={`note ${report.ignoredColumns.length > 0 ? 'warn' : 'good'}`} role="status">
    <strong>{title}</strong>
    <p>
      {t('counts', {
        created: formatNumber(report.created),
        updated: formatNumber(report.updated),
        unchanged: formatNumber(report.unchanged),
      })}
    </p>
    {report.ignoredColumns.length > 0 && <p>{t('ignored', { columns: report.ignoredColumns.join(', ') })}</p>}
  </div>
);

const BadRows = ({ problem }: { problem?: Problem }) =>
  problem?.code === 'invalid-file' && problem.errors?.length ? (
    <Table
      rows={problem.errors}
      columns={[
        { title: t('row'), cell: ({ row }) => row },
        { title: t('column'), cell: ({ column }) => column },
        { title: t('problem'), cell: ({ message }) => faultText(message) },
      ]}
    />
  ) : null;

export function Upload({ file, table, encoding }: { file: File; table: string; encoding: string }) {
  // Read once, so that what is imported is what was checked, even if the file is saved again meanwhile.
  const [bytes] = useState(() => file.arrayBuffer());
  const [idempotencyKey] = useState(newIdempotencyKey);
  const [imported, setImported] = useState<Report>();
  const { busy, problem, run } = useAction();

  async function send(dryRun: boolean) {
    // Not the browser's type: on Windows, it calls a CSV an Excel workbook.
    const body = new Blob([await bytes], { type: /\.xlsx$/i.test(file.name) ? XLSX : 'text/csv' });
    const path = v1('imports', table) + queryOf({ dryRun, encoding });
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
