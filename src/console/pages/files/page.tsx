import { useState } from 'preact/hooks';
import { exchange } from '../../api/client.js';
import { useAction } from '../../api/hooks.js';
import { queryOf, v1 } from '../../api/paths.js';
import { today } from '../../session.js';
import { translator } from '../../text/language.js';
import { word } from '../../text/words.js';
import { Input } from '../../ui/fields.js';
import { Card, PageHead } from '../../ui/layout.js';
import { ProblemNote } from '../../ui/states.js';
import { Import } from './import.js';
import { download, tableName } from './tables.js';

const t = translator({
  export: ['Export', '내보내기'],
  on: ['Balances as of', '잔여 휴가 기준일'],
  xlsx: ['Excel', '엑셀'],
  csv: ['CSV', 'CSV'],
});

function ExportRow({ table, on }: { table: string; on: string }) {
  const { busy, problem, run } = useAction();
  async function save(format: string) {
    const asOf = table === 'balances' ? on : '';
    const response = await exchange('GET', v1('exports', `${table}.${format}`) + queryOf({ on: asOf }));
    download(`${table}-${asOf || today()}.${format}`, await response.blob());
  }
  return (
    <li>
      <div class="card-head">
        {tableName(table)}
        <div class="buttons">
          {(['xlsx', 'csv'] as const).map((format) => (
            <button
              aria-label={`${tableName(table)}: ${t(format)}`}
              aria-busy={busy}
              onClick={() => run(() => save(format))}
            >
              {t(format)}
            </button>
          ))}
        </div>
      </div>
      <ProblemNote problem={problem} />
    </li>
  );
}

export function FilesPage() {
  const [on, setOn] = useState(today);
  return (
    <>
      <PageHead title={word('files')} />
      <div class="columns">
        <Import />
        <Card title={t('export')}>
          <ul class="exports">
            {['employees', 'permits', 'balances', 'leave-plans', 'holidays'].map((table) => (
              <ExportRow key={table} table={table} on={on} />
            ))}
          </ul>
          <Input kind="date" label={t('on')} value={on} onValue={setOn} />
        </Card>
      </div>
    </>
  );
}
