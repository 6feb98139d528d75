import { downloadExport } from '../../api/client.js';
import { useAction, usePages } from '../../api/hooks.js';
import { daysOfMonth, wholeDateIn } from '../../dates.js';
import { bindParam, type PageProps } from '../../route.js';
import { today } from '../../session.js';
import { formatNumber } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { word } from '../../text/words.js';
import { Input } from '../../ui/fields.js';
import { PageHead } from '../../ui/layout.js';
import { employeeColumn } from '../../ui/plan-parts.js';
import { ProblemNote } from '../../ui/states.js';
import { leaveTypeColumn, ListTable } from '../../ui/table.js';
import { yearWord } from './parts.js';

const t = translator({
  lead: [
    'Approved leave within these dates only, without reasons.',
    '이 기간에 속하는 승인된 휴가만, 사유 없이 집계합니다.',
  ],
  xlsx: ['Download for Excel', '엑셀로 내려받기'],
  none: ['No leave is approved within these dates.', '이 기간에 승인된 휴가가 없습니다.'],
});

export function PayrollPage({ params }: PageProps) {
  const month = daysOfMonth(today().slice(0, 7));
  const usual = { from: month[0] ?? today(), to: month.at(-1) ?? today() };
  const period = { from: wholeDateIn(params.from) ?? usual.from, to: wholeDateIn(params.to) ?? usual.to };
  const absences = usePages('/v1/absences', period);
  const { busy, problem, run } = useAction();

  const save = () => downloadExport('absences.xlsx', period, `absences-${period.from}-${period.to}.xlsx`);
  const button = (
    <button aria-busy={busy} onClick={() => run(save)}>
      {t('xlsx')}
    </button>
  );
  return (
    <>
      <PageHead title={word('payroll')} actions={button}>
        {t('lead')} {yearWord('noPay')}
      </PageHead>
      <ProblemNote problem={problem} />
      <div class="card">
        <div class="filters">
          {(['from', 'to'] as const).map((name) => (
            <Input kind="date" label={word(name)} {...bindParam(name, usual[name])} />
          ))}
        </div>
        <ListTable
          from={absences}
          empty={t('none')}
          columns={[
            employeeColumn(),
            leaveTypeColumn(),
            { title: word('days'), class: 'number', cell: ({ days }) => formatNumber(days) },
            { title: word('hours'), class: 'number', cell: ({ hours }) => formatNumber(hours) },
          ]}
        />
      </div>
    </>
  );
}
