// Changing an employee, with what follows for their aliases, their plans and their statutory leave.
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { availableOf, balanceChanges } from '../balances/balances.js';
import type { WriteResult } from '../balances/permit-changes.js';
import { isStatutory, ORIGINS } from '../balances/permit.rules.js';
import type { Cause } from '../base/causes.js';
import type { Transaction } from '../base/database/database.js';
import { groupBy } from '../base/lists.js';
import { attempt, notFound, Problem } from '../base/problem.js';
import { shareCalendar } from '../calendar/holidays.js';
import { kindOf, type Context } from '../context.js';
import { isLeave } from '../kinds/leave/leave-plan.rules.js';
import { changedEmployee, type EmployeeChange } from '../people/employee-changes.rules.js';
import { addEmployees, lockEmployees, updateEmployees, type Employee } from '../people/employees.js';
import { changeAliases } from '../people/names.js';
import { lock } from '../plans/locks.js';
import type { PlanCore } from '../plans/plan.js';
import { recountForSchedules, refuseStrandedPlans, type EmployeeVersions, type Recount } from '../plans/recount.js';
import { followEmployeeChanges } from '../policies/employee-follow-up.js';

export interface ChangedEmployee {
  employee: Employee;
  outcome: WriteResult;
  recounts: Recount[];
}

/** Stores the revisions that change anything. Gives the way to each one's result. */
async function store(tx: Transaction, context: Context, revisions: EmployeeVersions[], cause: Cause) {
  const changed = new Set(revisions.filter(({ before, after }) => !isDeepStrictEqual(before, after)));
  const refused = new Map<string, Problem>();
  const standing = () => [...changed].filter(({ after }) => !refused.has(after.employeeId));
  const refuse = (refusals: Map<string, Problem>) => refusals.forEach((problem, id) => refused.set(id, problem));

  refuse(await changeAliases(tx, standing()));
  refuse(await refuseStrandedPlans(tx, context, standing()));
  const recounted = await recountForSchedules(tx, context, standing(), cause);
  refuse(recounted.refused);
  await updateEmployees(
    tx,
    standing().map(({ after }) => after),
  );
  refuse(await followEmployeeChanges(tx, context, standing(), cause));

  const recounts = groupBy(recounted.recounts, ({ plan }) => plan.employeeId);
  return (revision: EmployeeVersions, isNew = false): ChangedEmployee | Problem =>
    refused.get(revision.after.employeeId) ?? {
      employee: revision.after,
      outcome: isNew ? 'created' : changed.has(revision) ? 'updated' : 'unchanged',
      recounts: recounts.get(revision.after.employeeId) ?? [],
    };
}

/** Those who have a plan or an accrued permit. */
async function withAPast(tx: Transaction, employeeIds: string[]): Promise<Set<string>> {
  if (employeeIds.length === 0) return new Set();
  const accrued = ORIGINS.filter((origin) => isStatutory({ origin }));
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
  const employeeIds = inputs.map(({ employeeId }) => employeeId);
  await shareCalendar(tx);
  const { added, refused } = await addEmployees(tx, employeeIds, context.region);
  const stored = await lockEmployees(tx, employeeIds);
  const withPast = await withAPast(
    tx,
    employeeIds.filter((id) => !added.has(id)),
  );

  const here = { region: context.region, today: context.clock.today() };
  const revisions = inputs.map((input): EmployeeVersions | Problem => {
    const id = input.employeeId;
    const before = stored.get(input.employeeId);
    if (!before) return refused.get(id) ?? notFound(`employee ${id}`);
    const circumstances = { ...here, isNew: added.has(id), hasPast: withPast.has(id) };
    return attempt(() => ({ before, after: changedEmployee(before, input, circumstances) }));
  });
  const valid = revisions.filter((each): each is EmployeeVersions => !(each instanceof Problem));
  const resultOf = await store(tx, context, valid, cause);
  return revisions.map((each) => (each instanceof Problem ? each : resultOf(each, added.has(each.after.employeeId))));
}

/** The same for one employee who exists, such as in a rehire. A refusal is thrown. */
export async function reviseEmployee(
  tx: Transaction,
  context: Context,
  employeeId: string,
  revise: (stored: Employee) => Employee,
  cause: Cause,
): Promise<ChangedEmployee> {
  const before = (await lock(tx, { calendar: true, employees: [employeeId] })).employees.get(employeeId);
  if (!before) throw notFound(`employee ${employeeId}`);
  const revision = { before, after: revise(before) };
  const result = (await store(tx, context, [revision], cause))(revision);
  if (result instanceof Problem) throw result;
  return result;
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
  balances: z
    .array(z.object({ employeeId: z.string(), leaveType: z.string(), before: z.number(), after: z.number() }))
    .describe('Each that changes, in days available on all permits'),
});

const figuresOf = (context: Context, plan: PlanCore) => figures.parse(kindOf(context, plan).show(plan));

export async function withEffects(
  tx: Transaction,
  context: Context,
  employeeId: string,
  change: () => Promise<ChangedEmployee>,
) {
  await lock(tx, { calendar: true, employees: [employeeId] });
  const earlier = await availableOf(tx, context, [employeeId]);
  const changed = await change();
  const balances = balanceChanges(earlier, await availableOf(tx, context, [employeeId]));
  const recounted = changed.recounts.map(({ before, after }) => ({
    planId: after.id,
    planKind: after.kind,
    leaveType: isLeave(after) ? after.details.leaveType : null,
    startDate: after.startDate,
    endDate: after.endDate,
    before: figuresOf(context, before),
    after: figuresOf(context, after),
  }));
  const effects: z.input<typeof effectsSchema> = { recounted, balances };
  return [changed, effects] as const;
}
