// Changing an employee, with what follows for their aliases, their plans and their grants.
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { BalanceWatch } from '../balances/balance-changes.js';
import { balanceChangeSchema } from '../balances/balance-changes.rules.js';
import { isLeave } from '../balances/leave.rules.js';
import { keepEarlierSchedules } from '../balances/ledger.js';
import type { WriteResult } from '../balances/permit-changes.js';
import { isAccrued, ORIGINS } from '../balances/permit.rules.js';
import type { Transaction } from '../base/database/database.js';
import { ALL_TIME, type Period } from '../base/dates.js';
import { groupBy } from '../base/lists.js';
import { attempt, notFound, Problem } from '../base/problem.js';
import type { Cause } from '../base/sentences/history.js';
import type { Context } from '../context.js';
import { changedEmployee, type EmployeeChange } from '../people/employee-changes.rules.js';
import { idsOf, reserveEmployees, storeEmployees, type Employee } from '../people/employees.js';
import { employmentsOf, isEmployed } from '../people/employments.rules.js';
import { changeAliases } from '../people/names.js';
import { readNewHireDefaults } from '../people/new-hires.js';
import { changedPeriods } from '../people/schedule-changes.rules.js';
import { bookedPeriod } from '../plans/booking.rules.js';
import { kindOf } from '../plans/kind.js';
import { lock } from '../plans/locks.js';
import { livePlansIn } from '../plans/plan-queries.js';
import type { PlanCore } from '../plans/plan.js';
import { recountPlans, saveRecounts, type Recount } from '../plans/recount.js';
import { readPolicies } from '../policies/company/policy-queries.js';
import { followEmployeeChanges } from '../policies/employee-follow-up.js';
import { differIn, type EmployeeVersions } from '../policies/employee-follow-up.rules.js';

export interface ChangedEmployee {
  employee: Employee;
  outcome: WriteResult;
  recounts: Recount[];
}

/** Gives the recounts made, and the refusals by employee. A new schedule may overdraw. */
async function recountForSchedules(tx: Transaction, context: Context, versions: EmployeeVersions[], cause: Cause) {
  const periods = new Map<string, Period[]>();
  for (const { before, after } of versions) {
    const changed = changedPeriods(before, after);
    if (changed.length > 0) periods.set(after.employeeId, changed);
  }
  const employees = new Map(versions.map(({ after }) => [after.employeeId, after]));
  const { work, recounts } = await recountPlans(tx, context, { employees, periods, allowOverdraft: true });
  const refused = new Map<string, Problem>();
  for (const { after, refusal } of recounts) if (refusal) refused.set(after.employeeId, refusal);
  const made = recounts.filter(({ after }) => !refused.has(after.employeeId));
  await saveRecounts(work, made, { ...cause, code: 'schedule-change' });
  return { recounts: made, refused };
}

/** Leave goes by its counted days, since a night belongs to the day on which it starts. */
function takenPeriod(context: Context, plan: PlanCore): Period | undefined {
  if (!isLeave(plan)) return bookedPeriod(kindOf(context, plan), plan);
  const first = plan.details.days[0];
  const last = plan.details.days.at(-1);
  return first && last && { startDate: first.date, endDate: last.date };
}

const datesOf = (employee: Employee) =>
  employmentsOf(employee).map(({ hiredOn, lastWorkingDay }) => [hiredOn, lastWorkingDay]);

/** The refusals, by employee, of employment dates that would leave a live plan outside. */
async function refuseStrandedPlans(tx: Transaction, context: Context, versions: EmployeeVersions[]) {
  const redated = versions.filter(({ before, after }) => !isDeepStrictEqual(datesOf(before), datesOf(after)));
  const plans = await livePlansIn(
    tx,
    redated.map(({ after: { employeeId } }) => ({ employeeId, ...ALL_TIME })),
  );
  const refused = new Map<string, Problem>();
  for (const { after } of redated) {
    const stranded = (plans.get(after.employeeId) ?? []).filter((plan) => {
      const period = takenPeriod(context, plan);
      return period && !isEmployed(after, period);
    });
    const planIds = stranded.map(({ id }) => id);
    if (planIds.length === 0) continue;
    refused.set(after.employeeId, new Problem('not-employed', { why: 'stranded-plans', planId: planIds[0], planIds }));
  }
  return refused;
}

/** The refusals, by employee, of memberships in a policy that does not exist. */
async function refuseUnknownPolicies(tx: Transaction, versions: EmployeeVersions[]) {
  const refused = new Map<string, Problem>();
  const changed = versions.filter((each) => differIn(each, 'policies'));
  if (changed.length === 0) return refused;
  const known = await readPolicies(tx);
  for (const { after } of changed) {
    const policy = after.policies.find(({ name }) => !known.has(name))?.name;
    if (policy) refused.set(after.employeeId, new Problem('unknown-policy', { policy }));
  }
  return refused;
}

/** Stores the versions that add or change anyone. Gives each one's result. */
async function store(
  tx: Transaction,
  context: Context,
  results: (EmployeeVersions | Problem)[],
  cause: Cause,
  added = new Set<string>(),
): Promise<(ChangedEmployee | Problem)[]> {
  const versions = results.filter((each): each is EmployeeVersions => !(each instanceof Problem));
  const isNew = ({ after }: EmployeeVersions) => added.has(after.employeeId);
  const changed = new Set(versions.filter((each) => isNew(each) || !isDeepStrictEqual(each.before, each.after)));
  const refused = new Map<string, Problem>();
  const accepted = () => [...changed].filter(({ after }) => !refused.has(after.employeeId));
  const refuse = (refusals: Map<string, Problem>) => refusals.forEach((problem, id) => refused.set(id, problem));

  refuse(await refuseUnknownPolicies(tx, accepted()));
  refuse(await changeAliases(tx, accepted()));
  refuse(await refuseStrandedPlans(tx, context, accepted()));
  await keepEarlierSchedules(tx, context.clock, accepted());
  const recounted = await recountForSchedules(tx, context, accepted(), cause);
  refuse(recounted.refused);
  const toStore = accepted().map((each) => (isNew(each) ? { after: each.after } : each));
  await storeEmployees(tx, context.clock, toStore, cause);
  refuse(await followEmployeeChanges(tx, context, accepted(), cause));

  const recounts = groupBy(recounted.recounts, ({ after }) => after.employeeId);
  const resultOf = (own: EmployeeVersions): ChangedEmployee | Problem =>
    refused.get(own.after.employeeId) ?? {
      employee: own.after,
      outcome: isNew(own) ? 'created' : changed.has(own) ? 'updated' : 'unchanged',
      recounts: recounts.get(own.after.employeeId) ?? [],
    };
  return results.map((each) => (each instanceof Problem ? each : resultOf(each)));
}

/** Those who have a plan or an accrued permit. */
async function withAPast(tx: Transaction, employeeIds: string[]): Promise<Set<string>> {
  if (employeeIds.length === 0) return new Set();
  const accrued = ORIGINS.filter((origin) => isAccrued({ origin }));
  // OFFSET 0 keeps one index lookup an employee, in place of hashing all plans.
  const found = await tx.rows<{ id: string }>`
    SELECT given.id FROM unnest(${employeeIds}::text[]) given (id)
    WHERE EXISTS (SELECT FROM plans WHERE "employeeId" = given.id OFFSET 0)
      OR EXISTS (SELECT FROM permits WHERE "employeeId" = given.id AND origin::text = ANY (${accrued}::text[]) OFFSET 0)`;
  return new Set(found.map(({ id }) => id));
}

/** Each input has its own result. Name an employee once. If any is refused, the caller must roll back. */
export async function changeEmployees(
  tx: Transaction,
  context: Context,
  inputs: EmployeeChange[],
  cause: Cause,
): Promise<(ChangedEmployee | Problem)[]> {
  const employeeIds = idsOf(inputs);
  await lock(tx, { calendar: 'shared' });
  const { added, refused } = await reserveEmployees(tx, employeeIds, context.region);
  const { employees: stored } = await lock(tx, { employees: employeeIds });
  const existing = employeeIds.filter((id) => !added.has(id));
  const withPast = await withAPast(tx, existing);

  const here = { region: context.region, today: context.clock.today(), newHires: await readNewHireDefaults(tx) };
  const versions = inputs.map((input): EmployeeVersions | Problem => {
    const id = input.employeeId;
    const before = stored.get(id);
    if (!before) return refused.get(id) ?? notFound({ why: 'employee', employeeId: id });
    const circumstances = { ...here, isNew: added.has(id), hasPast: withPast.has(id) };
    return attempt(() => ({ before, after: changedEmployee(before, input, circumstances) }));
  });
  return store(tx, context, versions, cause, added);
}

/** The same for employees who exist, such as in a rehire. */
export async function reviseEmployees(
  tx: Transaction,
  context: Context,
  employeeIds: string[],
  revise: (stored: Employee) => Employee,
  cause: Cause,
): Promise<(ChangedEmployee | Problem)[]> {
  const { employees: stored } = await lock(tx, { calendar: 'shared', employees: employeeIds });
  const versions = employeeIds.map((id): EmployeeVersions | Problem => {
    const before = stored.get(id);
    return before ? attempt(() => ({ before, after: revise(before) })) : notFound({ why: 'employee', employeeId: id });
  });
  return store(tx, context, versions, cause);
}

const figures = z
  .object({ leaveDays: z.number(), leaveHours: z.number(), hours: z.number() })
  .partial()
  .describe('Those that a plan of its kind shows');

export const effectsSchema = z.object({
  recounted: z.array(
    z.object({
      planId: z.uuid(),
      planKind: z.string(),
      leaveType: z.string().nullable(),
      startDate: z.iso.date(),
      endDate: z.iso.date(),
      before: figures,
      after: figures,
    }),
  ),
  balances: z.array(balanceChangeSchema).describe('Each that changes'),
});

const figuresOf = (context: Context, plan: PlanCore) => figures.parse(kindOf(context, plan).show(plan));

export async function withEffects(
  tx: Transaction,
  context: Context,
  employeeId: string,
  change: () => Promise<ChangedEmployee>,
) {
  await lock(tx, { calendar: 'shared', employees: [employeeId] });
  const balances = new BalanceWatch(tx, context);
  await balances.watch([employeeId]);
  const changed = await change();
  const recounted = changed.recounts.map(({ before, after }) => ({
    planId: after.id,
    planKind: after.kind,
    leaveType: isLeave(after) ? after.details.leaveType : null,
    startDate: after.startDate,
    endDate: after.endDate,
    before: figuresOf(context, before),
    after: figuresOf(context, after),
  }));
  const effects: z.input<typeof effectsSchema> = { recounted, balances: await balances.changes() };
  return [changed, effects] as const;
}
