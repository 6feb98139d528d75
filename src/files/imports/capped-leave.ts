// Leave makes room under a policy's cap, and so earns the days that pay for later leave. A file's rows of such leave
// cannot be checked one by one. They are stored first, and checked together once the grants have followed them.
import { readOverdrafts, recordOverdrafts } from '../../balances/overdrafts.js';
import type { Permit } from '../../balances/permit.rules.js';
import { chunksOf, distinct, groupBy } from '../../base/lists.js';
import { idsOf } from '../../people/employees.js';
import { lock } from '../../plans/locks.js';
import { isLive } from '../../plans/plan.js';
import { deriveGrants } from '../../policies/derive.js';
import { CHUNK_ROWS, type Line, type Run } from './importer.js';
import { statusOf, type PlanRow } from './plan-rows.rules.js';

interface Balance {
  employeeId: string;
  leaveType: string;
}

const keyOf = ({ employeeId, leaveType }: Balance) => `${employeeId}\n${leaveType}`;

const isCut = ({ basis }: Permit) => basis !== null && 'cap' in basis;

export class CappedLeave {
  /** By balance that has a cut grant, the days by which it was overdrawn before the import. */
  private readonly overdrawn = new Map<string, number>();
  private readonly unchecked: Line<PlanRow>[] = [];

  constructor(private readonly run: Run) {}

  /** Call it before the leave of these permits' employees is stored. */
  async watch(permits: Permit[]): Promise<void> {
    const cut = permits.filter((permit) => isCut(permit) && !this.overdrawn.has(keyOf(permit)));
    if (cut.length === 0) return;
    const overdrafts = await readOverdrafts(this.run.tx, distinct(idsOf(cut)));
    const days = new Map(overdrafts.map((overdraft) => [keyOf(overdraft), overdraft.days]));
    for (const key of cut.map(keyOf)) this.overdrawn.set(key, days.get(key) ?? 0);
  }

  /** Gives whether the row's balance is left for `check`. */
  defers(line: Line<PlanRow>): boolean {
    const isDeferred = this.overdrawn.has(keyOf(line.value)) && isLive({ status: statusOf(line.value) });
    if (isDeferred) this.unchecked.push(line);
    return isDeferred;
  }

  /** Refuses the row from which a balance falls short, unless an export says that it was overdrawn. */
  async check(): Promise<void> {
    const { tx, context, cause, report } = this.run;
    const linesOf = groupBy(this.unchecked, ({ value }) => keyOf(value));
    for (const ids of chunksOf(distinct(this.unchecked.map(({ value }) => value.employeeId)), CHUNK_ROWS)) {
      const { employees } = await lock(tx, { employees: ids });
      await deriveGrants(tx, context, [...employees.values()], cause);
      for (const overdraft of await readOverdrafts(tx, ids)) {
        const { days, since } = overdraft;
        const lines = (linesOf.get(keyOf(overdraft)) ?? []).filter(({ value }) => !(value.planId && value.overdrawn));
        const short = lines.find(({ value }) => value.endDate >= since) ?? lines.at(-1);
        if (short && days > (this.overdrawn.get(keyOf(overdraft)) ?? 0))
          report.refuse(short.row, 'startDate', { code: 'beyond-capped-balance', days, since });
      }
      await recordOverdrafts(tx, ids);
    }
  }
}
