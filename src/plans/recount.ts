// Counting live plans again, after a schedule or a holiday has changed.
import type { Transaction } from '../base/database/database.js';
import type { Sql } from '../base/database/sql.js';
import { periodsMeet, spanning, type Period } from '../base/dates.js';
import { attempt, Problem } from '../base/problem.js';
import type { Cause } from '../base/sentences/history.js';
import type { HolidayOverride } from '../calendar/holidays.js';
import type { Employee } from '../people/employees.js';
import { kindOf, type ChangedHolidays, type NewCount } from './kind.js';
import { livePlansIn } from './plan-queries.js';
import { isLive, type Plan, type PlanCore } from './plan.js';
import { beginWork, type PlanContext, type UnitOfWork } from './unit-of-work.js';
import { proposalOfStored, readLivePlans, readRules, requireTimeFree, withNeighbours } from './validate.js';

interface RecountRequest {
  /** They are locked, as is the calendar, and have their new schedules. */
  employees: Map<string, Employee>;
  /** By employee, the dates that count differently now. */
  periods: Map<string, Period[]>;
  /** Given if it is holidays that have changed, and no schedule. */
  holidays?: ChangedHolidays;
  /** For trying a change of holidays before it is stored. */
  unsavedHolidays?: HolidayOverride[];
  /** No recount is refused for a balance or a limit. The caller records any overdraft. */
  allowOverdraft: boolean;
}

export interface Recount extends NewCount {
  before: PlanCore;
  after: PlanCore;
  refusal?: Problem;
}

/** Gives the plans whose count changes, and writes nothing. */
export async function recountPlans(tx: Transaction, context: PlanContext, request: RecountRequest) {
  const { employees, periods, holidays, unsavedHolidays, allowOverdraft } = request;
  const employeeOf = ({ employeeId }: PlanCore) => employees.get(employeeId) as Employee;
  const proposalFor = (plan: PlanCore) => proposalOfStored(context, plan, employeeOf(plan));

  const planIds = await planIdsNear(tx, periods);
  const work = await beginWork(tx, context, { plans: planIds });
  const plans = planIds.flatMap((id) => work.planWithId(id) ?? []).filter(isLive);
  const rulesOf = await readRules(tx, plans.map(proposalFor), unsavedHolidays);

  const recounts = plans.flatMap((plan): Recount | [] => {
    const change = { periods: periods.get(plan.employeeId) ?? [], holidays };
    const count = attempt(() => rulesOf(kindOf(context, plan)).recount?.(plan, employeeOf(plan), change));
    if (count instanceof Problem)
      return { details: plan.details, dates: [], before: plan, after: plan, refusal: count };
    return count ? { ...count, before: { ...plan }, after: { ...plan, details: count.details } } : [];
  });

  // Each is checked as if all were made, so a day that returns pays for one that is charged.
  const proposed = recounts.map(({ after }) => proposalFor(after));
  await readLivePlans(work, rulesOf, proposed);
  for (const { after } of recounts) work.livePlans.put(after);
  for (const recount of recounts) {
    const { before, after, takesMore } = recount;
    const checked = attempt(() => {
      requireTimeFree(work, after);
      if (takesMore && !allowOverdraft)
        rulesOf(kindOf(context, after)).check?.(after, work.livePlans.beside(after), employeeOf(after), before);
    });
    if (checked instanceof Problem) recount.refusal ??= checked.ofRecount(after.id, after.employeeId);
  }
  return { work, recounts };
}

/** Overtime can run into the next day's shift, or start in last night's, so the neighbours are among them. */
async function planIdsNear(sql: Sql, periods: Map<string, Period[]>): Promise<string[]> {
  const spans = Array.from(periods, ([employeeId, own]) => ({ employeeId, ...withNeighbours(own.reduce(spanning)) }));
  return [...(await livePlansIn(sql, spans)).values()]
    .flat()
    .filter((plan) => periods.get(plan.employeeId)?.some((period) => periodsMeet(period, withNeighbours(plan))))
    .map(({ id }) => id)
    .sort();
}

/** Commits the `work` that `recountPlans` gave, with those of its recounts that are to be made. */
export async function saveRecounts(work: UnitOfWork, recounts: Recount[], cause: Cause): Promise<void> {
  for (const { before, details, dates } of recounts)
    work.apply(work.planWithId(before.id) as Plan, { do: 'recount', details, dates }, { cause });
  await work.commit();
}
