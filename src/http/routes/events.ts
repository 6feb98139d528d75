import { z } from 'zod';
import { instant, optional } from '../../base/fields.js';
import { Problem } from '../../base/problem.js';
import { TYPE_PATTERN } from '../../messaging/event-types.rules.js';
import { checkedStart, eventSearch } from '../../messaging/feed-search.js';
import { placeEvents, positionAt, rewindRelay, setHasBroker, type Place } from '../../messaging/feed.js';
import { eventMask } from '../../notifications/event-mask.js';
import { encodeCursor, pageFields } from '../pages.js';
import { reply, route, type Route, type Services } from '../route.js';

export const cloudEventSchema = z.object({
  specversion: z.literal('1.0'),
  id: z.uuid(),
  source: z.literal('leavebook'),
  type: z.string(),
  subject: z
    .string()
    .describe('The id of the plan, the notice, the employee or the document. In `attention.raised` it is `attention`'),
  time: z.iso.datetime(),
  datacontenttype: z.literal('application/json'),
  traceparent: z.string().optional().describe('The W3C trace context of what caused it. It is an AMQP header too'),
  data: z
    .looseObject({})
    .describe(
      'The plan at that version, without its reasons and with `previousStatus` and `cause`. /asyncapi.json has the other types',
    ),
});

const cursorKey = z.union([z.int().min(0), z.string().regex(/^\d{1,15} [\da-f-]{36}$/)]);
const keyOf = ({ position, mark }: Place) => (mark === null ? position : `${position} ${mark}`);

function placeOf(key: z.output<typeof cursorKey>): Place {
  const [position, mark = null] = String(key).split(' ');
  return { position: Number(position), mark };
}

const typeFilter = z
  .string()
  .regex(
    new RegExp(`^${TYPE_PATTERN}(?:,${TYPE_PATTERN})*$`),
    'must be event types with commas, such as leave-plan.approved,trip-plan.*',
  )
  .describe(
    'Only events of these types, with commas. `leave-plan.*` stands for all that begin so. `employee.*`, `permit.*`, `document.*` and `attention.*` come only if they are named',
  );

export const eventRoutes = ({ database, broker }: Services): Route[] => [
  route({
    method: 'get',
    path: '/v1/events',
    summary: 'Follow the event feed. `next` is never null: poll it and you miss nothing',
    refusals: ['cursor-expired'],
    needs: 'read-all',
    query: z.strictObject({ ...pageFields(cursorKey), type: optional(typeFilter) }),
    answer: z.object({
      items: z.array(cloudEventSchema),
      next: z.string(),
      caughtUp: z.boolean().describe('False while more events may follow at once'),
    }),
    async handle({ query, page }) {
      const { sql } = database;
      await placeEvents(sql);
      const { start, head } = await checkedStart(sql, query.cursor == null ? undefined : placeOf(query.cursor));
      const search = eventSearch(sql, start, head, query);
      const hide = await eventMask(sql);
      const { items, next } = await page({
        read: (_, count) => search.next(count),
        keyOf: ({ place }) => keyOf(place),
        show: ({ event }) => hide(event) as z.input<typeof cloudEventSchema>,
      });
      if (next) return reply({ items, next, caughtUp: false });
      const reached = search.reached();
      return reply({ items, next: encodeCursor(keyOf(reached)), caughtUp: reached.position >= head });
    },
  }),
  route({
    method: 'post',
    path: '/v1/events/replay',
    summary: 'Publish the events since an instant again, with the same ids',
    needs: 'administer',
    body: z.strictObject({ since: instant }),
    answer: z.object({ events: z.int().describe('How many go to `<prefix>.events`') }),
    async handle({ body, commit }) {
      const position = await database.snapshot((sql) => positionAt(sql, body.since), { bulk: true });
      return commit(async (tx) => reply({ events: position === null ? 0 : await rewindRelay(tx, position) }));
    },
  }),
  route({
    method: 'delete',
    path: '/v1/events/broker',
    summary: 'Say that the installation has given up its broker, so that retention may delete unpublished events',
    refusals: ['wrong-status'],
    needs: 'administer',
    statuses: [204],
    async handle() {
      if (broker.state() !== 'off') throw new Problem('wrong-status', { why: 'has-broker' });
      await setHasBroker(database.sql, false);
      return { status: 204 };
    },
  }),
];
