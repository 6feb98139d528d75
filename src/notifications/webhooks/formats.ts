// How each `format` makes POSTs of a webhook's events.
import { cloudEventOf, type CloudEvent } from '../../messaging/outbox.js';
import { chatFormat } from '../chat/chat-format.js';
import type { Format } from './format.js';
import { post, type Message } from './post.js';
import type { Webhook } from './webhook.js';

/** No POST starts later in a turn, so that a change to the webhook, or an erasure, soon takes effect in every process. */
const TURN_MS = 500;
/** What a turn reads and does not send is read again by the next. */
const EVENTS_A_TURN = 200;

export const TEST_EVENT = 'webhook.test';

const messageOf = (event: CloudEvent): Message => ({ id: event.id, body: event, traceparent: event.traceparent });

/** Each event by itself, as the feed has it. */
const signed: Format = {
  gather: (_parts, read) => read(EVENTS_A_TURN),
  async deliver(_parts, webhook, events, abandon) {
    const endsAt = performance.now() + TURN_MS;
    for (const [taken, event] of events.entries()) {
      if (performance.now() > endsAt) return { taken };
      const refusal = await post(webhook, messageOf(event), abandon);
      if (refusal) return { taken, ...refusal };
    }
    return { taken: events.length };
  },
  testMessage: ({ context }, webhook) =>
    messageOf(cloudEventOf({ type: TEST_EVENT, subject: webhook.id, data: {} }, context.clock.now().toISOString())),
};

export const WEBHOOK_FORMATS: Record<Webhook['format'], Format> = {
  signed,
  text: chatFormat('text'),
  teams: chatFormat('teams'),
  lark: chatFormat('lark'),
};
