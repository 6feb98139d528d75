// The plans that a new or recounted one is checked against.
import { monthNumber, periodsMeet } from '../base/dates.js';
import { addTo } from '../base/lists.js';
import type { OtherPlans } from './kind.js';
import { isLive, isWaiting, type PlanCore } from './plan.js';

/** The ids of one employee's plans by month, so that checking one more does not take longer the more they have. */
interface Months {
  ids: Map<number, string[]>;
  first: number;
  last: number;
}

export class LivePlans {
  private readonly byId = new Map<string, PlanCore>();
  private readonly monthsByEmployee = new Map<string, Months>();
  private readonly requestIdsByEmployee = new Map<string, string[]>();
  private readonly membersByTeam = new Map<string | null, Set<string>>();

  /** It takes the place of an earlier state of the same plan. One that has ended, or ends later, stops counting. */
  put(plan: PlanCore): void {
    if (!this.byId.has(plan.id)) this.index(plan);
    this.byId.set(plan.id, plan);
  }

  /** Gives what `check` gives when the plan does not count. */
  without<T>(plan: PlanCore, check: () => T): T {
    this.put({ ...plan, status: 'Cancelled' });
    try {
      return check();
    } finally {
      this.put(plan);
    }
  }

  private index({ id, employeeId, startDate, endDate, targetId }: PlanCore): void {
    const months: Months = this.monthsByEmployee.get(employeeId) ?? {
      ids: new Map(),
      first: Infinity,
      last: -Infinity,
    };
    this.monthsByEmployee.set(employeeId, months);
    for (let month = monthNumber(startDate); month <= monthNumber(endDate); month++) addTo(months.ids, month, id);
    months.first = Math.min(months.first, monthNumber(startDate));
    months.last = Math.max(months.last, monthNumber(endDate));
    if (targetId) addTo(this.requestIdsByEmployee, employeeId, id);
  }

  beside({ id, employeeId }: Pick<PlanCore, 'id' | 'employeeId'>): OtherPlans {
    return (period) => {
      const months = this.monthsByEmployee.get(employeeId);
      if (!months) return [];
      const found = new Set<PlanCore>();
      const last = Math.min(monthNumber(period.endDate), months.last);
      for (let month = Math.max(monthNumber(period.startDate), months.first); month <= last; month++) {
        for (const otherId of months.ids.get(month) ?? []) {
          const other = this.byId.get(otherId);
          if (other && otherId !== id && isLive(other) && periodsMeet(other, period)) found.add(other);
        }
      }
      return [...found];
    };
  }

  putMember({ employeeId, team }: { employeeId: string; team: string | null }): void {
    this.membersByTeam.set(team, (this.membersByTeam.get(team) ?? new Set<string>()).add(employeeId));
  }

  /** Like `beside`, for all who were put in the team. */
  besideInTeam({ id }: PlanCore, team: string | null): OtherPlans {
    return (period) =>
      [...(this.membersByTeam.get(team) ?? [])].flatMap((employeeId) => this.beside({ id, employeeId })(period));
  }

  /** The employee's waiting changes and cancel requests, less those whose targets have ended. */
  waitingRequestsOf(employeeId: string): PlanCore[] {
    return (this.requestIdsByEmployee.get(employeeId) ?? [])
      .flatMap((id) => this.byId.get(id) ?? [])
      .filter((request) => isWaiting(request) && this.byId.get(request.targetId ?? '')?.status === 'Approved');
  }
}
