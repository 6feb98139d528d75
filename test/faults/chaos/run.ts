import { setTimeout as sleep } from 'node:timers/promises';
import { distinct } from '../../../src/base/lists.js';
import { Dice } from '../support/dice.js';
import { MISHAPS, UnreliableApprovals } from '../support/unreliable-approvals.js';
import type { World } from '../support/world.js';
import { Callers } from './callers.js';
import { FAULTS, startInstance, type Instance } from './faults.js';
import { findingsOf, type Evidence } from './findings.js';
import { Recipients } from './recipients.js';
import { addressOf, casesFor, COPIES, DATES, messagesOf, type Case } from './stories.js';

const PROCESSES = 3;
const MAX_SLICE = 100;
/** Lookups are paced, and a full run leaves tens of thousands. */
const SETTLE_MS = 900_000;
/** More than lookups bring between two looks. */
const DELIVERIES_OF_A_BACKLOG = 1000;
/** Likewise. The mail server fails so often that a full run leaves most of its mails waiting. */
const MAILS_OF_A_BACKLOG = 50;
/** Long enough for leases, heartbeats and the database's own limits to run out. */
const LONG_FAULT_MS = 12_000;
const LONG_WORK_MS = 120_000;
const BULK_PAUSE_MS = 120_000;
/** A carry-over of more could seldom end between two faults. */
const WITH_OLD_DAYS = 500;

export class ChaosRun {
  readonly faults = new Map(Object.keys(FAULTS).map((name) => [name, 0]));
  readonly cases: Case[];
  readonly approvals = new UnreliableApprovals();
  readonly recipients = new Recipients();
  failedCalls = 0;
  published = 0;
  bulkRounds = 0;
  instances: Instance[];
  callers: Callers;
  private begun = 0;
  private isLoaded = false;

  constructor(
    private readonly world: World,
    private readonly options: { faults: number; messages: number; seed: string },
  ) {
    this.cases = casesFor(options.messages);
  }

  async prepare() {
    const dice = new Dice(`${this.options.seed}/calls`);
    const { url } = await this.approvals.open();
    this.world.defer(() => this.approvals.close());
    this.approvals.mishap = () => (dice.percent(10) ? (this.failedCalls++, dice.pick(MISHAPS)) : undefined);
    // In a long run the queue falls behind, and lookups of every waiting plan would take the place of messages.
    const RECONCILE_AFTER_SECONDS = String(2 + Math.floor(this.options.faults / 50));
    await this.recipients.open(this.world);
    const env = {
      ...this.recipients.mailServer.env,
      APPROVAL_SERVICE_URL: url,
      APPROVAL_TIMEOUT_MS: '2000',
      RECONCILE_AFTER_SECONDS,
    };
    this.instances = await Promise.all(Array.from({ length: PROCESSES }, () => startInstance(this.world, env)));
    this.callers = new Callers(this.instances);
    const ids = distinct(this.cases.map(({ employeeId }) => employeeId));
    const grants = (year: number, employeeIds: string[]) => employeeIds.map((id) => `${id},${year},${DATES.length}`);
    const upload = (table: string, lines: string[]) =>
      this.callers.call('POST', `/v1/imports/${table}`, lines.join('\n'), { 'Content-Type': 'text/csv' }, LONG_WORK_MS);
    await upload('employees', ['employeeId,email', ...ids.map((id) => `${id},${addressOf(id)}`)]);
    await upload('permits', [
      'employeeId,year,days',
      ...grants(2027, ids),
      ...grants(2025, ids.slice(0, WITH_OLD_DAYS)),
    ]);
    for (const subscriber of this.recipients.subscribers) await subscriber.subscribe(this.callers);
    // Until its queue is bound, what is published reaches nobody.
    while ((await this.instances[0].serve.call('GET', '/readyz')).body.broker !== 'up') await sleep(100);
  }

  /** Each process meets one fault after another, so at times all are out at once. It goes on for as long as the load. */
  private async injectFaults(instance: Instance, dice: Dice) {
    for (let names = []; this.begun < this.options.faults || !this.isLoaded;) {
      if (names.length === 0) names = dice.shuffle(Object.keys(FAULTS));
      const name = names.pop();
      this.begun++;
      await sleep(300 + dice.below(1200));
      if (this.world.isClosing) return;
      if (instance.serve.child.exitCode !== null)
        throw new Error(`A process died: ${instance.serve.output.slice(-2000)}`);
      const missed = (await FAULTS[name](instance, dice.percent(8) ? LONG_FAULT_MS : 200 + dice.below(2000))) === false;
      if (missed) this.begun--;
      else this.faults.set(name, this.faults.get(name) + 1);
    }
  }

  /** The load keeps pace with the faults. A slice's messages race its submissions, and come again with the next slices. */
  private async load() {
    const dice = new Dice(`${this.options.seed}/load`);
    let recent = [];
    for (let done = 0; done < this.cases.length || recent.flat().length > 0; await sleep(100)) {
      const due = Math.ceil((this.cases.length * this.begun) / this.options.faults);
      // A little at a time, so that a fault seldom finds the processes idle.
      const slice = this.cases.slice(done, done + Math.min(MAX_SLICE, Math.ceil((due - done) / 10)));
      done += slice.length;
      for (const each of slice.filter(({ carries }) => !carries))
        await this.callers.begin(() => this.callers.submit(each));
      const slices = [slice.flatMap(messagesOf), ...recent];
      await this.world.broker.publish(...dice.shuffle(slices.flat()));
      this.published += slices.flat().length;
      recent = slices.slice(0, COPIES - 1);
    }
    this.isLoaded = true;
    await this.callers.finish();
  }

  /** Work on the whole company, cut off wherever a fault falls. Its dates touch no plan, so every story keeps its end. */
  private async workInBulk() {
    const call = (method: string, path: string, body = {}) => this.callers.call(method, path, body, {}, LONG_WORK_MS);
    const carryOver = { leaveType: 'Annual', endedFrom: '2025-12-31', endedTo: '2025-12-31', maxDays: 2, months: 3 };
    do {
      await call('POST', '/v1/carry-overs', carryOver);
      await call('PUT', '/v1/holidays/KR/2027-06-14', { name: 'Founding day' });
      await call('POST', '/v1/accruals/run');
      await call('DELETE', '/v1/holidays/KR/2027-06-14');
      this.bulkRounds++;
      for (let waited = 0; waited < BULK_PAUSE_MS && !this.isLoaded; waited += 500) await sleep(500);
    } while (!this.isLoaded);
  }

  private async approveSilently() {
    const ids = this.cases.filter(({ silently }) => silently).map(({ planId }) => planId);
    const waiting = await this.world.sql(
      `SELECT "approvalId" FROM plans WHERE id = ANY ($1) AND status = 'InApproval'`,
      [ids],
    );
    for (const { approvalId } of waiting) this.approvals.documents.get(approvalId).status = 'Approved';
  }

  async loadUnderFaults() {
    const injecting = this.instances.map((instance, index) =>
      this.injectFaults(instance, new Dice(`${this.options.seed}/${index}`)),
    );
    injecting.push(
      this.recipients.injectFaults(
        new Dice(`${this.options.seed}/recipients`),
        () => this.isLoaded || this.world.isClosing,
      ),
    );
    const approving = setInterval(() => void this.approveSilently().catch(() => undefined), 5000);
    await Promise.all([this.load(), this.workInBulk(), ...injecting]).finally(() => clearInterval(approving));
  }

  /** The ids of the events about plans, in the feed's order. */
  private async feed(): Promise<string[]> {
    const rows = await this.world.sql(`
      SELECT line::json ->> 'id' AS id FROM outbox, string_to_table(events, E'\\n') WITH ORDINALITY listed (line, place)
      WHERE line LIKE '%"previousStatus"%' ORDER BY "lastPosition", place`);
    return rows.map(({ id }) => id);
  }

  private async evidence(): Promise<Evidence> {
    return {
      plans: await this.world.sql(`
        SELECT id, "approvalId", "replacedBy", "startDate"::text,
          ARRAY(SELECT status::text FROM plan_history WHERE "planId" = id ORDER BY version) AS history FROM plans`),
      messages: await this.world.sql('SELECT "documentId", status, outcome, deliveries FROM approval_messages'),
      employees: await this.world.sql(`
        SELECT "employeeId", count(*) FILTER (WHERE kind = 'carry' AND units > 0)::int AS carries,
          "employeeId" IN (SELECT "employeeId" FROM permits WHERE "validTo" = '2025-12-31') AS "hadOldDays",
          coalesce(sum(units) FILTER (WHERE "leaveType" = 'Compensatory') * 8 / 10000.0, 0)::float AS "overtimeHours"
        FROM employees LEFT JOIN permit_entries USING ("employeeId") GROUP BY 1`),
      events: this.world.broker.events,
      feed: await this.feed(),
      ...this.recipients.evidence(),
      documents: [...this.approvals.documents.values()],
    };
  }

  private async progress() {
    const [{ sum }] = await this.world.sql('SELECT sum(deliveries)::int FROM approval_messages');
    return { deliveries: sum as number, mails: this.recipients.mailsTaken() };
  }

  /** Waits for the backlogs of the queue and of mail, and then until nothing is amiss or the time is up. */
  async settle() {
    let before = { deliveries: 0, mails: 0 };
    for (let giveUp = Date.now() + SETTLE_MS; ; await sleep(2000)) {
      await this.approveSilently();
      const now = await this.progress();
      const { deliveries, mails } = now;
      const isDraining =
        deliveries - before.deliveries > DELIVERIES_OF_A_BACKLOG || mails - before.mails > MAILS_OF_A_BACKLOG;
      const isQuiet = deliveries === before.deliveries && deliveries >= this.published;
      before = now;
      // Weighing the evidence holds up this process, and with it the mail server.
      if (isDraining) giveUp = Date.now() + SETTLE_MS;
      else {
        const evidence = await this.evidence();
        const findings = findingsOf(this.cases, evidence);
        if ((isQuiet && Object.values(findings).flat().length === 0) || Date.now() > giveUp)
          return { evidence, findings, deliveries };
      }
    }
  }
}
