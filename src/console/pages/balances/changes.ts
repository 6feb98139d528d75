// What a preview says of a balance, in the figures that the employee's page will show.
import type { Answer } from '../../api/routes.js';
import { today } from '../../session.js';
import { formatDate, formatDays, formatLeave } from '../../text/format.js';
import { translator } from '../../text/language.js';
import { leaveTypeName } from '../../text/words.js';

const t = translator({
  today: ['{type} available today', '오늘 기준 {type} 잔여'],
  on: ['{type} available on {date}', '{date} 기준 {type} 잔여'],
  allPermits: ['{type} available on all permits', '{type} 전체 잔여'],
  overdrawn: ['{available} (overdrawn by {overdrawn})', '{available}(초과 사용 {overdrawn})'],
});

type Previewed = Answer<'/v1/employees/{employeeId}/permits/{name}', 'put'>;
export type BalanceChange = NonNullable<Previewed['balances']>[number];

function figuresText(figures: BalanceChange['onDates'][number]['before']): string {
  const available = formatLeave(figures.available, figures.availableHours);
  if (figures.overdrawn === 0) return available;
  return t('overdrawn', { available, overdrawn: formatLeave(figures.overdrawn, figures.overdrawnHours) });
}

/** One for each date that the server names. Without any, the change lies where no date's balance shows it. */
export function changeRowsOf({ leaveType, onDates, before, after }: BalanceChange) {
  const type = leaveTypeName(leaveType);
  if (onDates.length === 0)
    return [{ what: t('allPermits', { type }), before: formatDays(before), after: formatDays(after) }];
  return onDates.map(({ on, ...figures }) => ({
    what: t(on === today() ? 'today' : 'on', { type, date: formatDate(on) }),
    before: figuresText(figures.before),
    after: figuresText(figures.after),
  }));
}

export const changeLinesOf = (changes: BalanceChange[]) =>
  changes.flatMap(changeRowsOf).map(({ what, before, after }) => `${what}: ${before} → ${after}`);
