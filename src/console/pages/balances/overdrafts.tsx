import { usePages } from '../../api/hooks.js';
import { linkTo } from '../../route.js';
import { formatDate, formatLeave } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { word } from '../../text/words.js';
import { Card, PageHead } from '../../ui/layout.js';
import { employeeColumn } from '../../ui/plan-parts.js';
import { leaveTypeColumn, ListTable } from '../../ui/table.js';

const t = translator({
  about: [
    'An absence, a new schedule or a last working day can leave fewer days than are booked, paid out or carried. Cancel leave, or grant days, to settle it.',
    '결근·휴직, 근무 일정 변경, 퇴사 등으로 부여 일수가 이미 사용·지급·이월한 일수보다 적어진 직원입니다. 휴가를 취소하거나 일수를 부여해 정리하세요.',
  ],
  list: ['Overdrawn balances', '초과 사용 내역'],
  none: ['Nobody is overdrawn.', '초과 사용한 직원이 없습니다.'],
  amount: ['Overdrawn by', '초과 일수'],
  since: ['From', '초과 시작일'],
  repaid: ['Charged to', '차감 대상'],
  laterPermit: ['The permit that starts on {date}', '{date}에 시작하는 부여분'],
  nothing: ['Not all of it is covered', '차감할 부여분 부족'],
});

export const OverdraftsPage = () => (
  <>
    <PageHead title={word('overdrafts')}>{t('about')}</PageHead>
    <Card title={t('list')}>
      <ListTable
        from={usePages('/v1/overdrafts')}
        empty={t('none')}
        columns={[
          employeeColumn(),
          leaveTypeColumn(),
          { title: t('amount'), class: 'number', cell: ({ days, hours }) => formatLeave(days, hours) },
          {
            title: t('since'),
            cell: ({ employeeId: id, since: on }) => <a href={linkTo('employee', { id, on })}>{formatDate(on)}</a>,
          },
          {
            title: t('repaid'),
            cell: ({ repaidOn }) => (repaidOn ? t('laterPermit', { date: formatDate(repaidOn) }) : t('nothing')),
          },
        ]}
      />
    </Card>
  </>
);
