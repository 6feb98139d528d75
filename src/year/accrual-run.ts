// Deriving for the whole company.
import type { Cause } from '../base/causes.js';
import type { Database } from '../base/database/database.js';
import type { IsoDate } from '../base/dates.js';
import { sumOf } from '../base/lists.js';
import type { Context } from '../context.js';
import { inSteps } from '../jobs/long-work.js';
import { lock } from '../plans/locks.js';
import { deriveAccruals } from '../policies/accrual.js';

/** After a crash, a repeat completes it. */
export async function runAccruals(database: Database, context: Context, through: IsoDate | undefined, cause: Cause) {
  const accruing = await database.sql.prisma.employee.findMany({
    where: { accrual: { not: null } },
    select: { employeeId: true },
    orderBy: { employeeId: 'asc' },
  });
  const steps = await inSteps(database, {
    work: 'accrual',
    items: accruing.map(({ employeeId }) => employeeId),
    async step(tx, employeeIds) {
      const { employees } = await lock(tx, { employees: employeeIds });
      return [await deriveAccruals(tx, context, [...employees.values()], { ...cause, code: 'accrual-run' }, through)];
    },
  });
  return {
    created: sumOf(steps, ({ created }) => created),
    updated: sumOf(steps, ({ updated }) => updated),
    refused: steps.flatMap(({ refused }) => [...refused]),
  };
}
