import { usePages } from '../../api/hooks.js';
import type { Item } from '../../api/routes.js';
import { linkTo } from '../../route.js';
import { formatDate, formatLeave } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { word } from '../../text/words.js';
import { employeeColumn } from '../../ui/employee-link.js';
import { Card, PageHead } from '../../ui/layout.js';
import { Listed } from '../../ui/states.js';
import { leaveTypeColumn, Table } from '../../ui/table.js';

const t = translator({
  about: [
    'These employees have taken, booked or been paid for more leave than they now have. That happens when a long absence, a new schedule or a last working day makes a grant smaller afterwards.',
    '이미 사용·신청했거나 수당으로 받은 휴가가 지금의 부여 일수보다 많은 직원입니다. 결근·휴직, 근무 일정 변경, 퇴사 등으로 부여 일수가 나중에 줄면 생깁니다.',
  ],
  list: ['Overdrawn balances', '초과 사용 내역'],
  none: ['Nobody is overdrawn.', '초과 사용한 직원이 없습니다.'],
  how: [
    'Open a date to see the balance on that day, and why it is short.',
    '초과 시작일을 누르면 그날의 잔여 휴가와 부족해진 이유를 볼 수 있습니다.',
  ],
  amount: ['Overdrawn by', '초과 일수'],
  since: ['Overdrawn from', '초과 시작일'],
  next: ['What to do', '필요한 조치'],
  repaid: [
    'Nothing. It comes out of the grant that starts on {date}.',
    '없음. {date}에 시작하는 부여분에서 차감됩니다.',
  ],
  uncovered: [
    'No later grant covers it all. Cancel leave or grant days. For a leaver, see their settlement.',
    '이후 부여분으로 다 차감할 수 없습니다. 휴가를 취소하거나 일수를 부여하세요. 퇴직자는 퇴직 연차 정산에서 확인하세요.',
  ],
});

const Overdrafts = ({ rows }: { rows: Item<'/v1/overdrafts'>[] }) => (
  <>
    <p class="muted">{t('how')}</p>
    <Table
      rows={rows}
      columns={[
        employeeColumn(),
        leaveTypeColumn(),
        { title: t('amount'), class: 'number', cell: ({ days, hours }) => formatLeave(days, hours) },
        {
          title: t('since'),
          cell: ({ employeeId: id, since: on }) => <a href={linkTo('employee', { id, on })}>{formatDate(on)}</a>,
        },
        {
          title: t('next'),
          cell: ({ repaidOn }) => (repaidOn ? t('repaid', { date: formatDate(repaidOn) }) : t('uncovered')),
        },
      ]}
    />
  </>
);

export const OverdraftsPage = () => (
  <>
    <PageHead title={word('overdrafts')}>{t('about')}</PageHead>
    <Card title={t('list')}>
      <Listed from={usePages('/v1/overdrafts', { open: true })} empty={t('none')}>
        {(rows) => <Overdrafts rows={rows} />}
      </Listed>
    </Card>
  </>
);
