// One leave type's account: every movement of days with the date that it counts on, and their sums over a period.
import { ALL_TIME, type IsoDate, type Period } from '../base/dates.js';
import { groupBy, sumOf } from '../base/lists.js';
import type { LeaveTime } from '../base/units.js';
import { employmentOn, employmentsOf } from '../people/employments.rules.js';
import type { EmployeeLeave } from './balance.rules.js';
import { charge, demandsOf, sameEmploymentFor, type Demand, type WorkHistory } from './charging.rules.js';
import { measureOn } from './measure.rules.js';
import type { Posting } from './permit-changes.rules.js';
import { nearestDay, sourcesOf, type Permit } from './permit.rules.js';

/** The figures between `opening` and `closing`, in order, with the sign that each has in the sum. */
const FIGURE_SIGNS = {
  granted: 1,
  carriedIn: 1,
  corrected: 1,
  taken: -1,
  paidOut: -1,
  lapsed: -1,
  carriedOut: -1,
} as const;
export type Figure = keyof typeof FIGURE_SIGNS;
export const FIGURES = Object.keys(FIGURE_SIGNS) as Figure[];

const STATEMENT_FIELDS = ['opening', ...FIGURES, 'closing', 'ended'] as const;

/** `ended` is the part of `closing` that lies on permits which have ended. */
export type Statement<Amount = LeaveTime> = Record<(typeof STATEMENT_FIELDS)[number], Amount>;

export interface Movement {
  date: IsoDate;
  figure: Figure;
  /** What it adds to the account, so leave that is taken is negative. */
  worth: LeaveTime;
  /** Null for leave that no permit pays for. */
  permit: Permit | null;
}

/** As much of a permit's ledger entry as a statement needs. */
export interface DatedEntry extends Pick<Posting, 'kind' | 'worth' | 'note'> {
  permit: string;
  /** In the company's time zone. */
  postedOn: IsoDate;
}

export interface LeaveWithEntries extends EmployeeLeave {
  /** Oldest first. */
  entries: DatedEntry[];
}

const totalOf = (movements: Pick<Movement, 'worth'>[]): LeaveTime => sumOf(movements, ({ worth }) => worth);

const totalFor = (movements: Movement[], ...figures: Figure[]) =>
  totalOf(movements.filter(({ figure }) => figures.includes(figure)));

/** One permit can both receive days and give them, and either can be taken back. */
function carryFigureOf({ worth, note }: DatedEntry, earlier: Movement[]): Figure {
  if (note?.code === 'repriced') return totalFor(earlier, 'carriedIn', 'carriedOut') < 0 ? 'carriedOut' : 'carriedIn';
  if (note?.code === 'carry-taken-back') return worth > 0 ? 'carriedOut' : 'carriedIn';
  return worth < 0 || note?.code === 'carried-to' ? 'carriedOut' : 'carriedIn';
}

function placeOf(entry: DatedEntry, permit: Permit, earlier: Movement[]): Pick<Movement, 'date' | 'figure'> {
  const postedOn = nearestDay(permit, entry.postedOn);
  switch (entry.kind) {
    case 'grant':
      return { figure: 'granted', date: permit.validFrom };
    case 'use':
      return { figure: 'taken', date: permit.usedThrough ? nearestDay(permit, permit.usedThrough) : postedOn };
    case 'correction':
      return { figure: 'corrected', date: postedOn };
    case 'payout':
      return { figure: 'paidOut', date: postedOn };
    case 'lapse':
      return { figure: 'lapsed', date: postedOn };
    case 'carry': {
      const figure = carryFigureOf(entry, earlier);
      return { figure, date: figure === 'carriedIn' ? permit.validFrom : permit.validTo };
    }
  }
}

/** Adds `gain` to the movements in proportion to their size. */
function spread(gain: LeaveTime, movements: Movement[]): void {
  let rest = totalOf(movements);
  for (const movement of movements) {
    const share = rest === 0 ? 0 : Math.round(gain * (movement.worth / rest));
    rest -= movement.worth;
    gain -= share;
    movement.worth += share;
  }
}

/** What a permit's entries come to, under its present type and dates. */
export function postedTo(permit: Permit, entries: DatedEntry[]): Movement[] {
  const movements: Movement[] = [];
  for (const entry of entries) {
    const { date, figure } = placeOf(entry, permit, movements);
    const ofFigure = movements.filter((movement) => movement.figure === figure);
    const sameDay = ofFigure.find((movement) => movement.date === date);
    // A new length of the working day moves no days. It changes what the earlier postings are worth.
    if (entry.note?.code === 'repriced' && totalOf(ofFigure) !== 0) spread(entry.worth, ofFigure);
    else if (sameDay) sameDay.worth += entry.worth;
    else movements.push({ date, figure, worth: entry.worth, permit });
  }
  return movements;
}

/** The employment that a date is in, from its rehire to its last working day. An end that it lacks is open. */
function employedAround(employee: WorkHistory, date: IsoDate): Period {
  const { hiredOn, lastWorkingDay } = employmentOn(employee, date);
  const isRehire = hiredOn !== null && hiredOn !== employmentsOf(employee)[0]?.hiredOn;
  return { startDate: isRehire ? hiredOn : ALL_TIME.startDate, endDate: lastWorkingDay ?? ALL_TIME.endDate };
}

const employedFor = (employee: WorkHistory, { endedOn, validTo }: Permit) =>
  employedAround(employee, endedOn ?? validTo);

export const startsAfterLeaving = (employee: WorkHistory, permit: Permit) =>
  permit.validFrom > employedFor(employee, permit).endDate;

function within({ startDate, endDate }: Period, movement: Movement): Movement {
  if (movement.date > endDate) return { ...movement, date: endDate };
  return movement.date < startDate ? { ...movement, date: startDate } : movement;
}

/** Of a permit that its holder left before: the `carried` days, and what has since been taken off them. */
function carriedPartOf(permit: Permit, posted: Movement[], carried: LeaveTime): Movement[] {
  let left = Math.max(0, carried);
  const part: Movement[] = [{ date: permit.validFrom, figure: 'carriedIn', worth: left, permit }];
  const removals = {
    paidOut: totalFor(posted, 'paidOut'),
    lapsed: totalFor(posted, 'lapsed'),
    // A correction comes off the permit's own days first, which do not count.
    corrected: totalFor(posted, 'granted', 'taken', 'corrected'),
  };
  for (const [figure, sum] of Object.entries(removals) as [Figure, LeaveTime][]) {
    const removed = Math.min(left, Math.max(0, -sum));
    left -= removed;
    part.push({ date: permit.validFrom, figure, worth: -removed, permit });
  }
  return part;
}

function permitMovements(employee: WorkHistory, permits: Permit[], entries: DatedEntry[]): Movement[] {
  const entriesOf = groupBy(entries, ({ permit }) => permit);
  const posted = (permit: Permit) => postedTo(permit, entriesOf.get(permit.name) ?? []);
  function counted(permit: Permit): Movement[] {
    const own = posted(permit);
    if (!startsAfterLeaving(employee, permit)) return own;
    // Days from a permit that itself starts after they left were never theirs.
    const unearned = sourcesOf(permit, permits).filter((source) => startsAfterLeaving(employee, source));
    return carriedPartOf(permit, own, totalFor(own, 'carriedIn') + totalFor(unearned.flatMap(posted), 'carriedOut'));
  }
  return permits.flatMap((permit) => {
    const employed = employedFor(employee, permit);
    return counted(permit).map((movement) => within(employed, movement));
  });
}

function leaveMovements(employee: WorkHistory, permits: Permit[], demands: Demand[]): Movement[] {
  const movements: Movement[] = [];
  function take({ date, worth }: Demand, permit: Permit | null) {
    movements.push(within(employedAround(employee, date), { date, figure: 'taken', worth: -worth, permit }));
  }
  for (const loan of charge(employee, permits, demands, take).loans) if (!loan.lender) take(loan, null);
  return movements;
}

/** All that has ever moved, or is booked to, in no order. Each is dated within the employment that it belongs to. */
export function movementsOf({ employee, permits, plans, entries }: LeaveWithEntries, leaveType: string): Movement[] {
  const ofType = permits.filter((permit) => permit.leaveType === leaveType);
  const approved = plans.filter(({ status }) => status === 'Approved');
  return [
    ...permitMovements(employee, ofType, entries),
    ...leaveMovements(employee, ofType, demandsOf(employee, leaveType, approved)),
  ].filter(({ worth }) => worth !== 0);
}

/** Give it only some of the movements, such as one permit's, for their part of the account. */
export function statementOf(employee: WorkHistory, movements: Movement[], { startDate, endDate }: Period): Statement {
  const sameEmployment = sameEmploymentFor(employee);
  const statement = Object.fromEntries(STATEMENT_FIELDS.map((field) => [field, 0])) as Statement;
  for (const { date, figure, worth, permit } of movements) {
    if (date > endDate) continue;
    if (date < startDate) statement.opening += worth;
    else statement[figure] += FIGURE_SIGNS[figure] * worth;
    statement.closing += worth;
    // A rehire ends the permits of the employment before it.
    if (permit && (permit.validTo <= endDate || !sameEmployment(permit, endDate))) statement.ended += worth;
  }
  return statement;
}

/** One permit's part of the account over all time. With null, that of the leave which no permit pays for. */
export function statementOfPermit(employee: WorkHistory, movements: Movement[], permit: Permit | null): Statement {
  const own = movements.filter((movement) => movement.permit === permit);
  return statementOf(employee, own, ALL_TIME);
}

/** Rounds the parts so that they add up to `total`. Those that were nearest to rounding the other way give way. */
export function roundToTotal(parts: number[], total: number): number[] {
  const rounded = parts.map((exact) => ({ exact, whole: Math.round(exact) }));
  const gap = total - sumOf(rounded, ({ whole }) => whole);
  const step = Math.sign(gap);
  const nearestFirst = rounded
    .filter(({ exact }) => exact !== 0)
    .sort((a, b) => step * (b.exact - b.whole - (a.exact - a.whole)));
  for (const part of nearestFirst.slice(0, Math.abs(gap))) part.whole += step;
  return rounded.map(({ whole }) => whole);
}

interface Rounding {
  read: (worth: LeaveTime) => number;
  exact: (worth: LeaveTime) => number;
  /** 100 for two decimal places. */
  scale: number;
}

/** `opening` and `closing` are rounded by themselves, so that periods meet. The figures are rounded to fit between them. */
function roundedIn(statement: Statement, { read, exact, scale }: Rounding): Statement<number> {
  const opening = read(statement.opening);
  const closing = read(statement.closing);
  const parts = FIGURES.map((figure) => FIGURE_SIGNS[figure] * exact(statement[figure]) * scale);
  const rounded = roundToTotal(parts, Math.round((closing - opening) * scale));
  // Adding 0 turns -0 into 0.
  const figures = FIGURES.map((figure, index) => [figure, (FIGURE_SIGNS[figure] * (rounded[index] ?? 0)) / scale + 0]);
  return { opening, ...(Object.fromEntries(figures) as Record<Figure, number>), closing, ended: read(statement.ended) };
}

/** In days of the working day on `on`, and in hours. Both add up as they are shown. */
export function showStatement(employee: WorkHistory, statement: Statement, on: IsoDate) {
  const { days, hours, exactDays, exactHours } = measureOn(employee, on);
  return {
    ...roundedIn(statement, { read: days, exact: exactDays, scale: 10_000 }),
    hours: roundedIn(statement, { read: hours, exact: exactHours, scale: 100 }),
  };
}
