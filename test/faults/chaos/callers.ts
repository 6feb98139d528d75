// Careful callers: after any failure they send the same request again, to the next process.
import { setTimeout as sleep } from 'node:timers/promises';
import { ADMIN_KEY } from '../../support/api.js';
import type { Member } from './member.js';
import type { Case } from './stories.js';

const CALLERS = 48;
const GIVE_UP_MS = 120_000;

export class Callers {
  retries = 0;
  /** Answers that a repeat of a good request must never get. */
  readonly wrongAnswers: string[] = [];
  private turn = 0;

  constructor(
    private readonly members: Member[],
  ) {}

  async call(method: string, path: string, body: object, more = {}) {
    const headers = { Authorization: `Bearer ${ADMIN_KEY}`, 'Content-Type': 'application/json', ...more };
    for (const giveUp = Date.now() + GIVE_UP_MS; Date.now() < giveUp; this.retries++, await sleep(20)) {
      const { url } = this.members[this.turn++ % this.members.length].serve;
      // Impatient, so that a repeat often races with the first request.
      const request = { method, headers, body: JSON.stringify(body), signal: AbortSignal.timeout(1500) };
      const answer = await fetch(url + path, request)
        .then(async (response) => ({ status: response.status, text: await response.text() }))
        .catch(() => undefined);
      if (!answer || answer.status === 503) continue;
      if (answer.status >= 300) this.wrongAnswers.push(`${method} ${path}: ${answer.text}`);
      return JSON.parse(answer.text);
    }
    throw new Error(`No process answered ${method} ${path} in ${GIVE_UP_MS / 1000} s`);
  }

  async submit(each: Case) {
    const { name, employeeId, date, says, body, cancels } = each;
    const leave = { employeeId, leaveType: 'Annual', startDate: date, endDate: date, ...body };
    const plan = await (says.length > 0
      ? this.call('POST', '/v1/leave-plans', { ...leave, approvalId: name })
      : this.call('POST', '/v1/leave-plans', leave, { 'Idempotency-Key': name }));
    each.planId = plan.id;
    if (cancels) await this.call('POST', `/v1/leave-plans/${plan.id}/cancel`, {});
  }
}

export async function sideBySide<T>(items: T[], work: (item: T) => Promise<unknown>) {
  const rest = items.values();
  const caller = async () => {
    for (const item of rest) await work(item);
  };
  await Promise.all(Array.from({ length: CALLERS }, caller));
}
