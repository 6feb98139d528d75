// The limit for decisions: consume, republish with confirms, acknowledge, and nothing else.
import { APPROVED } from '../../workload.js';
import { consume, publisher, serve } from '../plumbing.js';

// Brings a message up to the size of an event without parsing it.
const BEFORE = Buffer.from(`{"padding":"${'.'.repeat(540)}","data":`);
const AFTER = Buffer.from('}');

const publish = await publisher();
await consume(1000, ({ fields, content }) =>
  publish(APPROVED, String(fields.deliveryTag), Buffer.concat([BEFORE, content, AFTER])),
);
serve();
