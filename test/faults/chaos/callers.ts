// Careful callers: after any failure they send the same request again, through a balancer that favours the least busy process.
import { setTimeout as sleep } from 'node:timers/promises';
import { ADMIN_KEY } from '../../support/api.js';
import type { Instance } from './faults.js';
import { submissionOf, type Case } from './stories.js';

const CALLERS = 150;
const GIVE_UP_MS = 120_000;

export class Callers {
  retries = 0;
  /** Answers that a repeat of a good request must never get. */
  readonly wrongAnswers: string[] = [];
  private readonly inHand = new Set<Promise<unknown>>();
  /** Each process's open requests. One that failed stays counted for a moment. */
  private readonly busy = new Map<Instance, number>();

  constructor(private readonly instances: Instance[]) {}

  /** Resolves once a caller is free and has begun the work. Work that fails stays in hand, and so ends the run. */
  async begin(work: () => Promise<unknown>) {
    while (this.inHand.size >= CALLERS) await Promise.race(this.inHand);
    const done = work().then(() => this.inHand.delete(done));
    done.catch(() => undefined);
    this.inHand.add(done);
  }

  async finish() {
    await Promise.all(this.inHand);
  }

  private takeLeastBusy() {
    const load = (instance: Instance) => this.busy.get(instance) ?? 0;
    const instance = this.instances.reduce((best, other) => (load(other) < load(best) ? other : best));
    this.busy.set(instance, load(instance) + 1);
    return { url: instance.serve.url, release: () => this.busy.set(instance, load(instance) - 1) };
  }

  async call(method: string, path: string, body: object | string, more = {}, patienceMs = 2500) {
    const headers = { Authorization: `Bearer ${ADMIN_KEY}`, 'Content-Type': 'application/json', ...more };
    const text = typeof body === 'string' ? body : JSON.stringify(body);
    for (
      const giveUp = Date.now() + GIVE_UP_MS + 10 * patienceMs;
      Date.now() < giveUp;
      this.retries++, await sleep(100)
    ) {
      const { url, release } = this.takeLeastBusy();
      // Impatient, so that a repeat often races with the first request.
      const request = { method, headers, body: text, signal: AbortSignal.timeout(patienceMs) };
      const answer = await fetch(url + path, request)
        .then(async (response) => ({ status: response.status, text: await response.text() }))
        .catch(() => undefined);
      const failed = !answer || answer.status === 503;
      setTimeout(release, failed ? 1000 : 0);
      if (failed) continue;
      if (answer.status >= 300) this.wrongAnswers.push(`${method} ${path}: ${answer.text}`);
      return JSON.parse(answer.text);
    }
    throw new Error(`No process answered ${method} ${path} in time`);
  }

  async submit(each: Case) {
    const { name, kind = 'leave-plan', says, cancels } = each;
    const plan = await (says.length > 0
      ? this.call('POST', `/v1/${kind}s`, { ...submissionOf(each), approvalId: name })
      : this.call('POST', `/v1/${kind}s`, submissionOf(each), { 'Idempotency-Key': name }));
    each.planId = plan.id;
    if (cancels) await this.call('POST', `/v1/leave-plans/${plan.id}/cancel`, {});
  }
}
