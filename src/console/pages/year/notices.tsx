import { usePages } from '../../api/hooks.js';
import { isWholeDate } from '../../dates.js';
import { linkTo, setParams, type PageProps } from '../../route.js';
import { may, seesOthers } from '../../session.js';
import { formatDate } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { word } from '../../text/words.js';
import { Checkbox, Input } from '../../ui/fields.js';
import { Badge, Card, PageHead } from '../../ui/layout.js';
import { EmployeeLink } from '../../ui/plan-parts.js';
import { Listed } from '../../ui/states.js';
import { Table } from '../../ui/table.js';
import { DueNotices } from './due.js';
import { leftColumn, stepName, validToColumn, yearWord, type Notice } from './parts.js';

const t = translator({
  lead: [
    'Unless both notices of article 61 are given in writing and in time, the company pays for the annual leave that lapses.',
    '근로기준법 제61조의 1차 촉구와 2차 지정 통보를 기한 안에 서면으로 하지 않으면, 소멸하는 연차에 수당을 지급해야 합니다.',
  ],
  issued: ['Issued notices', '발급된 통지'],
  issuedOn: ['Issued on', '발급일'],
  onlyUnread: ['Only those not acknowledged', '수령 확인 전인 것만'],
  acknowledged: ['Acknowledged', '수령 확인'],
  unread: ['Not acknowledged', '확인 전'],
  printAll: ['Print all of that day', '그날 발급분 모두 인쇄'],
  none: ['There is no such notice.', '해당하는 통지가 없습니다.'],
});

const NoticeTable = ({ notices }: { notices: Notice[] }) => (
  <Table
    rows={notices}
    columns={[
      { title: yearWord('notice'), cell: ({ id, step }) => <a href={linkTo('notice', { id })}>{stepName(step)}</a> },
      seesOthers() && { title: word('employee'), cell: ({ employeeId }) => <EmployeeLink id={employeeId} /> },
      {
        title: t('issuedOn'),
        cell: ({ issuedOn }) => <a href={linkTo('notices', { issuedOn })}>{formatDate(issuedOn)}</a>,
      },
      validToColumn(),
      leftColumn(),
      {
        title: word('status'),
        cell: ({ acknowledgedAt }) => (
          <Badge tone={acknowledgedAt ? 'good' : 'warn'}>{t(acknowledgedAt ? 'acknowledged' : 'unread')}</Badge>
        ),
      },
    ]}
  />
);

export function NoticesPage({ params }: PageProps) {
  const issuedOn = isWholeDate(params.issuedOn) ? params.issuedOn : null;
  const notices = usePages('/v1/leave-notices', { issuedOn, acknowledged: params.unread ? false : null });
  const printAll =
    issuedOn && notices.data?.length ? <a href={linkTo('notice', { issuedOn })}>{t('printAll')}</a> : null;
  return (
    <>
      <PageHead title={word('notices')}>{may('manage') && t('lead')}</PageHead>
      {may('manage') && <DueNotices params={params} />}
      <Card title={t('issued')} actions={printAll}>
        {seesOthers() && (
          <div class="filters">
            <Input
              kind="date"
              label={t('issuedOn')}
              value={params.issuedOn ?? ''}
              onValue={(value) => setParams({ issuedOn: value })}
            />
            <Checkbox checked={Boolean(params.unread)} onChecked={(on) => setParams({ unread: on || null })}>
              {t('onlyUnread')}
            </Checkbox>
          </div>
        )}
        <Listed from={notices} empty={t('none')}>
          {(rows) => <NoticeTable notices={rows} />}
        </Listed>
      </Card>
    </>
  );
}
