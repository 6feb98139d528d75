// How a change moves one employee's balance of one type, for the previews that come before it.
import { z } from 'zod';
import { FOR_EVER, yearOf, type IsoDate } from '../base/dates.js';
import { distinct, groupBy, sumOf } from '../base/lists.js';
import { availableIn, balanceOn, type Balance } from './balance.rules.js';
import type { WorkHistory } from './charging.rules.js';
import { measureOn } from './measure.rules.js';
import type { ChargeablePermit } from './permit.rules.js';

const figuresSchema = z.object({
  available: z.number(),
  availableHours: z.number(),
  overdrawn: z.number(),
  overdrawnHours: z.number(),
});
type Figures = z.output<typeof figuresSchema>;

export const balanceChangeSchema = z.object({
  employeeId: z.string(),
  leaveType: z.string(),
  before: z.number().describe("Available on all permits, ended and future ones too, in days of today's length"),
  after: z.number(),
  onDates: z
    .array(z.object({ on: z.iso.date(), before: figuresSchema, after: figuresSchema }))
    .describe(
      'As the balance of a date shows it: the first that changes in each year from today on, or else the last before today',
    ),
});
export type BalanceChange = z.output<typeof balanceChangeSchema>;

/** A balance at one moment, with all that it takes to read it on any date. */
export interface BalanceState {
  employee: WorkHistory;
  balance: Balance<ChargeablePermit>;
  advanceDays: number;
  today: IsoDate;
}

function totalOf(state: BalanceState | undefined): number {
  return state ? measureOn(state.employee, state.today).days(availableIn(state.balance)) : 0;
}

function figuresOn(date: IsoDate, state: BalanceState | undefined): Figures {
  if (!state) return { available: 0, availableHours: 0, overdrawn: 0, overdrawnHours: 0 };
  const { employee, balance, advanceDays } = state;
  const { accounts, overdrawn } = balanceOn(date, balance, employee, advanceDays);
  const available = sumOf(accounts, (account) => account.available);
  const { days, hours } = measureOn(employee, date);
  return {
    available: days(available),
    availableHours: hours(available),
    overdrawn: days(overdrawn),
    overdrawnHours: hours(overdrawn),
  };
}

/** The dates on which its figures can be others than on the day before or after. */
const keyDatesOf = ({ employee, balance }: BalanceState) => [
  ...balance.accounts.flatMap(({ permit }) => [permit.validFrom, permit.endedOn ?? permit.validTo]),
  ...employee.schedules.map(({ from }) => from),
];

const isSame = (a: Figures, b: Figures) => a.available === b.available && a.overdrawn === b.overdrawn;

/** Nothing, if neither all the permits together nor today's balance has changed. A missing state has no permit. */
export function balanceChangeOf(earlier: BalanceState | undefined, later: BalanceState | undefined) {
  const states = [earlier, later].filter((state) => state !== undefined);
  const today = states[0]?.today;
  if (!today) return undefined;
  const changeOn = (on: IsoDate) => ({ on, before: figuresOn(on, earlier), after: figuresOn(on, later) });
  const changesOn = (date: IsoDate) => !isSame(figuresOn(date, earlier), figuresOn(date, later));
  const before = totalOf(earlier);
  const after = totalOf(later);
  if (before === after && !changesOn(today)) return undefined;

  const dates = distinct([today, ...states.flatMap(keyDatesOf)]).sort();
  const coming = dates.filter((date) => date >= today && date < FOR_EVER);
  const firsts = [...groupBy(coming, yearOf).values()].flatMap((ofYear) => ofYear.find(changesOn) ?? []);
  const lastEarlier = () => distinct([dates.findLast((date) => date < today && changesOn(date))]);
  const onDates = (firsts.length > 0 ? firsts : lastEarlier()).map(changeOn).filter((change, index, all) => {
    const previous = all[index - 1];
    return !previous || !isSame(previous.before, change.before) || !isSame(previous.after, change.after);
  });
  return { before, after, onDates };
}
