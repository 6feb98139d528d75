import { z } from 'zod';
import { calendarOf, createFeed, deleteFeed, feedInput, feedWithSecret, listFeeds } from '../../files/feeds/feeds.js';
import { byId, listOf, pageFields } from '../pages.js';
import { idParams, reply, route, type Route } from '../route.js';
import type { Services } from '../services.js';

const ICALENDAR = 'text/calendar; charset=utf-8';

const feedSchema = z.object({
  id: z.uuid(),
  employeeId: z.string().nullable(),
  team: z.string().nullable(),
  createdAt: z.iso.datetime(),
});

export const calendarFeedRoutes = ({ database, context }: Services): Route[] => [
  route({
    method: 'post',
    path: '/v1/calendar-feeds',
    summary: 'Make a calendar of who is away, for an employee or a team. Its URL is a secret, and is shown once',
    refusals: ['unknown-employee'],
    needs: 'manage',
    body: feedInput,
    statuses: [201],
    answer: z.object({ id: z.uuid(), url: z.string() }),
    handle: ({ body, publicUrl, commit }) =>
      commit(async (tx) => {
        const { id, secret } = await createFeed(tx, body);
        return { ...reply({ id, url: `${publicUrl()}/calendars/${secret}.ics` }, 201), secret: true };
      }),
  }),
  route({
    method: 'get',
    path: '/v1/calendar-feeds',
    summary: 'List the calendar feeds, without their URLs',
    needs: 'manage',
    query: z.strictObject(pageFields(z.uuid())),
    answer: listOf(feedSchema),
    handle: async ({ page }) => reply(await page(byId((after, count) => listFeeds(database.sql, after, count)))),
  }),
  route({
    method: 'delete',
    path: '/v1/calendar-feeds/{id}',
    summary: 'End a calendar feed',
    needs: 'manage',
    params: idParams,
    statuses: [204],
    handle: ({ params, commit }) => commit((tx) => deleteFeed(tx, params.id).then(() => ({ status: 204 }))),
  }),
  route({
    method: 'get',
    path: '/calendars/{secret}.ics',
    summary: 'A calendar feed, for a calendar app to subscribe to',
    refusals: ['unavailable'],
    needs: 'nothing',
    maxInFlight: 250,
    params: z.object({ secret: z.string() }),
    produces: ICALENDAR,
    async handle({ params }) {
      const content = await calendarOf(database.sql, context, await feedWithSecret(database.sql, params.secret));
      return {
        status: 200,
        file: { contentType: ICALENDAR, content },
        headers: { 'X-Robots-Tag': 'noindex' },
      };
    },
  }),
];
