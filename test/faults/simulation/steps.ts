// What callers and the approval service do. Each step goes to the service and to the model.
import type { TestService } from '../../support/service.js';
import type { Dice } from '../support/dice.js';
import { REFUSED, type UnreliableApprovals } from '../support/unreliable-approvals.js';
import { Model, statusOf, type ModelPlan } from './model.js';
import type { Rig } from './rig.js';

/** Two weeks without a holiday. */
const WEEKDAYS = [8, 9, 10, 11, 12, 15, 16, 17, 18, 19].map((day) => `2027-03-${String(day).padStart(2, '0')}`);
const WORDS = ['Approved', 'Approved', 'Approved', 'Rejected', 'Cancel', 'Cancel', 'InProgress', 'Gibberish'];

export class Steps {
  readonly model = new Model();
  readonly employeeIds: string[];
  private calls = 0;
  /** Documents near this number are in play, so that messages come both early and late. */
  private newestDocument = 0;

  constructor(
    private readonly service: TestService,
    private readonly approvals: UnreliableApprovals,
    private readonly rig: Rig,
    private readonly dice: Dice,
  ) {
    this.employeeIds = Array.from({ length: 12 }, (_, index) => `E${index}`);
  }

  private someDocument() {
    return `D${Math.max(0, this.newestDocument + 2 - this.dice.below(6))}`;
  }

  /** As a careful caller does: again after each 503, with the same key. */
  private async post(path: string, body = {}) {
    const headers = { 'Idempotency-Key': `call-${this.calls++}` };
    for (;;) {
      const answer = await this.service.call('POST', path, body, { headers });
      if (answer.status !== 503) return answer.body;
    }
  }

  private async submitAs(status: string, more: { approvalId?: string; requestApproval?: true; reason?: string }) {
    const start = this.dice.below(WEEKDAYS.length);
    const [employeeId, dates] = [
      this.dice.pick(this.employeeIds),
      WEEKDAYS.slice(start, start + 1 + this.dice.below(3)),
    ];
    const body = { employeeId, leaveType: 'Annual', startDate: dates[0], endDate: dates.at(-1), ...more };
    const answer = await this.post('/v1/leave-plans', body);
    const plan = this.model.submit({ employeeId, dates, approvalId: more.approvalId }, status);
    if (typeof plan === 'string') return void expect(answer).toMatchObject({ code: plan });
    plan.id ??= answer.id;
    if (more.approvalId && !this.approvals.documents.has(more.approvalId)) this.approvals.add(more.approvalId);
    expect(answer).toMatchObject({ id: plan.id, status: statusOf(plan), version: plan.history.length });
    return plan;
  }

  async submit() {
    if (this.dice.percent(15)) return this.submitAs('Planned', {});
    return this.submitAs('InApproval', {
      approvalId: this.dice.percent(85) ? `D${++this.newestDocument}` : this.someDocument(),
    });
  }

  async cancel(plan: ModelPlan | undefined = this.dice.pick(this.model.plans.slice(-8))) {
    if (!plan) return;
    const answer = await this.post(`/v1/leave-plans/${plan.id}/cancel`);
    expect(answer).toMatchObject(this.model.cancel(plan) ? { status: 'Cancelled' } : { code: 'wrong-status' });
  }

  announce() {
    const { dice, rig } = this;
    const message = {
      documentId: this.someDocument(),
      status: dice.pick(WORDS),
      eventId: dice.pick([undefined, 'a', 'b']),
      occurredAt: dice.percent(70) ? `2020-01-01T0${dice.below(4)}:00:00Z` : undefined,
    };
    do rig.queue.splice(dice.below(rig.queue.length + 1), 0, message);
    while (dice.percent(30));
  }

  async consume() {
    for (const message of await this.rig.consume()) this.model.deliver(message);
  }

  /** An hour passes, any lease runs out, and the job makes the calls that are due. */
  async runCalls(job = 'approval-calls') {
    this.service.now = new Date(this.service.now.getTime() + 3_600_000);
    await this.service.app.database.sql.run`UPDATE approval_calls SET "leaseUntil" = NULL`;
    await this.rig.succeeds(this.service.runLoop(job));
  }

  private async finishCalls() {
    for (let runs = 0; (await this.service.app.database.sql.rows`SELECT FROM approval_calls`).length > 0; runs++) {
      expect(runs).toBeLessThan(100);
      await this.runCalls();
    }
  }

  /** One plan through the drafting saga, perhaps refused, perhaps cancelled at any point. */
  async draft() {
    const [refused, cancelAfter] = [this.dice.percent(20), this.dice.pick([undefined, undefined, 0, 1, 2])];
    await this.finishCalls();
    const plan = await this.submitAs('Drafting', { requestApproval: true, reason: refused ? REFUSED : undefined });
    if (!plan) return;
    const read = () => this.rig.withoutFaults(() => this.service.get(`/v1/leave-plans/${plan.id}`));
    if (cancelAfter !== undefined) for (let run = 0; run < cancelAfter; run++) await this.runCalls();
    else await this.finishCalls();

    // How far a failing call got is the one thing that the model cannot know.
    const isAnswered = cancelAfter === undefined || (await read()).status !== 'Drafting';
    if (isAnswered) plan.history.push(refused ? 'DraftFailed' : 'InApproval');
    if (cancelAfter !== undefined) await this.cancel(plan);
    await this.finishCalls();

    const documents = this.approvals.documentsOf(plan.id);
    if (!isAnswered && documents.length > 0) plan.history.push('Cancelled');
    plan.approvalId = documents[0]?.documentId;
    const open = documents.filter(({ status }) => status !== 'Withdrawn').map(({ documentId }) => documentId);
    expect(open).toEqual(statusOf(plan) === 'InApproval' ? [plan.approvalId] : []);
    expect(await read()).toMatchObject({ status: statusOf(plan), approvalId: plan.approvalId ?? null });
  }

  /** Every waiting document is decided, and no message says so. */
  async decideInSilence() {
    await this.finishCalls();
    for (const { approvalId: documentId } of this.model.plans.filter((plan) => statusOf(plan) === 'InApproval')) {
      const decision = { documentId, status: this.dice.pick(['Approved', 'Rejected']), eventId: 'silent' };
      this.approvals.documents.set(documentId, decision);
      this.model.deliver(decision);
    }
    const { sql } = this.service.app.database;
    for (let runs = 0; (await sql.rows`SELECT FROM plans WHERE status = 'InApproval'`).length > 0; runs++) {
      expect(runs).toBeLessThan(100);
      await this.runCalls('silence-watch');
      await this.runCalls('reconciliation');
    }
  }
}
