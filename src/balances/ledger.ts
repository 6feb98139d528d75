// An employee's permit entries and plan history as one account, replayed to find what each did to the days available.
import { showCause } from '../base/causes.js';
import type { Sql } from '../base/database/sql.js';
import { toInstant, type IsoDate } from '../base/dates.js';
import { groupBy, indexBy, sumOf } from '../base/lists.js';
import { describeNote } from '../base/sentences/history.js';
import { timeOfUnits, toDays, unitsOf, type LeaveTime, type Units } from '../base/units.js';
import { totalOf } from '../calendar/counting.rules.js';
import { priceOn, scheduleOn } from '../calendar/schedule.rules.js';
import type { Employee } from '../people/employees.js';
import { CORE_COLUMNS, historyTable, type HistoryLine } from '../plans/plan-queries.js';
import { isLive } from '../plans/plan.js';
import { waitsToReplace } from '../plans/scenarios.rules.js';
import { availableIn, balanceOf, type EmployeeLeave } from './balance.rules.js';
import type { WorkHistory } from './charging.rules.js';
import { listLeaveTypes } from './leave-types.js';
import { LEAVE, type LeavePlan } from './leave.rules.js';
import { costOf, dayLengthOn, measureOn } from './measure.rules.js';
import { permitEntriesOf, permitsOf, type PermitEntry } from './permit-queries.js';
import type { Permit } from './permit.rules.js';

type PlanLine = HistoryLine & { entry: number };

/** A line of a plan's history, with the plan as it then stood. */
interface Version {
  line: PlanLine;
  before: PlanLine | undefined;
  plan: LeavePlan;
}

const costOfPlan = (employee: WorkHistory, { details }: LeavePlan): LeaveTime =>
  sumOf(details.days, (day) => costOf(employee, day));

/** History has each version's count of days, and the dates that changed. So it is priced backwards from the plan's own days. */
function versionsOf(employee: WorkHistory, stored: LeavePlan, lines: PlanLine[]): Version[] {
  const { details, startDate } = stored;
  const cost = costOfPlan(employee, stored);
  const units = totalOf(details.days);
  const usualPrice = units > 0 ? cost / units : dayLengthOn(employee, startDate);
  const priceOf = (date: string) =>
    costOf(employee, { date, units: 1, worth: timeOfUnits(1, priceOn(scheduleOn(employee, date), date)) }) ||
    usualPrice;

  let days = details.days;
  return lines
    .map((line, index) => ({ line, before: lines[index - 1] }))
    .toReversed()
    .map(({ line, before }): Version => {
      const plan = { ...stored, status: line.status, details: { ...details, days } };
      const returned = (before ?? line).amount - line.amount;
      const dates = line.dates ?? [];
      if (returned === 0) return { line, before, plan };
      const price = dates.length > 0 ? sumOf(dates, priceOf) / dates.length : usualPrice;
      // For days that were gained this is negative, and cancels them in any sum.
      days = [...days, { date: dates[0] ?? startDate, units: returned, worth: Math.round(returned * price) }];
      return { line, before, plan };
    })
    .toReversed();
}

/** The permits and live plans at each point of the ledger. */
class Replay {
  private readonly permits: Map<string, Permit>;
  private readonly live = new Map<string, LeavePlan>();
  /** Granted less booked, by type, where a waiting change and its original both count. */
  private readonly sums = new Map<string, LeaveTime>();
  private readonly changes = new Set<string>();

  constructor(private readonly leave: Pick<EmployeeLeave, 'employee' | 'permits'>) {
    const empty = leave.permits.map((permit) => ({ ...permit, worth: 0, adjustments: {} }));
    this.permits = indexBy(empty, ({ name }) => name);
  }

  private add(leaveType: string, worth: LeaveTime): void {
    this.sums.set(leaveType, (this.sums.get(leaveType) ?? 0) + worth);
  }

  post({ permit: name, leaveType, worth }: PermitEntry): void {
    const permit = this.permits.get(name);
    if (permit) this.permits.set(name, { ...permit, leaveType, worth: permit.worth + worth });
    this.add(leaveType, worth);
  }

  put(plan: LeavePlan): void {
    const was = this.live.get(plan.id);
    const { employee } = this.leave;
    this.add(
      plan.details.leaveType,
      (was ? costOfPlan(employee, was) : 0) - (isLive(plan) ? costOfPlan(employee, plan) : 0),
    );
    // An approved change counts as waiting until the next line ends its original, so that no line overstates.
    const isChange = isLive(plan) && this.live.has(plan.targetId ?? '') && (!was || this.changes.has(plan.id));
    if (isChange) this.changes.add(plan.id);
    else this.changes.delete(plan.id);
    if (isLive(plan))
      this.live.set(plan.id, isChange ? { ...plan, status: 'InApproval' } : { ...plan, targetId: null });
    else this.live.delete(plan.id);
  }

  available(leaveType: string): LeaveTime {
    for (const id of this.changes) {
      const change = this.live.get(id) as LeavePlan;
      const original = this.live.get(change.targetId ?? '');
      if (!original || !waitsToReplace(change, original)) this.changes.delete(id);
    }
    if (this.changes.size === 0) return this.sums.get(leaveType) ?? 0;
    const { employee } = this.leave;
    const plans = [...this.live.values()].map(withoutNegativeDays);
    return availableIn(balanceOf({ employee, permits: [...this.permits.values()], plans }, leaveType));
  }
}

/** Takes what a negative day cancels off the plan's other days, the nearest after it first. */
function withoutNegativeDays(plan: LeavePlan): LeavePlan {
  const gained = plan.details.days.filter(({ units }) => units < 0);
  const from = gained[0]?.date;
  if (!from) return plan;
  const left = { units: -totalOf(gained), worth: -sumOf(gained, ({ worth }) => worth) };
  const days = plan.details.days
    .filter(({ units }) => units > 0)
    .toSorted((a, b) => Number(a.date < from) - Number(b.date < from))
    .map((day) => {
      const units = Math.min(day.units, left.units);
      const worth = Math.min(day.worth, left.worth);
      left.units -= units;
      left.worth -= worth;
      return { date: day.date, units: day.units - units, worth: day.worth - worth };
    });
  return { ...plan, details: { ...plan.details, days } };
}

export const LEDGER_KINDS = [
  'grant',
  'correction',
  'payout',
  'lapse',
  'carry',
  'reservation',
  'use',
  'return',
] as const;

const heldBy = (line: PlanLine | undefined): Units => (line && isLive(line) ? line.amount : 0);

/** What one version did with days, if anything. */
function movementOf({ before, line }: Version) {
  const freed = heldBy(before) - heldBy(line);
  const approved = line.status === 'Approved';
  if (freed > 0) return { kind: 'return' as const, units: freed };
  if (freed < 0) return { kind: approved ? ('use' as const) : ('reservation' as const), units: -freed };
  return approved && before?.status !== 'Approved' ? { kind: 'use' as const, units: line.amount } : undefined;
}

function planItem(version: Version) {
  const { line, plan } = version;
  const { entry, at, cause, reason, dates } = line;
  const about = { planId: plan.id, permit: null, startDate: plan.startDate, endDate: plan.endDate, dates };
  const movement = movementOf(version);
  const shown = movement && { ...movement, ...about, at, cause, reason, note: null };
  return { entry, leaveType: plan.details.leaveType, shown, replay: (state: Replay) => state.put(plan) };
}

function permitItem(posted: PermitEntry & { entry: number }, permit: Permit | undefined) {
  const { entry, leaveType, kind, units, at, cause, note } = posted;
  const { from = null, to = null } = note?.code === 'valid' ? note : { from: permit?.validFrom, to: permit?.validTo };
  const about = { planId: null, permit: posted.permit, startDate: from, endDate: to, dates: null };
  // As with a plan, a use is a positive number of days.
  const movement =
    kind === 'use' ? { kind: units > 0 ? ('return' as const) : kind, units: Math.abs(units) } : { kind, units };
  const shown = { ...movement, ...about, at, cause, reason: note ? describeNote(note) : posted.reason, note };
  return { entry, leaveType, shown, replay: (state: Replay) => state.post(posted) };
}

/** Oldest first. Changes and totals are in days of today's length, so that they add up. Give it a snapshot. */
export async function readLedger(sql: Sql, employee: Employee, today: IsoDate) {
  const { employeeId } = employee;
  const [types, permitsBy, entries, plans, lines] = await sql.batch((batch) => [
    listLeaveTypes(batch),
    permitsOf(batch, [employeeId]),
    permitEntriesOf(batch, [employeeId]),
    batch.rows<LeavePlan>`SELECT ${CORE_COLUMNS} FROM plans WHERE "employeeId" = ${employeeId} AND kind = ${LEAVE}`,
    batch.rows<PlanLine>`
      SELECT entry, ${historyTable.columns()} FROM plan_history
      WHERE "planId" = ANY (ARRAY(SELECT id FROM plans WHERE "employeeId" = ${employeeId} AND kind = ${LEAVE})) ORDER BY version`,
  ]);
  const permits = permitsBy.get(employeeId) ?? [];
  const named = indexBy(permits, ({ name }) => name);
  const history = groupBy(lines, ({ planId }) => planId);
  const items = [
    ...plans.flatMap((plan) => versionsOf(employee, plan, history.get(plan.id) ?? [])).map(planItem),
    ...entries.map((entry) => permitItem(entry, named.get(entry.permit))),
  ].sort((a, b) => a.entry - b.entry);

  const state = new Replay({ employee, permits });
  const { dayLength, hours } = measureOn(employee, today);
  const totals = new Map<string, LeaveTime>();
  return items.flatMap(({ leaveType, shown, replay }) => {
    replay(state);
    if (!shown) return [];
    const before = totals.get(leaveType) ?? 0;
    const after = state.available(leaveType);
    totals.set(leaveType, after);
    const { at, units, cause, ...rest } = shown;
    const needsBalance = types.some((type) => type.name === leaveType && type.needsBalance);
    return {
      at: toInstant(at),
      leaveType,
      needsBalance,
      days: toDays(units),
      change: toDays(unitsOf(after, dayLength) - unitsOf(before, dayLength)),
      hours: hours(after - before),
      available: needsBalance ? toDays(unitsOf(after, dayLength)) : null,
      ...rest,
      ...showCause(cause),
    };
  });
}
