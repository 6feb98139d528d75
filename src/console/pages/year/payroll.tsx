import { downloadExport } from '../../api/client.js';
import { useAction, usePages } from '../../api/hooks.js';
import { daysOfMonth, wholeDateIn } from '../../dates.js';
import { bindParam, type PageProps } from '../../route.js';
import { today } from '../../session.js';
import { language, translator } from '../../text/language.js';
import { word } from '../../text/words.js';
import { employeeColumn } from '../../ui/employee-link.js';
import { Input } from '../../ui/fields.js';
import { Card, PageHead } from '../../ui/layout.js';
import { ProblemNote } from '../../ui/states.js';
import { leaveTypeColumn, ListTable } from '../../ui/table.js';
import { yearWord } from './parts.js';
import { PayoutsCard } from './payouts.js';
import { amountColumns, RunPage, RunsCard } from './payroll-runs.js';

const t = translator({
  lead: ['Approved leave, without reasons.', '승인된 휴가만, 사유 없이 집계합니다.'],
  absences: ['Leave within a period', '기간별 집계'],
  asItStands: [
    'As it stands today, whether or not a run has given it.',
    '급여에 넘겼는지와 관계없이, 지금 승인되어 있는 휴가입니다.',
  ],
  none: ['No leave is approved within these dates.', '이 기간에 승인된 휴가가 없습니다.'],
});

function AbsencesCard({ params }: PageProps) {
  const month = daysOfMonth(today().slice(0, 7));
  const usual = { from: month[0] ?? today(), to: month.at(-1) ?? today() };
  const period = { from: wholeDateIn(params.from) ?? usual.from, to: wholeDateIn(params.to) ?? usual.to };
  const absences = usePages('/v1/absences', period);
  const { busy, problem, run } = useAction();

  const query = { ...period, headers: language.value };
  const save = () => downloadExport('absences.xlsx', query, `absences-${period.from}-${period.to}.xlsx`);
  const button = (
    <button aria-busy={busy} onClick={() => run(save)}>
      {word('downloadExcel')}
    </button>
  );
  return (
    <Card title={t('absences')} actions={button}>
      <p class="muted">{t('asItStands')}</p>
      <ProblemNote problem={problem} />
      <div class="filters">
        {(['from', 'to'] as const).map((name) => (
          <Input kind="date" label={word(name)} {...bindParam(name, usual[name])} />
        ))}
      </div>
      <ListTable
        from={absences}
        empty={t('none')}
        columns={[employeeColumn(), leaveTypeColumn(), ...amountColumns()]}
      />
    </Card>
  );
}

export function PayrollPage({ params }: PageProps) {
  if (params.run) return <RunPage id={params.run} onlyNegative={params.negative === 'true'} />;
  return (
    <>
      <PageHead title={word('payroll')}>
        {t('lead')} {yearWord('noPay')}
      </PageHead>
      <RunsCard />
      <PayoutsCard />
      <AbsencesCard params={params} />
    </>
  );
}
