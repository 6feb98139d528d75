// The other side of RabbitMQ: an approval service that publishes, and a subscriber, on names of their own.
import amqp, { type ChannelModel, type ConfirmChannel } from 'amqplib';
import { refusalOf } from '../../src/messaging/topology.js';
import { eventually } from './eventually.js';
import { found, unique } from './machine.js';

export class TestBroker {
  readonly prefix = unique('leavebook-test-');
  /** Every delivery, repeats included. */
  readonly events = [];
  connection: ChannelModel;
  channel: ConfirmChannel;

  constructor(readonly url = found.rabbitmq) {}

  /** The settings that connect a service to it. */
  get env() {
    return { AMQP_URL: this.url, AMQP_PREFIX: this.prefix, APPROVAL_EXCHANGE: `${this.prefix}.approvals` };
  }

  async open() {
    this.connection = await amqp.connect(this.url, { noDelay: true });
    this.channel = await this.connection.createConfirmChannel();
    for (const name of ['approvals', 'events'])
      await this.channel.assertExchange(`${this.prefix}.${name}`, 'topic', { durable: true });
    const { queue } = await this.channel.assertQueue('', { exclusive: true });
    await this.channel.bindQueue(queue, `${this.prefix}.events`, '#');
    await this.channel.consume(
      queue,
      (message) => message && this.events.push({ ...JSON.parse(message.content.toString()), amqp: message }),
      { noAck: true },
    );
    return this;
  }

  /** An object is sent as JSON, and text or bytes as they are. */
  async publish(...messages) {
    for (const message of messages) {
      const content = Buffer.from(
        typeof message === 'string' || Buffer.isBuffer(message) ? message : JSON.stringify(message),
      );
      this.channel.publish(`${this.prefix}.approvals`, 'approval.status.changed', content, { persistent: true });
    }
    await this.channel.waitForConfirms();
  }

  /** A plan's events as first seen. */
  eventsOf(plan: { id: string }) {
    return [
      ...new Map(this.events.filter(({ subject }) => subject === plan.id).map((event) => [event.id, event])).values(),
    ];
  }

  /**
   * The broker may still be making a queue for a service that has stopped. If the inbox is deleted then, RabbitMQ 3.10
   * fails to make any queue like it until it is restarted. A confirmed message shows that the queue is made.
   */
  private async deleteQueue(queue: string) {
    if (await refusalOf(this.connection, (probe) => probe.checkQueue(queue))) return;
    await eventually(() => {
      this.channel.sendToQueue(queue, Buffer.alloc(0));
      return this.channel.waitForConfirms();
    });
    await this.channel.deleteQueue(queue);
  }

  /** Stop the services first, or they declare their queues again. */
  async close() {
    for (const name of ['approval-status', 'approval-status.dead']) await this.deleteQueue(`${this.prefix}.${name}`);
    for (const name of ['approvals', 'events', 'records', 'dead'])
      await this.channel.deleteExchange(`${this.prefix}.${name}`);
    await this.connection.close();
  }
}
