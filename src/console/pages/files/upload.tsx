// One chosen file: its dry run, then the import itself.
import { useState } from 'preact/hooks';
import { exchange, newIdempotencyKey } from '../../api/client.js';
import { useAction, useLoad } from '../../api/hooks.js';
import { Refusal } from '../../api/problem.js';
import { urlOf, type Query } from '../../api/routes.js';
import { translator } from '../../text/language.js';
import { WorkProgress } from '../../ui/progress.js';
import { Loaded, ProblemNote } from '../../ui/states.js';
import { BadRows, BalanceChanges, Summary, type Report } from './outcome.js';

const t = translator({
  checked: ['The file is sound. Nothing has changed yet.', '오류가 없습니다. 아직 반영하지 않았습니다.'],
  imported: ['Imported.', '가져왔습니다.'],
  confirm: ['Confirm the import', '확인하고 가져오기'],
});

const refuseFile = () => Promise.reject(new Refusal({ code: 'file-changed' }));

type Send = (dryRun: boolean) => Promise<Report>;

function Preview({ send, onImported }: { send: Send; onImported: (report: Report) => void }) {
  const check = useLoad('dry run', () => send(true));
  const { busy, problem, run } = useAction();
  return (
    <>
      <Loaded from={check}>
        {(report) => (
          <>
            {problem ? <ProblemNote problem={problem} /> : <Summary title={t('checked')} report={report} />}
            <button class="primary" aria-busy={busy} onClick={() => run(() => send(false).then(onImported))}>
              {t('confirm')}
            </button>
            {busy && <WorkProgress work="import" />}
            {!problem && <BalanceChanges report={report} />}
          </>
        )}
      </Loaded>
      <BadRows problem={check.problem ?? problem} />
    </>
  );
}

export function Upload({ file, table, reading }: { file: File; table: string; reading: Query }) {
  // Read once, so that what is imported is what was checked, even if the file is saved again meanwhile.
  const [bytes] = useState(() => file.arrayBuffer().catch(refuseFile));
  const [idempotencyKey] = useState(newIdempotencyKey);
  const [imported, setImported] = useState<Report>();

  const send: Send = async (dryRun) => {
    const body = new Blob([await bytes], { type: 'application/octet-stream' });
    const url = urlOf(`/v1/imports/${table}`, { ...reading, dryRun });
    return (await exchange('post', url, dryRun ? { body } : { body, idempotencyKey })).json() as Promise<Report>;
  };

  if (!imported) return <Preview send={send} onImported={setImported} />;
  return (
    <>
      <Summary title={t('imported')} report={imported} />
      <BalanceChanges report={imported} />
    </>
  );
}
