import { z } from 'zod';
import { instant, optional } from '../../base/fields.js';
import { Problem } from '../../base/problem.js';
import { readFeed } from '../../messaging/feed-page.js';
import { positionAt, rewindRelay, setHasBroker, type Place } from '../../messaging/feed.js';
import { eventMask } from '../../plans/plan-view.js';
import { encodeCursor, pageFields } from '../pages.js';
import { reply, route, type Route } from '../route.js';
import type { Services } from '../services.js';

export const cloudEventSchema = z.object({
  specversion: z.literal('1.0'),
  id: z.uuid(),
  source: z.literal('leavebook'),
  type: z.string(),
  subject: z.uuid(),
  time: z.iso.datetime(),
  datacontenttype: z.literal('application/json'),
  data: z
    .looseObject({})
    .describe('The plan at that version, without its reasons and with `previousStatus` and `cause`; or the notice'),
});

const cursorKey = z.union([z.int().min(0), z.string().regex(/^\d{1,15} [\da-f-]{36}$/)]);
const keyOf = ({ position, mark }: Place) => (mark === null ? position : `${position} ${mark}`);

function placeOf(key: z.output<typeof cursorKey>): Place {
  const [position, mark = null] = String(key).split(' ');
  return { position: Number(position), mark };
}

const TYPE = '[a-z][a-z-]*\\.(?:[a-z][a-z-]*|\\*)';
const typeFilter = z
  .string()
  .regex(
    new RegExp(`^${TYPE}(?:,${TYPE})*$`),
    'must be event types with commas, such as leave-plan.approved,trip-plan.*',
  )
  .describe('Only events of these types, with commas. `leave-plan.*` stands for all that begin so');

const isOfType = (types: string[], { type }: { type: string }) =>
  types.some((wanted) => (wanted.endsWith('*') ? type.startsWith(wanted.slice(0, -1)) : type === wanted));

export const eventRoutes = ({ database, context, broker }: Services): Route[] => [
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
    async handle({ query: { cursor, limit, type } }) {
      const types = type?.split(',');
      const { events, next, caughtUp } = await readFeed(database.sql, {
        after: cursor == null ? undefined : placeOf(cursor),
        limit,
        wants: (event) => !types || isOfType(types, event),
      });
      const hide = await eventMask(context.kinds)(database.sql);
      const items = events.map(hide) as z.input<typeof cloudEventSchema>[];
      return reply({ items, next: encodeCursor(keyOf(next)), caughtUp });
    },
  }),
  route({
    method: 'post',
    path: '/v1/events/replay',
    summary: 'Publish the events since an instant again, with the same ids',
    needs: 'administer',
    body: z.strictObject({ since: instant }),
    answer: z.object({ events: z.int() }),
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
      if (broker.state() !== 'off')
        throw new Problem('wrong-status', 'Take AMQP_URL from every process first.', { why: 'has-broker' });
      await setHasBroker(database.sql, false);
      return { status: 204 };
    },
  }),
];
