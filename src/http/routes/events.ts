import { z } from 'zod';
import { instant } from '../../base/fields.js';
import { positionAt, readFeed, rewindRelay } from '../../messaging/feed.js';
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
    .looseObject({ previousStatus: z.string().nullable(), cause: z.string() })
    .describe('The plan at that version, without its reasons'),
});

export const eventRoutes = ({ database }: Services): Route[] => [
  route({
    method: 'get',
    path: '/v1/events',
    summary: 'Follow the event feed. `next` is never null: poll it and you miss nothing',
    refusals: ['cursor-expired'],
    needs: 'read-all',
    query: z.strictObject(pageFields(z.int().min(0))),
    answer: z.object({ items: z.array(cloudEventSchema), next: z.string() }),
    async handle({ query }) {
      const { events, position } = await readFeed(database.sql, query.cursor ?? undefined, query.limit);
      return reply({
        items: events.map((json) => JSON.parse(json) as z.input<typeof cloudEventSchema>),
        next: encodeCursor(position),
      });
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
];
