// What should become of plans and days, with no faults and no database. The model shares no code with src/.
export const DAYS_GRANTED = 1;
/** What is left of the year before, for a carry-over. */
export const OLD_DAYS = 2;
/** What the accrual adds for an employee who attended the year before. */
const DAYS_ACCRUED = 15;
/** These two leave before the next year's permit starts, and are the ones who are given an accrual. */
export const isLeaving = (employeeId: string) => employeeId < 'E2';
export const TEAMS = ['Odd', 'Even'];
export const teamOf = (employeeId: string) => TEAMS[(Number(employeeId.slice(1)) + 1) % 2];
/** The working day that the other schedule frees. */
export const DAY_OFF = '2027-03-18';

export interface Request {
  /** An absence is unpaid leave for all of the year before. */
  kind: 'leave' | 'absence' | 'overtime' | 'cancel';
  employeeId: string;
  /** Of leave. Annual needs a balance, FamilyCare has a limit, and Sick has neither. */
  leaveType?: 'Annual' | 'FamilyCare' | 'Sick';
  /** Its working days, holidays included. Those of a cancel request are the ones to give back, if not all. */
  dates: string[];
  target?: Plan;
  approvalId?: string;
  /** A caller submits it, so the team's limit binds it. Documents and imports are not bound. */
  isSubmitted?: boolean;
}

export interface Plan extends Request {
  id?: string;
  /** The status of each version. */
  history: string[];
  givenBack: string[];
  cancelledAt?: string;
  /** It was cancelled by the approval of a change, or by an edit of its document. */
  isReplaced?: boolean;
}

export const statusOf = (plan: Plan) => plan.history.at(-1);
export const isLive = (plan: Plan) => !['Rejected', 'Cancelled', 'DraftFailed'].includes(statusOf(plan));
const isWaiting = (plan: Plan) => isLive(plan) && statusOf(plan) !== 'Approved';
const replaces = (change: Plan, plan: Plan) => change.kind === 'leave' && change.target === plan && isWaiting(change);

export const isSame = (plan: Request, other: Request) =>
  ['kind', 'employeeId', 'leaveType', 'target'].every((field) => plan[field] === other[field]) &&
  `${plan.dates}` === `${other.dates}`;

const REFUSALS = { Annual: 'insufficient-balance', FamilyCare: 'type-limit' };

export class Company {
  readonly plans: Plan[] = [];
  readonly holidays = new Set<string>();
  readonly accruing = new Set<string>();
  readonly onOtherSchedule = new Set<string>();
  /** The days that an import has added to each employee's permit. */
  readonly daysAdded = new Map<string, number>();
  /** By employee and date, whether a single date was set to be worked. */
  readonly singleDates = new Map<string, boolean>();
  readonly maxAway = new Map<string, number>();
  /** Its one grant is due on 1 January, with the other permits. */
  policy = { days: 1, cap: 5 };
  readonly members = new Set<string>();
  daysCarried = 0;
  advanceDays = 0;
  careLimit = 1;
  /** How an absence counts towards this year's grant, which is already due. */
  absenceIsAttended = false;

  planOf(documentId: string) {
    return this.plans.find(({ approvalId }) => approvalId === documentId);
  }

  liveOf(employeeId: string) {
    return this.plans.filter((plan) => plan.employeeId === employeeId && isLive(plan));
  }

  daysOf({ kind, employeeId, dates, givenBack }: Plan) {
    const isWorked = (date: string) =>
      this.singleDates.get(`${employeeId} ${date}`) ?? !(date === DAY_OFF && this.onOtherSchedule.has(employeeId));
    const isFree = (date: string) => this.holidays.has(date) || !isWorked(date);
    return kind === 'cancel' ? [] : dates.filter((date) => !givenBack.includes(date) && !isFree(date));
  }

  approved(employeeId: string, kind: Plan['kind']) {
    return this.liveOf(employeeId).filter((plan) => plan.kind === kind && !isWaiting(plan));
  }

  granted(employeeId: string) {
    const attended = this.absenceIsAttended || this.approved(employeeId, 'absence').length === 0;
    const accrued = this.accruing.has(employeeId) && attended ? DAYS_ACCRUED : 0;
    const others = DAYS_GRANTED + (this.daysAdded.get(employeeId) ?? 0) + this.daysCarried + accrued;
    const { days, cap } = this.policy;
    return this.members.has(employeeId) ? Math.max(others, Math.min(others + days, cap)) : others;
  }

  /** The most that the employee may hold. */
  allowed(employeeId: string, leaveType = 'Annual') {
    if (leaveType === 'Sick') return Infinity;
    if (leaveType === 'FamilyCare') return this.careLimit;
    return this.granted(employeeId) + (isLeaving(employeeId) ? 0 : this.advanceDays);
  }

  /** A change and its original hold the days of the longer one. */
  held(live: Plan[], leaveType = 'Annual') {
    const leave = live.filter((plan) => plan.leaveType === leaveType);
    const daysOf = (plan: Plan) => this.daysOf(plan).length;
    const beyondOriginal = (plan: Plan) =>
      Math.max(0, daysOf(plan) - (leave.includes(plan.target) && isWaiting(plan) ? daysOf(plan.target) : 0));
    return leave.reduce((sum, plan) => sum + beyondOriginal(plan), 0);
  }

  private overlaps(plan: Plan, other: Plan) {
    const mayShare = other === plan || replaces(plan, other) || replaces(other, plan);
    return !mayShare && this.daysOf(plan).some((date) => this.daysOf(other).includes(date));
  }

  /** Whether it makes one too many of the team away, on a date on which its employee is not away yet. */
  private overfillsTeam(plan: Plan) {
    const team = teamOf(plan.employeeId);
    const leave = this.plans.filter(
      (other) => other.kind === 'leave' && isLive(other) && teamOf(other.employeeId) === team,
    );
    return this.daysOf(plan).some((date) => {
      const away = new Set(
        leave.filter((other) => this.daysOf(other).includes(date)).map(({ employeeId }) => employeeId),
      );
      return !away.has(plan.employeeId) && away.size >= (this.maxAway.get(team) ?? Infinity);
    });
  }

  /** Why the plan may not hold its time and days. */
  refusalOf(plan: Plan, edited?: Plan) {
    const live = this.liveOf(plan.employeeId).filter((other) => other !== plan);
    const others = live.filter((other) => other !== edited);
    if (others.some((other) => this.overlaps(plan, other))) return 'overlap';
    const { employeeId, leaveType } = plan;
    if (!leaveType) return undefined;
    if (plan.isSubmitted && leaveType === 'Annual' && this.overfillsTeam(plan)) return 'company-rule';
    const allowed = Math.max(this.allowed(employeeId, leaveType), this.held(live, leaveType));
    return this.held([...others, plan], leaveType) > allowed ? REFUSALS[leaveType] : undefined;
  }

  hasWaitingRequest(target: Plan) {
    return isLive(target) && this.plans.some((plan) => plan.target === target && isWaiting(plan));
  }

  private refusalOfTarget({ kind, target, employeeId, dates }: Plan, edited?: Plan) {
    // A request outlives its target, and can still be edited.
    if (edited?.target === target && !isLive(target)) return undefined;
    if (statusOf(target) !== 'Approved' || target.kind === 'cancel') return 'wrong-status';
    if (kind === 'cancel' && dates.some((date) => !target.dates.includes(date))) return 'invalid-request';
    const waiting = this.liveOf(employeeId).filter(
      (plan) => plan !== edited && plan.target && isLive(plan.target) && isWaiting(plan),
    );
    const isFourth = kind === 'leave' && waiting.filter((plan) => plan.kind === 'leave').length === 3;
    return isFourth || waiting.some((plan) => plan.target === target) ? 'change-pending' : undefined;
  }

  /** A plan may use the time and days of the one that it is an edit of. */
  refusalToCreate(request: Request, edited?: Plan, status = 'InApproval') {
    const plan: Plan = { ...request, history: [status], givenBack: [] };
    if (plan.kind === 'leave' && this.daysOf(plan).length === 0) return 'no-working-days';
    return (plan.target && this.refusalOfTarget(plan, edited)) || this.refusalOf(plan, edited);
  }

  /** Gives the plan, or the code of the refusal. */
  create(request: Request, status: string, edited?: Plan): Plan | string {
    const refusal = this.refusalToCreate(request, edited, status);
    if (refusal) return refusal;
    // Only its submission is bound, and not a later revival.
    this.plans.push({ ...request, isSubmitted: false, history: [status], givenBack: [] });
    return this.plans.at(-1);
  }

  enter(plan: Plan, status: string, at?: string) {
    plan.history.push(status);
    plan.isReplaced = false;
    if (status === 'Cancelled') plan.cancelledAt = at;
    if (status !== 'Approved' || !plan.target || !isLive(plan.target)) return;
    this.cancel(plan.target, plan.kind === 'cancel' ? plan.dates : []);
    plan.target.isReplaced = plan.kind === 'leave';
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

  private leaveOver(date: string) {
    return this.plans.filter(
      (plan) => plan.kind === 'leave' && isLive(plan) && plan.dates.includes(date) && !plan.givenBack.includes(date),
    );
  }

  private overlapsAnother(plan: Plan) {
    return this.liveOf(plan.employeeId).some((other) => this.overlaps(plan, other));
  }

  /** Adds the holiday, or takes it away. False if that is refused. */
  toggleHoliday(date: string) {
    const over = this.leaveOver(date);
    const heldWith = ({ employeeId, leaveType }: Plan) => this.held(this.liveOf(employeeId), leaveType);
    const allowed = over.map((plan) => Math.max(this.allowed(plan.employeeId, plan.leaveType), heldWith(plan)));
    toggle(this.holidays, date);
    const isRefused = over.some((plan, index) => this.overlapsAnother(plan) || heldWith(plan) > allowed[index]);
    if (isRefused) toggle(this.holidays, date);
    else for (const plan of over) plan.history.push(statusOf(plan));
    return !isRefused;
  }

  /** `swap` makes a change, and undoes it when called again. False if it is refused, which it never is for the days. */
  private changeWorkingDays(employeeId: string, swap: () => void) {
    const live = this.liveOf(employeeId);
    const before = live.map((plan) => `${this.daysOf(plan)}`);
    swap();
    const recounted = live.filter((plan, index) => `${this.daysOf(plan)}` !== before[index]);
    const isRefused = recounted.some((plan) => this.overlapsAnother(plan));
    if (isRefused) swap();
    else for (const plan of recounted) plan.history.push(statusOf(plan));
    return !isRefused;
  }

  /** Moves the employee to the other schedule, or back. */
  toggleSchedule(employeeId: string) {
    return this.changeWorkingDays(employeeId, () => toggle(this.onOtherSchedule, employeeId));
  }

  /** Undefined gives the date back to the schedule. */
  setSingleDate(employeeId: string, date: string, isWorked: boolean | undefined) {
    const key = `${employeeId} ${date}`;
    const was = this.singleDates.get(key);
    return this.changeWorkingDays(employeeId, () =>
      this.singleDates.set(key, this.singleDates.get(key) === was ? isWorked : was),
    );
  }

  /** Joins the policy, or leaves it. False if leave depends on its grant. */
  toggleMember(employeeId: string) {
    const held = this.held(this.liveOf(employeeId));
    const before = this.allowed(employeeId);
    toggle(this.members, employeeId);
    const isRefused = this.allowed(employeeId) < Math.min(before, held);
    if (isRefused) toggle(this.members, employeeId);
    return !isRefused;
  }

  /** A change reaches a grant that is due only while the type has no plans. */
  setAttendance(isAttended: boolean) {
    if (!this.plans.some(({ kind }) => kind === 'absence')) this.absenceIsAttended = isAttended;
  }
}

function toggle(set: Set<string>, item: string) {
  if (!set.delete(item)) set.add(item);
}
