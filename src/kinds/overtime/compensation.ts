// Overtime that is paid in leave. A job makes its permit equal to its present state, so a repeat grants nothing more.
import { setEarnedPermits } from '../../balances/granting.js';
import type { Transaction } from '../../base/database/database.js';
import { addDays, addMonths } from '../../base/dates.js';
import type { Context, Parts } from '../../context.js';
import { enqueue } from '../../jobs/jobs.js';
import { finishJob } from '../../jobs/leases.js';
import type { JobKind } from '../../jobs/worker.js';
import { lockEmployees } from '../../people/employees.js';
import { listPlans, plansWithIds } from '../../plans/plan-queries.js';
import { earningsOf } from './earning.rules.js';
import { isOvertime, OVERTIME, type Overtime } from './overtime.rules.js';

const JOB = 'overtime-leave';
const COMPENSATORY = 'Compensatory';

/** On a rest day, overtime that is paid in money also moves the eighth hour of the others. */
const bearsOnLeave = ({ details }: Overtime) => details.compensation === 'leave' || details.rates === 'kr-rest-day';

export const askForCompensation = (batch: Transaction, plans: Overtime[], at: string) =>
  enqueue(
    batch,
    plans.filter(bearsOnLeave).map(({ id }) => ({ kind: JOB, key: id, planId: id })),
    at,
  );

async function compensateDateOf(tx: Transaction, context: Context, planId: string): Promise<void> {
  const [changed] = await plansWithIds(tx, [planId], 'all');
  if (!changed) return;
  const { employeeId, startDate: date } = changed;
  await lockEmployees(tx, [employeeId]);
  const plans = await listPlans(
    tx,
    OVERTIME,
    { scope: 'all', employeeId, from: date, to: date },
    Number.MAX_SAFE_INTEGER,
  );
  const validity = { validFrom: date, validTo: addDays(addMonths(date, 12), -1) };
  for (const { plan, minutes } of earningsOf(plans.filter(isOvertime))) {
    const permit = { employeeId, name: `overtime-${plan.id}`, leaveType: COMPENSATORY, ...validity, minutes };
    await setEarnedPermits(tx, context, [permit], { code: 'overtime', ref: plan.id });
  }
}

export const compensationJob = ({ database, context }: Parts): JobKind => ({
  name: JOB,
  run: (job) =>
    database.transaction(async (tx) => {
      await compensateDateOf(tx, context, job.key);
      await finishJob(tx, job);
    }),
});
