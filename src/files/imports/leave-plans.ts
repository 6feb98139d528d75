// The import of leave plans. A row is matched with a stored plan, or else submitted as it was where it came from: it may
// have ended, or have been counted and priced under another week or region.
import { listLeaveTypes } from '../../balances/leave-types.js';
import { LEAVE, type LeaveDetails, type LeaveType } from '../../balances/leave.rules.js';
import { recordOverdrafts } from '../../balances/overdrafts.js';
import type { WriteResult } from '../../balances/permit-changes.js';
import { permitsOf } from '../../balances/permit-queries.js';
import type { Permit } from '../../balances/permit.rules.js';
import type { Transaction } from '../../base/database/database.js';
import { chunksOf, compareText, distinct, groupBy } from '../../base/lists.js';
import { attempt, Problem } from '../../base/problem.js';
import { toDays, toHours, toUnits, type Ticks } from '../../base/units.js';
import { leaveTimeOf, totalOf, type CountedDay } from '../../calendar/counting.rules.js';
import {
  averageDay,
  samePattern,
  scheduleOn,
  schedulesIn,
  type Scheduled,
  type Terms,
} from '../../calendar/schedule.rules.js';
import { leaveKind } from '../../kinds/leave/leave-kind.js';
import {
  mismatch,
  noWorkingDays,
  uncountedDetails,
  whileEmployed,
  type LeaveInput,
} from '../../kinds/leave/leave-plan.rules.js';
import { employeesWithIds, idsOf, type Employee } from '../../people/employees.js';
import { requireEmployed } from '../../people/employments.rules.js';
import { erasedNamesAmong } from '../../people/names.js';
import type { Rules } from '../../plans/kind.js';
import { lock } from '../../plans/locks.js';
import { plansTable } from '../../plans/plan-queries.js';
import { isLive, isWaiting, type Plan, type PlanStatus } from '../../plans/plan.js';
import { approvalIdTaken, submitPlans } from '../../plans/submit.js';
import { UnitOfWork } from '../../plans/unit-of-work.js';
import type { InitialState } from '../../plans/validate.js';
import { deriveGrants } from '../../policies/derive.js';
import { BadRow } from '../refusals.rules.js';
import { CappedLeave } from './capped-leave.js';
import { withoutErased } from './common-columns.js';
import { requireNotUsed } from './double-counting.js';
import { CHUNK_ROWS, chunksByKey, employeeIdsIn, type Importer, type Line, type Run } from './importer.js';
import {
  dayKey,
  givesPartOnlyInDays,
  inGenerations,
  isSameLeave,
  keyOf,
  matchPlans,
  PLAN_COLUMNS,
  PLAN_KEY,
  planRow,
  statusOf,
  withRowTimes,
  withStoredType,
  workerOf,
  type PlanRow,
  type StoredPlan,
} from './plan-rows.rules.js';

type LeaveRules = Rules<LeaveInput, LeaveDetails>;

function counted(row: PlanRow, rules: LeaveRules, employee: Employee): LeaveDetails {
  const worker = workerOf(row, employee);
  const terms = scheduleOn(worker, row.startDate);
  const asked = uncountedDetails(row, worker);
  const plan = { ...row, id: '', kind: LEAVE, status: statusOf(row), targetId: null, details: asked };
  const details = rules.refresh?.(plan, worker) ?? asked;
  const isUnlike = ({ schedule }: { schedule: Terms }) =>
    schedule.region !== terms.region || !samePattern(schedule, terms);
  if (worker === employee || !schedulesIn(employee, row).some(isUnlike)) return details;
  return { ...details, countedBy: { region: terms.region, workWeek: terms.workWeek, rota: terms.rota } };
}

function restored(row: PlanRow, rules: LeaveRules, employee: Employee): LeaveDetails {
  const details = counted(row, rules, employee);
  const withoutHolidays = () => counted({ ...row, region: 'none' }, rules, employee).days;
  const days = checkedDays(row, employee, details.days, withoutHolidays);
  return { ...details, days: pricedDays(row, employee, days) };
}

function submitted(row: PlanRow, rules: LeaveRules, employee: Employee): LeaveDetails {
  requireEmployed(employee, row);
  const details = attempt(() => rules.detailsOf(row, employee));
  if (!(details instanceof Problem)) return details;
  // The usual advice for a count that differs, to leave it out, would charge the whole day.
  const lacksPart = details.code === 'leave-days-mismatch' && givesPartOnlyInDays(row);
  throw lacksPart ? new BadRow('leaveDays', { code: 'which-part' }) : details;
}

/** `permits` are the employee's. */
function initialStateOf(row: PlanRow, permits: Permit[]): InitialState<LeaveInput, LeaveDetails> {
  const { planId, approverId, approvedTime, rejectReason, replacedBy } = row;
  const start = { status: statusOf(row), id: planId, approverId, approvedTime, rejectReason, replacedBy };
  return {
    ...start,
    // It was overdrawn where it came from, so no permit here will be enough either.
    allowOverdraft: Boolean(planId && row.overdrawn),
    detailsOf(rules, employee) {
      if (!isLive(start)) return counted(row, rules, employee);
      const details =
        (planId ?? row.region ?? row.workWeek) ? restored(row, rules, employee) : submitted(row, rules, employee);
      // An export marks the plans that stood beside a total where they came from, and so are no part of it.
      if (!(planId && row.besideUsed)) requireNotUsed(details, permits);
      return details;
    },
  };
}

/** Korea's 1 May before 2026 is a holiday here, but not for plans that were stored before it was added. */
const isEarlyMayDay = ({ date }: CountedDay) => date.endsWith('-05-01') && date < '2026';

/** The row's own figure shows whether this calendar is the one that the plan was counted by. */
function checkedDays(
  { leaveDays, planId }: PlanRow,
  employee: Employee,
  counted: CountedDay[],
  withoutHolidays: () => CountedDay[],
): CountedDay[] {
  const agrees = (days: CountedDay[]) => leaveDays != null && toUnits(leaveDays) === totalOf(days);
  // A holiday removed after someone has left is not charged to them.
  const employed = whileEmployed(employee, counted);
  if (agrees(employed)) return employed;
  if (planId && leaveDays != null) {
    const mayDays = withoutHolidays().filter(
      (day) => isEarlyMayDay(day) && !counted.some(({ date }) => date === day.date),
    );
    const withMayDay = [...employed, ...mayDays].sort((a, b) => compareText(a.date, b.date));
    if (agrees(withMayDay)) return withMayDay;
  }
  const first = counted[0];
  const last = counted.at(-1);
  if (!first || !last) throw noWorkingDays();
  requireEmployed(employee, { startDate: first.date, endDate: last.date });
  if (leaveDays != null) throw mismatch('days', leaveDays, toDays(totalOf(counted)));
  return counted;
}

/** A plan from before leave had hours costs an average working day for each of its days, which its row's hours show. */
function pricedDays({ leaveHours }: PlanRow, worker: Scheduled, days: CountedDay[]): CountedDay[] {
  if (leaveHours == null) return days;
  const at = (dayLength: Ticks) => days.map((day) => ({ ...day, worth: day.units * dayLength }));
  const priced = [days, ...worker.schedules.map(averageDay).map(at)].find(
    (each) => toHours(leaveTimeOf(each)) === leaveHours,
  );
  if (!priced) throw mismatch('hours', leaveHours, toHours(leaveTimeOf(days)));
  return priced;
}

/** The plans that the rows may stand for or replace, with their own originals. The rows' employees are locked. */
async function lockPlansLike(tx: Transaction, rows: PlanRow[]): Promise<StoredPlan[]> {
  const days = rows.map(({ employeeId, endDate }) => ({ employeeId, endDate }));
  // OFFSET 0 keeps one index lookup a row, in place of a join of all plans.
  const alike = await tx.rows<Pick<Plan, 'id'>>`
    SELECT same.id FROM ${plansTable.given(days, ['employeeId', 'endDate'])}, LATERAL (
      SELECT id FROM plans WHERE "employeeId" = given."employeeId" AND "endDate" = given."endDate" OFFSET 0
    ) same
    UNION SELECT id FROM plans WHERE "approvalId" = ANY (${distinct(rows.map(({ approvalId }) => approvalId))}::text[])`;
  const named = rows.flatMap(({ planId, replaces }) => [planId, replaces]);
  const { plans } = await lock(tx, { plans: distinct([...alike.map(({ id }) => id), ...named]) });
  // Only a later statement sees the history that was written while a lock was awaited.
  const [history, employees] = await tx.batch((batch) => [
    batch.rows<{ planId: string; status: PlanStatus }>`
      SELECT "planId", status FROM plan_history WHERE "planId" = ANY (${plans.map(({ id }) => id)}::uuid[])`,
    employeesWithIds(batch, distinct(idsOf(plans))),
  ]);
  const byPlan = groupBy(history, ({ planId }) => planId);
  return plans.map((plan) => ({
    ...plan,
    everWas: byPlan.get(plan.id)?.map(({ status }) => status) ?? [],
    employee: employees.get(plan.employeeId) as Employee,
  }));
}

/** A file can approve a plan that has no document, as an admin can. It takes no other decision. */
function applyToStored({ cause }: Run, work: UnitOfWork, plan: StoredPlan, row: PlanRow): WriteResult {
  if (row.approvalId === plan.approvalId && row.approvalId && !isSameLeave(plan, row))
    throw approvalIdTaken(row.approvalId);
  if (!isSameLeave(plan, row) || (row.approvalId && row.approvalId !== plan.approvalId))
    throw new BadRow('planId', { code: 'moved-plan' });
  const status = statusOf(row);
  const isUndecided = isLive({ status }) && status !== 'Approved';
  if (isUndecided || plan.everWas.includes(status)) return 'unchanged';
  if (status !== 'Approved' || plan.status !== 'Planned')
    throw new BadRow('status', { code: 'decided-otherwise', status: plan.status, planId: plan.id });
  work.apply(plan, { do: 'approve', at: row.approvedTime ?? work.at }, { cause });
  return 'updated';
}

/** By the planId of each row so far, its stored plan's. Null if the row was refused. */
type StoredIds = Map<string | null | undefined, string | null>;

/** The lines as they are stored. A colleague's plan stays, without an approver who has been erased. */
async function storableLines(run: Run, given: Line<PlanRow>[], employees: Map<string, Employee>) {
  const lines = await withoutErased(run, given, employees);
  const erased = await erasedNamesAmong(run.tx, distinct(lines.map(({ value }) => value.approverId)));
  return lines.map(({ row, value }) => {
    const timed = withRowTimes(value, employees.get(value.employeeId));
    return { row, value: erased.has(value.approverId ?? '') ? { ...timed, approverId: undefined } : timed };
  });
}

async function importChunk(run: Run, given: Line<PlanRow>[], storedIds: StoredIds, capped: CappedLeave): Promise<void> {
  const { tx, context, cause, report } = run;
  const { employees } = await lock(tx, { employees: employeeIdsIn(given) });
  const lines = await storableLines(run, given, employees);
  const rows = lines.map(({ value }) => value);
  const employeeIds = employeeIdsIn(lines);
  await run.balances.watch(employeeIds);
  const stored = await lockPlansLike(tx, rows);
  const permits = await permitsOf(tx, employeeIds);
  await capped.watch([...permits.values()].flat());
  const matches = matchPlans(rows, stored);
  const work = new UnitOfWork(tx, context, { employees, plans: stored });

  const submissions = lines.flatMap(({ row, value }) => {
    const plan = matches.get(value);
    if (value.planId) storedIds.set(value.planId, plan?.id ?? null);
    const result = plan && attempt(() => applyToStored(run, work, plan, value));
    if (result) report.record(row, result);
    // A change is not to blame for its original's row.
    if (plan || (report.errors.length > 0 && storedIds.get(value.replaces) === null)) return [];
    const original = storedIds.get(value.replaces) ?? work.planWithId(value.replaces ?? '')?.id;
    // An export of one period may lack the original, which matters only while the change waits.
    const replaces = original ?? (value.planId && !isWaiting({ status: statusOf(value) }) ? null : value.replaces);
    const initial = initialStateOf(value, permits.get(value.employeeId) ?? []);
    initial.defersBalance = capped.defers({ row, value });
    return { row, input: { ...value, replaces }, cause, initial };
  });
  await work.commit();

  const results = submissions.length > 0 ? await submitPlans(tx, context, leaveKind, submissions) : [];
  submissions.forEach(({ row, input: { planId } }, index) => {
    const result = results[index];
    if (planId && !(result instanceof Problem)) storedIds.set(planId, planId);
    report.record(row, result instanceof Problem ? result : result && 'created');
  });
}

/** What imported plans do to permits. A job would resize the grants too, but too late for the balances in the answer. */
async function followUp({ tx, context }: Run, lines: Line<PlanRow>[], types: LeaveType[]): Promise<void> {
  const employeesWith = (isWanted: (row: PlanRow) => unknown) =>
    employeeIdsIn(lines.filter(({ value }) => isWanted(value)));
  const away = types.filter(({ attendance, pastAttendance }) => attendance !== 'attended' || pastAttendance.length > 0);
  const absent = employeesWith(
    ({ status, leaveType }) => status === 'Approved' && away.some(({ name }) => name === leaveType),
  );
  for (const ids of chunksOf(absent, CHUNK_ROWS)) {
    const { employees } = await lock(tx, { employees: ids });
    await deriveGrants(tx, context, [...employees.values()], { code: 'attendance', imported: true });
  }
  const overdrawn = employeesWith((row) => row.planId && row.overdrawn);
  await recordOverdrafts(tx, overdrawn);
}

export const leavePlanImporter: Importer<PlanRow> = {
  maxRows: 20_000,
  columns: PLAN_COLUMNS,
  needs: [['employeeId'], ['leaveType'], ['startDate'], ['endDate']],
  key: PLAN_KEY,
  schema: planRow,

  async apply(run, all, flawed) {
    const { tx, report } = run;
    await lock(tx, { calendar: 'shared' });
    const types = await listLeaveTypes(tx);
    const typed = report.passing(all, ({ row, value }) => ({ row, value: withStoredType(value, types) }));
    const unique = report.withoutRepeats(typed, flawed, { keyOf: (row) => keyOf(row, types), field: null, of: 'plan' });
    const withDocument = flawed.filter(({ value }) => value.approvalId);
    const lines = report.withoutRepeats(unique, withDocument, {
      keyOf: ({ planId }) => planId,
      field: 'planId',
      of: 'plan',
    });
    await lock(tx, { documents: distinct(lines.map(({ value }) => value.approvalId)) });
    const storedIds: StoredIds = new Map(distinct(flawed.map(({ value }) => value.planId)).map((id) => [id, null]));
    const capped = new CappedLeave(run);
    for (const generation of inGenerations(lines))
      for (const chunk of chunksByKey(generation, dayKey)) await importChunk(run, chunk, storedIds, capped);

    await capped.check();
    await followUp(run, lines, types);

    if (report.counts.created === 0) return;
    const withoutDocument = groupBy(
      lines.filter(({ value }) => !value.approvalId),
      ({ value }) => value.status,
    );
    report.warnOf(withoutDocument.get(undefined) ?? [], 'no-status');
    report.warnOf(withoutDocument.get('Pending') ?? [], 'no-document');
  },
};
