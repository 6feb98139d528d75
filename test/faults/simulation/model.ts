// What should happen, with no faults and no database. It shares no code with src/.
export const DAYS_GRANTED = 8;

export interface Message {
  documentId: string;
  status: string;
  eventId?: string;
  occurredAt?: string;
}

export interface ModelPlan {
  id?: string;
  employeeId: string;
  dates: string[];
  approvalId?: string;
  /** The status of each version. */
  history: string[];
  cancelledAt?: string;
}

export const statusOf = (plan: ModelPlan) => plan.history.at(-1);
const isLive = (plan: ModelPlan) => !['Rejected', 'Cancelled', 'DraftFailed'].includes(statusOf(plan));
const RESULT = { Approved: 'Approved', Rejected: 'Rejected', Cancel: 'Cancelled' };

export class Model {
  readonly plans: ModelPlan[] = [];
  readonly messages = new Map<string, Message & { outcome?: string; deliveries: number }>();

  days(employeeId: string, counts = isLive) {
    return this.plans.filter((plan) => plan.employeeId === employeeId && counts(plan)).flatMap(({ dates }) => dates);
  }

  /** Gives the plan, or the code of the refusal. */
  submit(request: Omit<ModelPlan, 'history'>, status: string): ModelPlan | string {
    const { employeeId, dates, approvalId } = request;
    const first = approvalId && this.plans.find((plan) => plan.approvalId === approvalId);
    if (first) return first.employeeId === employeeId && `${first.dates}` === `${dates}` ? first : 'approval-id-taken';
    const taken = this.days(employeeId);
    if (dates.some((date) => taken.includes(date))) return 'overlap';
    if (taken.length + dates.length > DAYS_GRANTED) return 'insufficient-balance';

    const plan = { ...request, history: [status] };
    this.plans.push(plan);
    const early = [...this.messages.values()].filter((m) => m.documentId === approvalId && m.outcome === 'parked');
    const timeOf = ({ occurredAt }: Message) => Date.parse(occurredAt ?? '2100-01-01');
    for (const message of early.sort((a, b) => timeOf(a) - timeOf(b))) message.outcome = this.judge(message);
    return plan;
  }

  /** False if it is refused. */
  cancel(plan: ModelPlan) {
    if (isLive(plan)) plan.history.push('Cancelled');
    return statusOf(plan) === 'Cancelled';
  }

  deliver(message: Message) {
    const key = [message.documentId, message.status, message.eventId, message.occurredAt].join();
    if (this.messages.has(key)) return void this.messages.get(key).deliveries++;
    this.messages.set(key, { ...message, deliveries: 1, outcome: this.judge(message) });
  }

  private judge({ documentId, status, occurredAt }: Message) {
    if (status === 'InProgress') return 'ignored';
    if (!RESULT[status]) return 'invalid';
    const plan = this.plans.find(({ approvalId }) => approvalId === documentId);
    if (!plan) return 'parked';
    const now = statusOf(plan);
    if (now === RESULT[status]) return 'duplicate';

    if (now === 'Cancelled' && status === 'Approved') {
      const isOld = occurredAt && plan.cancelledAt ? occurredAt <= plan.cancelledAt : plan.history.includes('Approved');
      return isOld ? 'ignored' : 'conflict';
    }
    if (now === 'Cancelled' || (now === 'Rejected' && status === 'Cancel')) return 'ignored';
    if (now !== 'InApproval' && status !== 'Cancel') return 'conflict';
    const isLaterApproval = (other: Message) =>
      other.documentId === documentId && other.status === 'Approved' && other.occurredAt > occurredAt;
    if (now === 'Approved' && [...this.messages.values()].some((m) => m.outcome !== 'parked' && isLaterApproval(m)))
      return 'conflict';

    plan.history.push(RESULT[status]);
    if (status === 'Cancel') plan.cancelledAt = occurredAt;
    return 'applied';
  }
}
