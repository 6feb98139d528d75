// What a change does to balances: read them before it and after it, and balance-changes.rules.ts compares the two.
import type { Sql } from '../base/database/sql.js';
import { chunksOf, compareText, distinct } from '../base/lists.js';
import type { LeaveTime } from '../base/units.js';
import type { Context } from '../context.js';
import { groupByEmployee } from '../people/employees.js';
import { balanceChangeOf, type BalanceChange, type BalanceState } from './balance-changes.rules.js';
import { advanceDaysOf, balanceOf, typesGrantedIn } from './balance.rules.js';
import { readChargeableLeave } from './balances.js';

type State = BalanceState & { employeeId: string; leaveType: string };

const EMPLOYEES_A_READ = 500;
const NO_CHARGES = new Map<string, LeaveTime>();

/** Tells which balances a change moves. An import watches the whole company, so it keeps as little as it can. */
export class BalanceWatch {
  /** By employee. Undefined for someone who had no permit. */
  private readonly before = new Map<string, State[] | undefined>();

  constructor(
    private readonly sql: Sql,
    private readonly context: Context,
  ) {}

  /** Call it before anything of these employees is changed. */
  async watch(employeeIds: string[]): Promise<void> {
    const unseen = distinct(employeeIds).filter((id) => !this.before.has(id));
    for (const ids of chunksOf(unseen, EMPLOYEES_A_READ)) {
      const states = await this.read(ids);
      for (const id of ids) this.before.set(id, states.get(id));
    }
  }

  /** For employees who have just been added, and had nothing before. */
  watchAdded(employeeIds: string[]): void {
    for (const id of employeeIds) if (!this.before.has(id)) this.before.set(id, undefined);
  }

  /** In the order of employee and leave type. */
  async changes(): Promise<BalanceChange[]> {
    const changes: BalanceChange[] = [];
    for (const ids of chunksOf([...this.before.keys()].sort(compareText), EMPLOYEES_A_READ)) {
      const after = await this.read(ids);
      changes.push(...ids.flatMap((id) => changesOf(id, this.before.get(id), after.get(id))));
    }
    return changes;
  }

  private async read(employeeIds: string[]): Promise<Map<string, State[]>> {
    const today = this.context.clock.today();
    const { types, perEmployee } = await readChargeableLeave(this.sql, employeeIds);
    const states = perEmployee.flatMap((leave) =>
      typesGrantedIn(leave).map((leaveType) => {
        const { employee } = leave;
        const { accounts, loans } = balanceOf(leave, leaveType);
        const balance = { accounts: accounts.map((account) => ({ ...account, charges: NO_CHARGES })), loans };
        const advanceDays = advanceDaysOf(types, leaveType);
        return { employeeId: employee.employeeId, leaveType, employee, balance, advanceDays, today };
      }),
    );
    return groupByEmployee(states);
  }
}

function changesOf(employeeId: string, before: State[] = [], after: State[] = []): BalanceChange[] {
  const leaveTypes = distinct([...before, ...after].map(({ leaveType }) => leaveType)).sort();
  return leaveTypes.flatMap((leaveType) => {
    const isOfType = (state: State) => state.leaveType === leaveType;
    const change = balanceChangeOf(before.find(isOfType), after.find(isOfType));
    return change ? { employeeId, leaveType, ...change } : [];
  });
}
