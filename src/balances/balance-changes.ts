// What a change does to balances: read them before it and after it, and balance-changes.rules.ts compares the two.
import type { Sql } from '../base/database/sql.js';
import { chunksOf, distinct } from '../base/lists.js';
import type { LeaveTime } from '../base/units.js';
import type { Context } from '../context.js';
import { balanceChangeOf, type BalanceState } from './balance-changes.rules.js';
import { advanceDaysOf, balanceOf, typesGrantedIn } from './balance.rules.js';
import { readChargeableLeave } from './balances.js';

/** By employee and leave type. */
export type BalanceStates = Map<string, Map<string, BalanceState>>;

const EMPLOYEES_A_READ = 500;
const NO_CHARGES = new Map<string, LeaveTime>();

export async function readBalanceStates(sql: Sql, { clock }: Context, employeeIds: string[]): Promise<BalanceStates> {
  const states: BalanceStates = new Map();
  const today = clock.today();
  for (const ids of chunksOf(distinct(employeeIds), EMPLOYEES_A_READ)) {
    const { types, perEmployee } = await readChargeableLeave(sql, ids);
    for (const leave of perEmployee) {
      const ofTypes = new Map<string, BalanceState>();
      for (const leaveType of typesGrantedIn(leave)) {
        const { accounts, loans } = balanceOf(leave, leaveType);
        // An import keeps the whole company's, and needs no list of their plans.
        const balance = { accounts: accounts.map((account) => ({ ...account, charges: NO_CHARGES })), loans };
        const advanceDays = advanceDaysOf(types, leaveType);
        ofTypes.set(leaveType, { employee: leave.employee, balance, advanceDays, today });
      }
      states.set(leave.employee.employeeId, ofTypes);
    }
  }
  return states;
}

/** Each balance that differs between two results of `readBalanceStates`. */
export function balanceChanges(earlier: BalanceStates, later: BalanceStates) {
  return distinct([...earlier.keys(), ...later.keys()]).flatMap((employeeId) => {
    const was = earlier.get(employeeId);
    const is = later.get(employeeId);
    return distinct([...(was?.keys() ?? []), ...(is?.keys() ?? [])])
      .sort()
      .flatMap((leaveType) => {
        const change = balanceChangeOf(was?.get(leaveType), is?.get(leaveType));
        return change ? { employeeId, leaveType, ...change } : [];
      });
  });
}
