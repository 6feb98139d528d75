// What a change to an employee does to their permits.
import { isDeepStrictEqual } from 'node:util';
import { recordOverdrafts } from '../balances/overdrafts.js';
import { changeAllPermits, type PermitChange } from '../balances/permit-changes.js';
import { permitsOf } from '../balances/permit-queries.js';
import type { Permit } from '../balances/permit.rules.js';
import { adjustmentsLeftBehind, endOf, isRehire } from '../balances/rehiring.rules.js';
import { pricingOf, repricedAdjustments } from '../balances/repricing.rules.js';
import type { Cause } from '../base/causes.js';
import type { Transaction } from '../base/database/database.js';
import { chunksOf, indexBy } from '../base/lists.js';
import type { Problem } from '../base/problem.js';
import type { Context } from '../context.js';
import type { Employee } from '../people/employees.js';
import { derive } from './accrual.js';
import { readDerivations } from './derivations.js';

export interface EmployeeVersions {
  before: Employee;
  after: Employee;
}

const differIn = ({ before, after }: EmployeeVersions, ...fields: (keyof Employee)[]) =>
  fields.some((field) => !isDeepStrictEqual(before[field], after[field]));

/** A new schedule on its first day prices a permit anew, and new seniority lets go of a kept size. */
function permitChangeFor(versions: EmployeeVersions, permit: Permit, permits: Permit[]): PermitChange | [] {
  const { after } = versions;
  const { employeeId, name, leaveType, validFrom, validTo, worth, dayLength } = permit;
  const repriced = pricingOf(versions, permit);
  const endedOn = endOf(versions, permit, permits);
  const hasNewSeniority = !isRehire(versions) && after.accrual !== null && differIn(versions, 'hiredOn', 'accrual');
  const isReleased = permit.kept && !permit.endedOn && hasNewSeniority && permit.adjustments.correction === undefined;
  if (!repriced && endedOn === permit.endedOn && !isReleased) return [];
  const pricing = repriced ?? { worth, dayLength };
  const terms = { leaveType, validFrom, validTo, endedOn, ...pricing, kept: permit.kept && !isReleased };
  return { employeeId, name, terms };
}

async function followChunk(tx: Transaction, context: Context, changed: EmployeeVersions[], cause: Cause) {
  const idsOf = (list: EmployeeVersions[]) => list.map(({ after }) => after.employeeId);
  const permits = await permitsOf(tx, idsOf(changed));
  const changes = changed.flatMap((each) => {
    const own = permits.get(each.after.employeeId) ?? [];
    return own.flatMap((permit) => [permitChangeFor(each, permit, own), repricedAdjustments(each, permit, own)].flat());
  });
  const apply = (some: PermitChange[]) =>
    changeAllPermits(tx, context, some, { ...cause, code: 'schedule-change' }, { allowOverdraft: true });
  await apply(changes);
  const rehired = changed.filter(isRehire);
  if (rehired.length > 0) {
    const repriced = await permitsOf(tx, idsOf(rehired));
    await apply(
      rehired.flatMap((each) =>
        (repriced.get(each.after.employeeId) ?? []).flatMap((permit) => adjustmentsLeftBehind(each, permit)),
      ),
    );
  }

  const holdsGrants = ({ employeeId }: Employee) => permits.get(employeeId)?.some(({ basis }) => basis);
  const accruing = changed.filter(({ before, after }) => before.accrual ?? after.accrual ?? holdsGrants(after));
  const versionsOf = indexBy(accruing, ({ after }) => after.employeeId);
  const employees = accruing.map(({ after }) => after);
  const derivations = accruing.length > 0 ? await readDerivations(tx, employees, context.clock.today()) : [];
  for (const { employee, state, today } of derivations)
    if (!employee.accrual && versionsOf.get(employee.employeeId)?.before.accrual) state.stoppedOn = today;

  // A schedule, a last working day and a rehire are facts. Other changes to the accrual are choices, and can be refused.
  const isChoice = (versions: EmployeeVersions | undefined) =>
    versions !== undefined && !isRehire(versions) && differIn(versions, 'hiredOn', 'accrual', 'accrualFrom');
  const deriveWhere = (allowOverdraft: boolean) => {
    const some = derivations.filter(({ employee }) => isChoice(versionsOf.get(employee.employeeId)) !== allowOverdraft);
    return derive(tx, context, some, { ...cause, code: 'accrual-after-change' }, allowOverdraft);
  };
  const refused = [...(await deriveWhere(true)).refused, ...(await deriveWhere(false)).refused];
  await recordOverdrafts(tx, idsOf(changed.filter((each) => differIn(each, 'schedules', 'earlierEmployments'))));
  return refused;
}

/**
 * Call it once the employees are stored and their plans recounted. The caller has locked them, and must roll back if
 * any is refused.
 */
export async function followEmployeeChanges(
  tx: Transaction,
  context: Context,
  versions: EmployeeVersions[],
  cause: Cause,
): Promise<Map<string, Problem>> {
  const changed = versions.filter((each) =>
    differIn(each, 'schedules', 'hiredOn', 'lastWorkingDay', 'accrual', 'accrualFrom', 'earlierEmployments'),
  );
  const refused = new Map<string, Problem>();
  for (const chunk of chunksOf(changed, 500))
    for (const [employeeId, problem] of await followChunk(tx, context, chunk, cause)) refused.set(employeeId, problem);
  return refused;
}
