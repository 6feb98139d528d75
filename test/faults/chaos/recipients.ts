// The webhook receivers and the mail server of the chaos run. All but one receiver meet one fault after another.
import { setTimeout as sleep } from 'node:timers/promises';
import { Webhook } from 'standardwebhooks';
import { TestMailServer } from '../../support/mail-server.js';
import { Receiver } from '../../support/receiver.js';
import type { Dice } from '../support/dice.js';
import type { World } from '../support/world.js';
import type { Callers } from './callers.js';

const RECEIVER_FAULTS = [
  (response) => response.writeHead(503).end(),
  (response) => response.writeHead(429, { 'Retry-After': '1' }).end(),
  (response) => response.writeHead(302, { Location: '/elsewhere' }).end(),
  (response) => response.destroy(),
  (response) => setTimeout(() => response.destroy(), 2000),
];

const MAIL_FAULTS = [{ greeting: '421 Try later' }, { sender: '451 Local error' }, { message: '452 Out of storage' }];

/** Takes only what its signature proves, as a subscriber would. */
class Subscriber {
  readonly receiver = new Receiver();
  /** The ids of the events that it answered with 200, repeats included. */
  readonly taken: string[] = [];
  fault?: (response) => unknown;

  async subscribe(callers: Callers) {
    const { secret } = await callers.call(
      'POST',
      '/v1/webhooks',
      { url: (await this.receiver.open()).url },
      {},
      30_000,
    );
    const verifier = new Webhook(secret);
    this.receiver.answer = (response) => {
      const { body, headers } = this.receiver.posts.pop();
      if (this.fault) return this.fault(response);
      this.taken.push((verifier.verify(body, headers as Record<string, string>) as { id: string }).id);
      return response.end();
    };
  }
}

export class Recipients {
  readonly mailServer = new TestMailServer();
  readonly subscribers = [new Subscriber(), new Subscriber()];
  faults = 0;
  private readonly mails = [];

  async open(world: World) {
    await this.mailServer.open();
    world.defer(
      () => this.mailServer.close(),
      () => this.subscribers.forEach(({ receiver }) => receiver.close()),
    );
  }

  async injectFaults(dice: Dice, isOver: () => boolean) {
    const [failing] = this.subscribers;
    while (!isOver()) {
      failing.fault = dice.pick(RECEIVER_FAULTS);
      this.mailServer.answers = dice.pick(MAIL_FAULTS);
      this.faults++;
      await sleep(200 + dice.below(2000));
      failing.fault = undefined;
      this.mailServer.answers = {};
      this.collectMails();
      await sleep(1000 + dice.below(5000));
    }
  }

  /** Whole mails would fill the memory in a full run. */
  private collectMails() {
    for (const { messageId, recipient, text } of this.mailServer.mails.splice(0))
      this.mails.push({ messageId, recipient, planId: /plan\?id=([\da-f-]{36})/.exec(text)?.[1] });
  }

  mailsTaken(): number {
    this.collectMails();
    return this.mails.length;
  }

  evidence() {
    this.collectMails();
    return { mails: this.mails, webhooks: this.subscribers.map(({ taken }) => taken) };
  }
}
