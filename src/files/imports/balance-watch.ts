import type { Transaction } from '../../base/database/database.js';
import { chunksOf, compareText, distinct, sumOf } from '../../base/lists.js';
import { toDays } from '../../base/units.js';
import { totalOf } from '../../calendar/counting.rules.js';
import { grantedOf } from '../../kinds/leave/permits/balance.rules.js';
import { liveLeaveOf, permitsOf } from '../../kinds/leave/permits/permit-queries.js';

const EMPLOYEES_AT_ONCE = 500;

/** Days available, by leave type. */
type Available = Map<string, number>;

async function availableOf(tx: Transaction, employeeIds: string[]): Promise<Map<string, Available>> {
  const held = await permitsOf(tx, employeeIds);
  const plans = await liveLeaveOf(tx, [...held.keys()]);
  const left = (employeeId: string, type: string) =>
    sumOf(held.get(employeeId) ?? [], (permit) => (permit.leaveType === type ? grantedOf(permit) : 0)) -
    sumOf(plans.get(employeeId) ?? [], ({ details }) => (details.leaveType === type ? totalOf(details.days) : 0));
  return new Map(
    Array.from(held, ([id, permits]) => [
      id,
      new Map(permits.map(({ leaveType }) => [leaveType, toDays(left(id, leaveType))])),
    ]),
  );
}

/** Tells which balances an import changes. */
export class BalanceWatch {
  private readonly before = new Map<string, Available | undefined>();

  constructor(private readonly tx: Transaction) {}

  /** Call it before anything of these employees is changed. */
  async watch(employeeIds: string[]): Promise<void> {
    const unseen = distinct(employeeIds).filter((id) => !this.before.has(id));
    for (const chunk of chunksOf(unseen, EMPLOYEES_AT_ONCE)) {
      const available = await availableOf(this.tx, chunk);
      for (const id of chunk) this.before.set(id, available.get(id));
    }
  }

  async changes() {
    const changes = [];
    for (const chunk of chunksOf([...this.before.keys()].sort(compareText), EMPLOYEES_AT_ONCE)) {
      const available = await availableOf(this.tx, chunk);
      for (const employeeId of chunk) {
        const [was, is] = [this.before.get(employeeId), available.get(employeeId)];
        for (const leaveType of distinct([...(was?.keys() ?? []), ...(is?.keys() ?? [])]).sort(compareText)) {
          const [before, after] = [was?.get(leaveType) ?? 0, is?.get(leaveType) ?? 0];
          if (before !== after) changes.push({ employeeId, leaveType, before, after });
        }
      }
    }
    return changes;
  }
}
