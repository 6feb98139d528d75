import { download, exchange } from '../../api/client.js';
import { useAction, usePages } from '../../api/hooks.js';
import { urlOf } from '../../api/routes.js';
import { daysOfMonth, isWholeDate } from '../../dates.js';
import { setParams, type PageProps } from '../../route.js';
import { today } from '../../session.js';
import { formatNumber } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { leaveTypeName, word } from '../../text/words.js';
import { Input } from '../../ui/fields.js';
import { PageHead } from '../../ui/layout.js';
import { EmployeeLink } from '../../ui/plan-parts.js';
import { Listed, ProblemNote } from '../../ui/states.js';
import { Table } from '../../ui/table.js';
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
  const dateIn = (name: keyof typeof usual) => (isWholeDate(params[name]) && params[name]) || usual[name];
  const period = { from: dateIn('from'), to: dateIn('to') };
  const absences = usePages('/v1/absences', period);
  const { busy, problem, run } = useAction();

  async function save() {
    const response = await exchange('get', urlOf('/v1/exports/absences.xlsx', period));
    download(`absences-${period.from}-${period.to}.xlsx`, await response.blob());
  }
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
            <Input
              kind="date"
              label={word(name)}
              value={params[name] ?? usual[name]}
              onValue={(value) => setParams({ [name]: value })}
            />
          ))}
        </div>
        <Listed from={absences} empty={t('none')}>
          {(rows) => (
            <Table
              rows={rows}
              columns={[
                { title: word('employee'), cell: ({ employeeId }) => <EmployeeLink id={employeeId} /> },
                { title: word('leaveType'), cell: ({ leaveType }) => leaveTypeName(leaveType) },
                { title: word('days'), class: 'number', cell: ({ days }) => formatNumber(days) },
                { title: word('hours'), class: 'number', cell: ({ hours }) => formatNumber(hours) },
              ]}
            />
          )}
        </Listed>
      </div>
    </>
  );
}
