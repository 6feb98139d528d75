// Everyone's statement for a period. The downloads also have the days taken in each month.
import { DEFAULT_LEAVE_TYPE } from '../../../base/leave-defaults.js';
import { downloadExport } from '../../api/client.js';
import { useAction, usePages } from '../../api/hooks.js';
import type { RegisterRow } from '../../api/types.js';
import { bindParam, type PageProps } from '../../route.js';
import { formatLeave } from '../../text/format.js';
import { language, translator } from '../../text/language.js';
import { word } from '../../text/words.js';
import { Input, LeaveTypePicker, TeamPicker } from '../../ui/fields.js';
import { PageHead } from '../../ui/layout.js';
import { ProblemNote } from '../../ui/states.js';
import { ListTable } from '../../ui/table.js';
import { WithLeaveYear, yearToClose, type CompanyYear } from '../year/leave-year.js';
import { whomColumn } from '../year/parts.js';
import { figureName, FIGURES, periodIn, thisYear } from './figures.js';
import './balances.css';

const t = translator({
  lead: [
    'Each employee’s statement. The downloads also have the days taken in each month.',
    '직원별 휴가 명세입니다. 내려받는 파일에는 월별 사용일수도 들어 있습니다.',
  ],
  nextGrant: ['Granted the next day', '다음 날 부여'],
  none: ['There are no employees to show.', '표시할 직원이 없습니다.'],
});

/** Eleven amounts share a row, so one may wrap, but not between a number and its unit. */
const amountCell = (days: number, hours: number, isAlwaysShown = false) =>
  days === 0 ? (
    <span class={isAlwaysShown ? 'muted' : 'muted spare'}>0</span>
  ) : (
    <span class="wrapping">{formatLeave(days, hours).replace(/(\d) /g, '$1\u00A0')}</span>
  );

const amountColumn = (title: string, amountOf: (row: RegisterRow) => Parameters<typeof amountCell>) => ({
  title,
  class: 'number' as const,
  cell: (row: RegisterRow) => amountCell(...amountOf(row)),
});

/** A company that began this year has no earlier one to close. */
function usualYear({ leaveYearStart, firstPermitDay }: CompanyYear) {
  const year = yearToClose(leaveYearStart);
  return firstPermitDay && firstPermitDay <= year.to ? year : thisYear(leaveYearStart);
}

function Register({ params, year }: PageProps & { year: { from: string; to: string } }) {
  const period = periodIn(params, year);
  const order = { ...period, leaveType: params.leaveType, team: params.team };
  const rows = usePages('/v1/register', order);
  const { busy, problem, run } = useAction();

  function save(format: string) {
    const query = { ...order, headers: language.value };
    return downloadExport(`register.${format}`, query, `register-${period.from}-${period.to}.${format}`);
  }
  const buttons = (['xlsx', 'csv'] as const).map((format) => (
    <button aria-busy={busy} onClick={() => run(() => save(format))}>
      {format === 'xlsx' ? word('downloadExcel') : word('downloadCsv')}
    </button>
  ));
  return (
    <>
      <div class="buttons">{buttons}</div>
      <ProblemNote problem={problem} />
      <div class="card register">
        <div class="filters">
          <LeaveTypePicker {...bindParam('leaveType', DEFAULT_LEAVE_TYPE)} withBalance />
          {(['from', 'to'] as const).map((end) => (
            <Input kind="date" label={word(end)} {...bindParam(end, year[end])} />
          ))}
          <TeamPicker {...bindParam('team')} />
        </div>
        <div class="sideways" role="group" aria-label={word('register')} tabIndex={0}>
          <ListTable
            from={rows}
            empty={t('none')}
            columns={[
              whomColumn(),
              ...FIGURES.map((figure) =>
                amountColumn(figureName(figure), (row) => [row[figure], row.hours[figure], figure === 'closing']),
              ),
              amountColumn(t('nextGrant'), (row) => [row.nextGrant, row.nextGrantHours]),
            ]}
          />
        </div>
      </div>
    </>
  );
}

export const RegisterPage = ({ params }: PageProps) => (
  <>
    <PageHead title={word('register')}>{t('lead')}</PageHead>
    <WithLeaveYear>{(company) => <Register params={params} year={usualYear(company)} />}</WithLeaveYear>
  </>
);
