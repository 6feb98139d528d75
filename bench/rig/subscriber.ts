// Notes when each event arrives. Bodies are parsed afterwards, to leave the cores to the contender.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Channel } from 'amqplib';

const STALLED_AFTER_MS = 60_000;

export interface Arrival {
  at: number;
  bytes: number;
}

interface Event {
  data: { approvalId?: string; documentId?: string };
}

export class Subscriber {
  private readonly byType = new Map<string, Map<unknown, { at: number; content: Buffer }>>();

  static async to(channel: Channel, exchange: string) {
    const subscriber = new Subscriber();
    const { queue } = await channel.assertQueue('', { exclusive: true });
    await channel.bindQueue(queue, exchange, '#');
    await channel.consume(
      queue,
      (message) => {
        if (!message) return;
        const seen = subscriber.ofType(message.fields.routingKey);
        const id: unknown = message.properties.messageId;
        if (!seen.has(id)) seen.set(id, { at: performance.now(), content: message.content });
      },
      { noAck: true },
    );
    return subscriber;
  }

  private ofType(type: string) {
    let seen = this.byType.get(type);
    if (!seen) this.byType.set(type, (seen = new Map()));
    return seen;
  }

  /** Waits for exactly one event of that type for each plan, and gives their arrivals in the plans' order. */
  async take(type: string, plans: { approvalId: string }[]): Promise<Arrival[]> {
    const seen = this.ofType(type);
    for (let count = 0, movedAt = performance.now(); seen.size < plans.length; await sleep(20)) {
      if (seen.size > count) [count, movedAt] = [seen.size, performance.now()];
      assert.ok(
        performance.now() - movedAt < STALLED_AFTER_MS,
        `${type} events stopped at ${count} of ${plans.length}`,
      );
    }
    assert.equal(seen.size, plans.length, `${seen.size} ${type} events came for ${plans.length} plans`);

    const arrivals = new Map<string | undefined, Arrival>();
    for (const { at, content } of seen.values()) {
      const { data } = JSON.parse(content.toString()) as Event;
      arrivals.set(data.approvalId ?? data.documentId, { at, bytes: content.length });
    }
    seen.clear();
    return plans.map(({ approvalId }) => arrivals.get(approvalId) ?? assert.fail(`No ${type} event for ${approvalId}`));
  }
}
