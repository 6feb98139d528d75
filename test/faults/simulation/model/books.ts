// What should become of plans and days, with no faults and no database. The model shares no code with src/.
export const DAYS_GRANTED = 8;
/** What the accrual adds for an employee who attended the year before. */
const DAYS_ACCRUED = 15;
export const accrues = (employeeId: string) => employeeId < 'E2';

export interface Request {
  /** An absence is unpaid leave for all of the year before. */
  kind: 'leave' | 'absence' | 'overtime' | 'cancel';
  employeeId: string;
  /** Its working days, holidays included. Those of a cancel request are the ones to give back, if not all. */
  dates: string[];
  target?: Plan;
  approvalId?: string;
}

export interface Plan extends Request {
  id?: string;
  /** The status of each version. */
  history: string[];
  givenBack: string[];
  cancelledAt?: string;
  lastApprovalAt?: string;
  /** It has been approved, and not rejected since. */
  wasApproved?: boolean;
}

export const statusOf = (plan: Plan) => plan.history.at(-1);
export const isLive = (plan: Plan) => !['Rejected', 'Cancelled', 'DraftFailed'].includes(statusOf(plan));
const isWaiting = (plan: Plan) => isLive(plan) && statusOf(plan) !== 'Approved';
const replaces = (change: Plan, plan: Plan) => change.kind === 'leave' && change.target === plan && isWaiting(change);

export const isSame = (plan: Request, other: Request) =>
  ['kind', 'employeeId', 'target'].every((field) => plan[field] === other[field]) &&
  `${plan.dates}` === `${other.dates}`;

export class Books {
  readonly plans: Plan[] = [];
  readonly holidays = new Set<string>();
  /** Told of each approval. */
  onApproval: (plan: Plan) => void;

  planOf(documentId: string) {
    return this.plans.find(({ approvalId }) => approvalId === documentId);
  }

  liveOf(employeeId: string) {
    return this.plans.filter((plan) => plan.employeeId === employeeId && isLive(plan));
  }

  daysOf({ kind, dates, givenBack }: Plan) {
    return kind === 'cancel' ? [] : dates.filter((date) => !givenBack.includes(date) && !this.holidays.has(date));
  }

  approved(employeeId: string, kind: Plan['kind']) {
    return this.liveOf(employeeId).filter((plan) => plan.kind === kind && !isWaiting(plan));
  }

  granted(employeeId: string) {
    return DAYS_GRANTED + (accrues(employeeId) && this.approved(employeeId, 'absence').length === 0 ? DAYS_ACCRUED : 0);
  }

  /** A change and its original hold the days of the longer one. */
  held(live: Plan[]) {
    const leave = live.filter(({ kind }) => kind === 'leave');
    const daysOf = (plan: Plan) => this.daysOf(plan).length;
    const beyondOriginal = (plan: Plan) =>
      Math.max(0, daysOf(plan) - (leave.includes(plan.target) && isWaiting(plan) ? daysOf(plan.target) : 0));
    return leave.reduce((sum, plan) => sum + beyondOriginal(plan), 0);
  }

  private overlaps(plan: Plan, other: Plan) {
    const mayShare = other === plan || replaces(plan, other) || replaces(other, plan);
    return !mayShare && this.daysOf(plan).some((date) => this.daysOf(other).includes(date));
  }

  /** Why the plan may not hold its time and days. */
  refusalOf(plan: Plan) {
    const others = this.liveOf(plan.employeeId);
    if (others.some((other) => this.overlaps(plan, other))) return 'overlap';
    const allowed = Math.max(this.granted(plan.employeeId), this.held(others));
    return this.held([...others, plan]) > allowed ? 'insufficient-balance' : undefined;
  }

  private refusalOfTarget({ kind, target, employeeId }: Plan) {
    if (statusOf(target) !== 'Approved' || target.kind === 'cancel') return 'wrong-status';
    const waiting = this.liveOf(employeeId).filter((plan) => plan.target && isLive(plan.target) && isWaiting(plan));
    const isFourth = kind === 'leave' && waiting.filter((plan) => plan.kind === 'leave').length === 3;
    return isFourth || waiting.some((plan) => plan.target === target) ? 'change-pending' : undefined;
  }

  /** Gives the plan, or the code of the refusal. */
  create(request: Request, status: string): Plan | string {
    const plan: Plan = { ...request, history: [status], givenBack: [] };
    if (plan.kind === 'leave' && this.daysOf(plan).length === 0) return 'no-working-days';
    const refusal = (plan.target && this.refusalOfTarget(plan)) || this.refusalOf(plan);
    if (!refusal) this.plans.push(plan);
    return refusal ?? plan;
  }

  enter(plan: Plan, status: string, at?: string) {
    plan.history.push(status);
    if (status === 'Cancelled') plan.cancelledAt = at;
    if (status === 'Rejected') plan.wasApproved = false;
    if (status !== 'Approved') return;
    plan.wasApproved = true;
    this.onApproval(plan);
    if (plan.target && isLive(plan.target)) this.cancel(plan.target, plan.kind === 'cancel' ? plan.dates : []);
  }

  /** With no dates, all of it. False if it is refused. */
  cancel(plan: Plan, dates: string[] = []) {
    if (!isLive(plan)) return statusOf(plan) === 'Cancelled';
    if (plan.kind === 'cancel' && !isWaiting(plan)) return false;
    if (dates.length > 0 && dates.every((date) => plan.givenBack.includes(date))) return true;
    if (dates.length === 0 || this.daysOf(plan).every((date) => dates.includes(date))) this.enter(plan, 'Cancelled');
    else {
      plan.givenBack.push(...dates);
      plan.history.push(statusOf(plan));
    }
    return true;
  }

  /** Adds the holiday, or takes it away. False if that is refused. */
  toggleHoliday(date: string) {
    const live = this.plans.filter(isLive);
    const over = live.filter(
      ({ kind, dates, givenBack }) => kind === 'leave' && dates.includes(date) && !givenBack.includes(date),
    );
    const heldBefore = over.map(({ employeeId }) => this.held(this.liveOf(employeeId)));
    if (!this.holidays.delete(date)) this.holidays.add(date);
    const isRefused = over.some((plan, index) => {
      const own = this.liveOf(plan.employeeId);
      const allowed = Math.max(this.granted(plan.employeeId), heldBefore[index]);
      return own.some((other) => this.overlaps(plan, other)) || this.held(own) > allowed;
    });
    if (isRefused) this.holidays.add(date);
    else for (const plan of over) plan.history.push(statusOf(plan));
    return !isRefused;
  }
}
