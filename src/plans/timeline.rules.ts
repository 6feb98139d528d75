import { periodsMeet, yearOf, type Period } from '../base/dates.js';
import { addTo } from '../base/lists.js';
import { isLive, type PlanCore } from './plan.js';

const monthOf = (date: string) => yearOf(date) * 12 + Number(date.slice(5, 7));

/** One employee's plans by month, so that judging one more does not take longer the more they have. */
export class Timeline {
  private readonly byId = new Map<string, PlanCore>();
  private readonly idsByMonth = new Map<number, string[]>();
  private months = { first: Infinity, last: -Infinity };

  /** It takes the place of an earlier state of the same plan. */
  put(plan: PlanCore): void {
    if (!this.byId.has(plan.id)) {
      const first = monthOf(plan.startDate);
      const last = monthOf(plan.endDate);
      for (let month = first; month <= last; month++) addTo(this.idsByMonth, month, plan.id);
      this.months = { first: Math.min(first, this.months.first), last: Math.max(last, this.months.last) };
    }
    this.byId.set(plan.id, plan);
  }

  liveIn(period: Period): PlanCore[] {
    const found = new Set<PlanCore>();
    const last = Math.min(monthOf(period.endDate), this.months.last);
    for (let month = Math.max(monthOf(period.startDate), this.months.first); month <= last; month++) {
      for (const id of this.idsByMonth.get(month) ?? []) {
        const plan = this.byId.get(id);
        if (plan && isLive(plan) && periodsMeet(plan, period)) found.add(plan);
      }
    }
    return [...found];
  }
}
