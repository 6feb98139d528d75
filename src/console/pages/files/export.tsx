import { download, exchange } from '../../api/client.js';
import { useAction } from '../../api/hooks.js';
import { urlOf, type Query } from '../../api/routes.js';
import { today } from '../../session.js';
import { language, translator } from '../../text/language.js';
import { statusName, tableName, word } from '../../text/words.js';
import { Input, optionsOf, Select, useFields } from '../../ui/fields.js';
import { Card } from '../../ui/layout.js';
import { ProblemNote } from '../../ui/states.js';

const t = translator({
  export: ['Export', '내보내기'],
  table: ['What to export', '내보낼 자료'],
  on: ['Balances as of', '잔여 휴가 기준일'],
  from: ['From', '기간 시작'],
  to: ['To', '기간 끝'],
  anyStatus: ['Any status', '모든 상태'],
  headers: ['Header row', '머리글'],
  english: ['English field names', '영문 필드명'],
  korean: ['Korean', '한국어'],
  reasons: [
    'It holds whole plans that touch these dates, with their reasons.',
    '기간에 걸친 신청 전체가 사유와 함께 들어 있습니다.',
  ],
  payroll: [
    'It holds the approved days and hours within these dates, and no reasons.',
    '기간 안의 승인된 일수와 시간만 들어 있고, 사유는 없습니다.',
  ],
  xlsx: ['Excel', '엑셀'],
  csv: ['CSV', 'CSV'],
});

const TABLES = ['employees', 'permits', 'balances', 'leave-plans', 'absences', 'holidays'];
const STATUSES = ['Approved', 'InApproval', 'Drafting', 'Planned', 'Rejected', 'Cancelled'];

export function Export() {
  const { values, bind } = useFields({
    table: 'employees',
    on: today(),
    from: '',
    to: '',
    status: '',
    headers: language.value,
  });
  const { busy, problem, run } = useAction();
  const { table, on, from, to, status, headers } = values;
  const filters: Record<string, Query> = {
    balances: { on },
    'leave-plans': { from, to, status },
    absences: { from, to },
  };
  const filter = filters[table] ?? {};

  async function save(format: string) {
    const response = await exchange('get', urlOf(`/v1/exports/${table}.${format}`, { ...filter, headers }));
    download(`${table}-${Object.values(filter).filter(Boolean).join('-') || today()}.${format}`, await response.blob());
  }

  return (
    <Card title={t('export')}>
      <div class="pair">
        <Select label={t('table')} options={optionsOf(TABLES, tableName)} {...bind('table')} />
        <Select
          label={t('headers')}
          options={[
            ['en', t('english')],
            ['ko', t('korean')],
          ]}
          {...bind('headers')}
        />
        {'on' in filter && <Input kind="date" label={t('on')} {...bind('on')} />}
        {'from' in filter &&
          (['from', 'to'] as const).map((end) => (
            <Input kind="date" label={t(end)} {...bind(end)} optional={table !== 'absences'} />
          ))}
        {'status' in filter && (
          <Select
            label={word('status')}
            options={[['', t('anyStatus')], ...optionsOf(STATUSES, statusName)]}
            {...bind('status')}
          />
        )}
      </div>
      {'from' in filter && <p class="muted">{t(table === 'absences' ? 'payroll' : 'reasons')}</p>}
      <div class="buttons">
        {(['xlsx', 'csv'] as const).map((format) => (
          <button
            aria-label={`${tableName(table)}: ${t(format)}`}
            aria-busy={busy}
            disabled={table === 'absences' && !(from && to)}
            onClick={() => run(() => save(format))}
          >
            {t(format)}
          </button>
        ))}
      </div>
      <ProblemNote problem={problem} />
    </Card>
  );
}
