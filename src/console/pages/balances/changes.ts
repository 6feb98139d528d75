// What a preview says of a balance, in the figures that the employee's page will show.
import type { Answer } from '../../api/routes.js';
import { today } from '../../session.js';
import { formatDate, formatDays, formatHours, formatLeave } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { leaveTypeName } from '../../text/words.js';

const t = translator({
  today: ['{type} available today', '오늘 기준 {type} 잔여'],
  on: ['{type} available on {date}', '{date} 기준 {type} 잔여'],
  allPermits: ['{type} available on all permits', '{type} 전체 잔여'],
  otherDay: ['(in days of {after}, no longer {before})', '(1일이 {before}에서 {after}으로 바뀜)'],
  overdrawn: ['{available} (overdrawn by {overdrawn})', '{available}(초과 사용 {overdrawn})'],
});

type Previewed = Answer<'/v1/employees/{employeeId}/permits/{name}', 'put'>;
export type BalanceChange = NonNullable<Previewed['balances']>[number];

type Figures = BalanceChange['onDates'][number]['before'];

function figuresText(figures: Figures): string {
  const available = formatLeave(figures.available, figures.availableHours);
  if (figures.overdrawn === 0) return available;
  return t('overdrawn', { available, overdrawn: formatLeave(figures.overdrawn, figures.overdrawnHours) });
}

/** The same hours make more days when a day gets shorter, which would look like a grant. */
function dayLengthNote(before: Figures, after: Figures): string {
  // Days are rounded, so a smaller amount does not tell the length of its day.
  if (before.available < 0.5 || after.available < 0.5) return '';
  const was = before.availableHours / before.available;
  const is = after.availableHours / after.available;
  return Math.abs(was - is) * 60 < 1 ? '' : ` ${t('otherDay', { before: formatHours(was), after: formatHours(is) })}`;
}

/** One for each date that the server names. Without any, the change lies where no date's balance shows it. */
export function changeRowsOf({ leaveType, onDates, before, after }: BalanceChange) {
  const type = leaveTypeName(leaveType);
  if (onDates.length === 0)
    return [{ what: t('allPermits', { type }), before: formatDays(before), after: formatDays(after) }];
  return onDates.map(({ on, ...figures }) => ({
    what: t(on === today() ? 'today' : 'on', { type, date: formatDate(on) }),
    before: figuresText(figures.before),
    after: figuresText(figures.after) + dayLengthNote(figures.before, figures.after),
  }));
}

export const changeLinesOf = (changes: BalanceChange[]) =>
  changes.flatMap(changeRowsOf).map(({ what, before, after }) => `${what}: ${before} → ${after}`);
