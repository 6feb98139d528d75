// An employee's permit entries and plan history as one account of their days.
import { showCause } from '../base/causes.js';
import type { Sql } from '../base/database/sql.js';
import { toInstant, type IsoDate } from '../base/dates.js';
import { groupBy, indexBy } from '../base/lists.js';
import { describeNote } from '../base/sentences/history.js';
import { toDays, unitsOf, type LeaveTime, type Units } from '../base/units.js';
import type { Employee } from '../people/employees.js';
import { CORE_COLUMNS, historyTable } from '../plans/plan-queries.js';
import { isLive } from '../plans/plan.js';
import { listLeaveTypes } from './leave-types.js';
import { LEAVE, type LeavePlan } from './leave.rules.js';
import { Replay, versionsOf, type PlanLine, type Version } from './ledger.rules.js';
import { measureOn } from './measure.rules.js';
import { permitEntriesOf, permitsOf, type PermitEntry } from './permit-queries.js';
import type { Permit } from './permit.rules.js';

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
  const [startDate, endDate] = note?.code === 'valid' ? [note.from, note.to] : [permit?.validFrom, permit?.validTo];
  const about = {
    planId: null,
    permit: posted.permit,
    startDate: startDate ?? null,
    endDate: endDate ?? null,
    dates: null,
  };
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
