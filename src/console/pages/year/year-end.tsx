// The leave that lapses: listing it, and carrying it over, writing it off or paying it out.
import { useState } from 'preact/hooks';
import { DEFAULT_LEAVE_TYPE } from '../../../base/leave-defaults.js';
import { api } from '../../api/client.js';
import { usePages } from '../../api/hooks.js';
import type { Answer, Body, Item } from '../../api/routes.js';
import { wholeDateIn } from '../../dates.js';
import { bindParam, linkTo, type PageProps } from '../../route.js';
import { formatDate, formatHours, formatLeave, formatLeaveTotal, formatRange } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { leaveTypeName, permitLabel, word } from '../../text/words.js';
import { Checkbox, Form, Input, LeaveTypePicker, optionsOf, Select, TeamPicker, useFields } from '../../ui/fields.js';
import { Badge, Card, PageHead } from '../../ui/layout.js';
import { ListTable } from '../../ui/table.js';
import { figureName, figuresToShow } from '../balances/figures.js';
import { WithLeaveYear, yearToClose } from './leave-year.js';
import { stepName, validToColumn, whomColumn, yearWord } from './parts.js';
import { PayoutsCard, TodaysPayouts } from './payouts.js';
import { PreviewButton, usePreview } from './preview.js';

const t = translator({
  action: ['What to do', '처리 방법'],
  carry: ['Carry over', '이월'],
  'write-off': ['Write off', '소멸 처리'],
  payout: ['Pay out', '수당 정산'],
  carryNote: [
    'Each employee’s days go to one permit, which starts after the last of theirs has ended. Days that were carried once are not carried again.',
    '이월한 일수는 마지막 부여분이 끝난 다음 날 시작하는 부여 내역 하나에 모입니다. 한 번 이월한 일수는 다시 이월하지 않습니다.',
  ],
  maxDaysHint: [
    'If you carry again with fewer days, what is not yet used is taken back.',
    '최대 일수를 낮춰 다시 실행하면 아직 쓰지 않은 이월분을 회수합니다.',
  ],
  carried: ['{amount} from {from}, valid {validity}', '{from}에서 {amount}, 사용 기간 {validity}'],
  takenBack: [
    '{amount} back to {from}, from those valid {validity}',
    '{validity} 이월분에서 {amount} 회수, 되돌릴 곳: {from}',
  ],
  nothingToCarry: [
    'Nothing is left, the cap is reached, or what is left was carried once already.',
    '남은 일수가 없거나, 한도를 채웠거나, 이미 한 번 이월한 일수만 남았습니다.',
  ],
  nothingLeft: ['Nothing is left of this leave.', '남은 일수가 없습니다.'],
  otherDay: ['Counted at {day} a day. Today, their day has {today}.', '1일 = {day} 기준입니다(현재는 1일 = {today}).'],
  removed: ['{amount} from {from}', '{from}에서 {amount}'],
  total: ['In all: {days}.', '합계 {days}.'],
  totalBack: ['Carried: {days}. Taken back: {back}.', '이월 {days}, 회수 {back}.'],
  left: ['Last working day {date}', '마지막 근무일 {date}'],
  waiting: ['{days} waiting', '승인 대기 {days}'],
  statement: ['Its last 12 months', '사용 기한까지 12개월'],
  'write-offNote': [
    'This assumes that a notice without a signed receipt was received on the day of its issue, and that work was refused on the dates set.',
    '수령증이 없는 통지는 발급일에 전달되었고, 지정한 날에는 노무 수령을 거부했다고 전제합니다.',
  ],
  payoutNote: [
    'The days are recorded as paid out, and can no longer be taken.',
    '정산한 일수는 더 이상 사용할 수 없습니다.',
  ],
  elsewhere: ['The notices were given outside Leavebook', '사용 촉진을 Leavebook 밖에서 마쳤음'],
  lead: [
    'The days that lapse unused. Carry some first if you wish, then write off or pay out the rest.',
    '쓰지 않아 소멸하는 휴가입니다. 이월할 일수가 있으면 먼저 이월하고, 나머지를 소멸 처리하거나 수당으로 정산합니다.',
  ],
  lapsing: ['Days that lapse', '소멸 대상'],
  none: ['Nothing is left of the leave that ends in these dates.', '이 기간에 끝나는 휴가 중 남은 것이 없습니다.'],
  inTime: ['Both in time', '촉진 완료'],
  notInTime: ['Not both in time', '촉진 미완료'],
  forfeited: ['{days} may be written off', '소멸 처리 가능 {days}'],
  unread: ['not acknowledged', '수령 확인 전'],
  close: ['Close the year', '정리하기'],
});

const ACTIONS = ['carry', 'write-off', 'payout'] as const;
type Ending = Pick<Body<'/v1/year-end'>, 'endedFrom' | 'endedTo'> & { leaveType: string; team?: string };
type Lapsing = Item<'/v1/year-end'>;
type Closed = Answer<'/v1/year-end', 'post'>['items'][number];

function moveText({ from, to, days, hours }: Closed['moves'][number]): string {
  const values = { amount: formatLeave(Math.abs(days), Math.abs(hours)), from: permitLabel(from) };
  if (!to) return t('removed', values);
  return t(days < 0 ? 'takenBack' : 'carried', { ...values, validity: formatRange(to.validFrom, to.validTo) });
}

/** Hours have two decimals, so a smaller difference is rounding. */
const SAME_HOURS = 0.01;

/** Explains an amount that the employee's page, in today's days, gives as another. */
function OtherDay({ days, hours, dayHoursToday }: Pick<Closed, 'days' | 'hours' | 'dayHoursToday'>) {
  if (!dayHoursToday || days === 0) return null;
  if (Math.abs(hours - days * dayHoursToday) <= SAME_HOURS * (1 + Math.abs(days))) return null;
  return (
    <small class="own-line">
      {t('otherDay', { day: formatHours(hours / days), today: formatHours(dayHoursToday) })}
    </small>
  );
}

const Moves = ({ days, hours, moves, dayHoursToday }: Closed) => (
  <>
    {formatLeave(days, hours)}
    <OtherDay days={days} hours={hours} dayHoursToday={dayHoursToday} />
    {moves.map((move) => (
      <small class="own-line">{moveText(move)}</small>
    ))}
  </>
);

const sumText = (moves: Closed['moves']) =>
  formatLeaveTotal(moves.map(({ days, hours }) => ({ days: Math.abs(days), hours: Math.abs(hours) })));

function totalOf(results: Closed[]): string {
  const moves = results.flatMap((result) => result.moves);
  const back = moves.filter(({ days }) => days < 0);
  const days = sumText(moves.filter((move) => move.days >= 0));
  return back.length > 0 ? t('totalBack', { days, back: sumText(back) }) : t('total', { days });
}

function CloseForm({ ending }: { ending: Ending }) {
  const { values, bind } = useFields({ action: 'carry', maxDays: '5', months: '12' });
  const [notifiedElsewhere, setNotifiedElsewhere] = useState(false);
  const { preview, busy, status } = usePreview('year-end');
  const action = ACTIONS.find((each) => each === values.action) ?? 'carry';
  const terms = {
    carry: { maxDays: Number(values.maxDays), months: Number(values.months) },
    'write-off': { notifiedElsewhere },
    payout: {},
  }[action];
  const start = () =>
    preview<Closed>({
      title: [t(action), leaveTypeName(ending.leaveType), formatRange(ending.endedFrom, ending.endedTo)].join(' · '),
      submit: t(action),
      note: `${t(`${action}Note`)} ${yearWord('noPay')}`,
      send({ dryRun, confirmed }, idempotencyKey) {
        const previewed = confirmed?.map(({ employeeId, fingerprint = '' }) => ({ employeeId, fingerprint }));
        return api.post('/v1/year-end', { body: { ...ending, action, ...terms, dryRun, previewed }, idempotencyKey });
      },
      describe: Moves,
      whyUnchanged: () => t(action === 'carry' ? 'nothingToCarry' : 'nothingLeft'),
      total: totalOf,
      afterwards: action === 'carry' ? undefined : <TodaysPayouts />,
    });
  return (
    <Form onSubmit={start}>
      <div class="filters">
        <Select label={t('action')} options={optionsOf(ACTIONS, t)} {...bind('action')} />
        {action === 'carry' && <Input kind="days" label={word('maxDays')} required {...bind('maxDays')} />}
        {action === 'carry' && <Input kind="count" label={word('months')} required {...bind('months')} />}
      </div>
      {action === 'carry' && <small>{t('maxDaysHint')}</small>}
      {action === 'write-off' && (
        <Checkbox checked={notifiedElsewhere} onChecked={setNotifiedElsewhere}>
          {t('elsewhere')}
        </Checkbox>
      )}
      <PreviewButton busy={busy} />
      {status}
    </Form>
  );
}

const NoticesOf = ({ noticesInTime, notices, forfeited, forfeitedHours }: Lapsing) => (
  <>
    {noticesInTime !== null && (
      <Badge tone={noticesInTime ? 'good' : 'warn'}>{t(noticesInTime ? 'inTime' : 'notInTime')}</Badge>
    )}
    {noticesInTime && <small> {t('forfeited', { days: formatLeave(forfeited, forfeitedHours) })}</small>}
    {notices.map(({ id, step, issuedOn, acknowledgedAt, signedOn }) => (
      <p>
        <a href={linkTo('notice', { id })}>{stepName(step)}</a>{' '}
        <small>
          {formatDate(issuedOn)} {!acknowledgedAt && `(${t('unread')})`}
          {signedOn && `(${yearWord('signed', { date: formatDate(signedOn) })})`}
        </small>
      </p>
    ))}
  </>
);

const UnusedOf = (
  { employeeId, days, hours, reserved, reservedHours, lastWorkingDay, dayHoursToday }: Lapsing,
  leaveType: string,
) => (
  <>
    {formatLeave(days, hours)}{' '}
    {reserved > 0 && <Badge tone="info">{t('waiting', { days: formatLeave(reserved, reservedHours) })}</Badge>}{' '}
    {lastWorkingDay && (
      <a href={linkTo('settlement', { employee: employeeId, leaveType, on: lastWorkingDay })}>
        <Badge tone="warn">{t('left', { date: formatDate(lastWorkingDay) })}</Badge>
      </a>
    )}
    <OtherDay days={days} hours={hours} dayHoursToday={dayHoursToday} />
  </>
);

function StatementOf({ statement, dayHoursToday }: Lapsing) {
  const { closing, hours } = statement;
  const shown = figuresToShow(statement).filter((figure) => figure !== 'ended');
  return (
    <>
      <small>
        {shown.map((figure) => `${figureName(figure)} ${formatLeave(statement[figure], hours[figure])}`).join(' · ')}
      </small>
      <OtherDay days={closing} hours={hours.closing} dayHoursToday={dayHoursToday} />
    </>
  );
}

function YearEnd({ params, leaveYearStart }: PageProps & { leaveYearStart: string }) {
  const year = yearToClose(leaveYearStart);
  const usual = { endedFrom: year.from, endedTo: year.to, leaveType: DEFAULT_LEAVE_TYPE };
  const ending = {
    endedFrom: wholeDateIn(params.endedFrom) ?? usual.endedFrom,
    endedTo: wholeDateIn(params.endedTo) ?? usual.endedTo,
    leaveType: params.leaveType ?? usual.leaveType,
    team: params.team,
  };
  const lapsing = usePages('/v1/year-end', ending);
  const bind = (name: keyof typeof usual) => bindParam(name, usual[name]);
  return (
    <>
      <Card title={t('close')}>
        <div class="filters">
          <LeaveTypePicker withBalance {...bind('leaveType')} />
          <Input kind="date" label={word('endedFrom')} {...bind('endedFrom')} />
          <Input kind="date" label={word('endedTo')} {...bind('endedTo')} />
          <TeamPicker {...bindParam('team')} />
        </div>
        <CloseForm ending={ending} />
      </Card>
      <Card title={t('lapsing')}>
        <ListTable
          from={lapsing}
          empty={t('none')}
          columns={[
            whomColumn(),
            validToColumn(),
            { title: t('statement'), cell: StatementOf },
            { title: yearWord('left'), cell: (row) => UnusedOf(row, ending.leaveType) },
            ending.leaveType === DEFAULT_LEAVE_TYPE && { title: word('notices'), cell: NoticesOf },
          ]}
        />
      </Card>
      <PayoutsCard />
    </>
  );
}

export const YearEndPage = ({ params }: PageProps) => (
  <>
    <PageHead title={word('yearEnd')}>{t('lead')}</PageHead>
    <WithLeaveYear>{({ leaveYearStart }) => <YearEnd params={params} leaveYearStart={leaveYearStart} />}</WithLeaveYear>
  </>
);
