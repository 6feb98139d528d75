// The words and table columns that the year's pages share.
import type { Answer, Item } from '../../api/routes.js';
import { employeeLink } from '../../route.js';
import { today } from '../../session.js';
import { formatDate, formatDay, formatLeave } from '../../text/format.js';
import { glossary, translator } from '../../text/language.js';
import { word } from '../../text/words.js';
import { optionsOf, Select } from '../../ui/fields.js';
import './year.css';

export type Notice = Answer<'/v1/leave-notices/{id}'>;
export type Due = Item<'/v1/leave-notices/due'>;
export type Unplanned = Item<'/v1/employees/{employeeId}/unplanned-leave'>;

export const yearWord = translator({
  notice: ['Notice', '통지'],
  left: ['Unused', '미사용'],
  morning: ['{date}, morning', '{date} 오전'],
  signed: ['signed for on {date}', '{date} 수령'],
  unplanned: [
    'Still to plan: {amount} of annual leave, which lapses after {validTo}.',
    '{validTo}까지 써야 하는 연차 중 {amount}의 사용 시기가 정해지지 않았습니다.',
  ],
  replyBy: ['Choose your dates by {date}.', '{date}까지 정해 주세요.'],
  overdue: [
    'Your dates were due by {date}. You can still choose, until the company sets them.',
    '기한({date})이 지났지만, 회사가 날짜를 지정하기 전까지는 직접 정할 수 있습니다.',
  ],
  noPay: ['Leavebook works out no pay.', '금액은 계산하지 않습니다.'],
});

export const stepName = glossary<Notice['step']>({
  first: ['First notice', '1차 촉구'],
  second: ['Second notice', '2차 지정 통보'],
});

const coversName = glossary<Notice['covers']>({
  ordinary: ['', ''],
  'first-monthly': ['First 9 monthly days', '1년 미만 연차 중 처음 9일'],
  'last-monthly': ['Last 2 monthly days', '1년 미만 연차 중 마지막 2일'],
});

export const setDatesText = (dates: Notice['dates']) =>
  dates.map(({ date, part }) => (part ? yearWord('morning', { date: formatDay(date) }) : formatDay(date))).join(' · ');

export const cameLate = ({ signedOn, receiveBy }: Pick<Notice, 'signedOn' | 'receiveBy'>) =>
  (signedOn ?? '') > receiveBy;

export function unplannedText({ days, hours, validTo, replyBy }: Unplanned): string {
  const left = yearWord('unplanned', { amount: formatLeave(days, hours), validTo: formatDate(validTo) });
  return `${left} ${yearWord(today() > replyBy ? 'overdue' : 'replyBy', { date: formatDate(replyBy) })}`;
}

export const partName = glossary({
  day: ['Whole day', '종일'],
  am: ['Morning half', '오전 반차'],
  pm: ['Afternoon half', '오후 반차'],
});

export const PartPicker = (picker: { value: string; onValue: (value: string) => void }) => (
  <Select {...picker} label={word('part')} options={optionsOf(['day', 'am', 'pm'], partName)} />
);

/** The value of a `PartPicker`, as a request gives it. */
export const partOf = (chosen: string) => (['am', 'pm'] as const).find((half) => half === chosen);

export type Whom = Pick<Due, 'employeeId' | 'name' | 'team'>;

export const whomColumn = () => ({
  title: word('employee'),
  cell: ({ employeeId, name, team }: Whom) => (
    <>
      <a href={employeeLink(employeeId)}>{name ?? employeeId}</a>{' '}
      <span class="muted">{[name && employeeId, team].filter(Boolean).join(' · ')}</span>
    </>
  ),
});

export const validToColumn = () => ({
  title: word('validTo'),
  cell: ({ validTo, covers }: Pick<Due, 'validTo' | 'covers'>) => (
    <>
      {formatDate(validTo)} <small class="own-line">{coversName(covers)}</small>
    </>
  ),
});

export const leftColumn = () => ({
  title: yearWord('left'),
  cell: ({ days, hours }: Pick<Due, 'days' | 'hours'>) => formatLeave(days, hours),
});
