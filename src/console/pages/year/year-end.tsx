import { usePages } from '../../api/hooks.js';
import type { Item } from '../../api/routes.js';
import { isWholeDate } from '../../dates.js';
import { linkTo, setParams, type PageProps } from '../../route.js';
import { today } from '../../session.js';
import { formatDate, formatDays } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { Input } from '../../ui/fields.js';
import { Badge, Card, PageHead } from '../../ui/layout.js';
import { LeaveTypePicker } from '../../ui/pickers.js';
import { Listed } from '../../ui/states.js';
import { Table } from '../../ui/table.js';
import { leftColumn, validToColumn, whomColumn } from './parts.js';
import { Settle, type Ending } from './settle.js';
import { stepName, yearWord } from './words.js';

const t = translator({
  lead: [
    'The days that lapse unused. Carry some first if you wish, then write off or pay out the rest.',
    '쓰지 않아 소멸하는 휴가입니다. 이월할 일수가 있으면 먼저 이월하고, 나머지를 소멸 처리하거나 수당으로 정산합니다.',
  ],
  endedFrom: ['Ending from', '사용 기한 시작'],
  endedTo: ['Ending up to', '사용 기한 끝'],
  lapsing: ['Days that lapse', '소멸 대상'],
  none: ['Nothing is left of the leave that ends in these dates.', '이 기간에 끝나는 휴가 중 남은 것이 없습니다.'],
  inTime: ['Both in time', '촉진 완료'],
  notInTime: ['Not both', '촉진 미완료'],
  forfeited: ['{days} may be written off', '소멸 처리 가능 {days}'],
  unread: ['not acknowledged', '수령 확인 전'],
  settle: ['Settle them', '정리하기'],
});

const NoticesOf = ({ noticesInTime, notices, forfeited }: Item<'/v1/year-end'>) => (
  <>
    {noticesInTime !== null && (
      <Badge tone={noticesInTime ? 'good' : 'warn'}>{t(noticesInTime ? 'inTime' : 'notInTime')}</Badge>
    )}
    {noticesInTime && <small> {t('forfeited', { days: formatDays(forfeited) })}</small>}
    {notices.map(({ id, step, issuedOn, acknowledgedAt }) => (
      <p>
        <a href={linkTo('notice', { id })}>{stepName(step)}</a>{' '}
        <small>
          {formatDate(issuedOn)} {!acknowledgedAt && `(${t('unread')})`}
        </small>
      </p>
    ))}
  </>
);

export function YearEndPage({ params }: PageProps) {
  // Until spring, HR is still closing the year before.
  const year = Number(today().slice(0, 4)) - (today().slice(5) < '04' ? 1 : 0);
  const typed = { endedFrom: `${year}-01-01`, endedTo: `${year}-12-31`, leaveType: 'Annual', ...params };
  const dateIn = (name: 'endedFrom' | 'endedTo', usual: string) => (isWholeDate(typed[name]) ? typed[name] : usual);
  const ending = {
    endedFrom: dateIn('endedFrom', `${year}-01-01`),
    endedTo: dateIn('endedTo', `${year}-12-31`),
    leaveType: typed.leaveType,
  };
  const lapsing = usePages('/v1/year-end', ending);
  const bind = (name: keyof Ending) => ({
    value: typed[name],
    onValue: (value: string) => setParams({ [name]: value }),
  });
  return (
    <>
      <PageHead title={yearWord('yearEnd')}>{t('lead')}</PageHead>
      <Card title={t('settle')}>
        <div class="filters">
          <LeaveTypePicker withBalance {...bind('leaveType')} />
          <Input kind="date" label={t('endedFrom')} {...bind('endedFrom')} />
          <Input kind="date" label={t('endedTo')} {...bind('endedTo')} />
        </div>
        <Settle ending={ending} />
      </Card>
      <Card title={t('lapsing')}>
        <Listed from={lapsing} empty={t('none')}>
          {(rows) => (
            <Table
              rows={rows}
              columns={[whomColumn(), validToColumn(), leftColumn(), { title: yearWord('notices'), cell: NoticesOf }]}
            />
          )}
        </Listed>
      </Card>
    </>
  );
}
