import { availableOf, balanceChanges, type Available } from '../../balances/balances.js';
import type { Transaction } from '../../base/database/database.js';
import { compareText, distinct } from '../../base/lists.js';
import type { Context } from '../../context.js';

/** Tells which balances an import changes. */
export class BalanceWatch {
  private readonly watched = new Set<string>();
  private readonly before: Available = new Map();

  constructor(
    private readonly tx: Transaction,
    private readonly context: Context,
  ) {}

  /** Call it before anything of these employees is changed. */
  async watch(employeeIds: string[]): Promise<void> {
    const unseen = distinct(employeeIds).filter((id) => !this.watched.has(id));
    for (const id of unseen) this.watched.add(id);
    for (const [id, available] of await availableOf(this.tx, this.context, unseen))
      if (available.size > 0) this.before.set(id, available);
  }

  async changes() {
    const changes = balanceChanges(this.before, await availableOf(this.tx, this.context, [...this.watched]));
    return changes.sort((a, b) => compareText(a.employeeId, b.employeeId));
  }
}
