// Who is away: as a list, and as calendars to subscribe to.
import { z } from 'zod';
import { dayNumber } from '../../base/dates.js';
import { externalId, fault, isoDate, optional } from '../../base/fields.js';
import { invalidField, notFound, Problem } from '../../base/problem.js';
import { absencesOf, AWAY_KINDS } from '../../absences/away.js';
import {
  createFeed,
  deleteFeed,
  feedInput,
  feedWithSecret,
  iCalendarOf,
  listFeeds,
} from '../../absences/calendar-feeds.js';
import { PLACES_IN_DAY, readTeamCalendar } from '../../absences/team-calendar.js';
import { listEmployees } from '../../people/employees.js';
import { PLAN_STATUSES } from '../../plans/plan.js';
import { requireOwn, type Caller } from '../auth/caller.js';
import { byId, listOf, offsetFields, pageFields } from '../pages.js';
import { concealedType } from '../privacy.js';
import { idParams, reply, route, type Route, type Services } from '../route.js';

const MAX_DAYS = 92;
const ICALENDAR = 'text/calendar; charset=utf-8';

const withinMaxDays = z.refine<{ from: string; to: string }>(
  ({ from, to }) => from <= to && dayNumber(to) - dayNumber(from) < MAX_DAYS,
  { path: ['to'], ...fault({ code: 'malformed', why: 'date-range', limit: MAX_DAYS }) },
);

const query = z
  .strictObject({
    from: isoDate,
    to: isoDate,
    team: optional(externalId).describe("By default, the caller's own"),
    ...offsetFields,
  })
  .check(withinMaxDays);

const calendarQuery = z
  .strictObject({ from: isoDate, to: isoDate, team: optional(externalId), ...pageFields(externalId) })
  .check(withinMaxDays);

const dayAway = z.object({
  date: z.iso.date().describe('A night belongs to the date on which it starts'),
  part: z
    .object({
      place: z.enum(PLACES_IN_DAY).describe('Where it lies in their working day'),
      startTime: z.string(),
      endTime: z.string(),
      startsNextDay: z.boolean(),
      endsNextDay: z.boolean(),
    })
    .nullable()
    .describe('Null for the whole day'),
  plan: z
    .object({
      id: z.uuid(),
      kind: z.enum(AWAY_KINDS),
      status: z.enum(PLAN_STATUSES),
      isChange: z.boolean(),
      leaveType: concealedType.optional(),
    })
    .nullable()
    .describe("Null for a colleague's, which is always approved"),
});

const absence = z.object({
  employeeId: z.string(),
  name: z.string().nullable(),
  startDate: z.iso.date(),
  endDate: z.iso.date(),
  startTime: z.string().nullable().describe('Null for whole days'),
  endTime: z.string().nullable(),
});

const feedSchema = z.object({
  id: z.uuid(),
  employeeId: z.string().nullable(),
  team: z.string().nullable(),
  createdAt: z.iso.datetime(),
  ended: z.boolean().describe('The employee who made it has left since, so its URL no longer works'),
});

export function awayRoutes({ database, context }: Services): Route[] {
  const { sql } = database;

  async function whoseFor({ scope }: Caller, asked: string | null | undefined) {
    if (scope === 'all') {
      if (!asked)
        throw invalidField('team', {
          code: 'malformed',
          why: 'missing',
          message: 'is required of a caller who is not an employee',
        });
      return { team: asked };
    }
    const [self] = await listEmployees(sql, { scope, employeeId: scope.self }, 1);
    if (asked && asked !== self?.team && !scope.teams.includes(asked)) throw notFound({ why: 'team', name: asked });
    const team = asked ?? self?.team;
    return team ? { team } : { employeeId: scope.self };
  }

  return [
    route({
      method: 'get',
      path: '/v1/team-absences',
      summary: 'Who in a team is away on approved leave or a trip, without type or reason',
      refusals: ['not-found'],
      needs: 'read',
      query,
      answer: listOf(absence),
      async handle({ caller, query: { team, from, to }, page }) {
        return reply(await page(await absencesOf(sql, context, await whoseFor(caller, team), from, to)));
      },
    }),
    route({
      method: 'get',
      path: '/v1/calendar',
      summary:
        "Each employee's dates of leave and trips. An employee also sees when their own team is away, but not why",
      needs: 'read',
      query: calendarQuery,
      answer: listOf(z.object({ employeeId: z.string(), name: z.string().nullable(), days: z.array(dayAway) })),
      async handle({ caller: { scope }, query: { team, from, to }, page }) {
        const filter = { scope, team, startDate: from, endDate: to };
        const away = await page({
          read: (after: string | undefined, count) =>
            database.snapshot((snapshot) => readTeamCalendar(snapshot, context, { ...filter, after }, count)),
          keyOf: ({ employeeId }) => employeeId,
        });
        return reply(away);
      },
    }),
    route({
      method: 'post',
      path: '/v1/calendar-feeds',
      summary: 'Make a calendar of who is away, for an employee or a team. Its URL is a secret, and is shown once',
      refusals: ['unknown-employee'],
      needs: 'subscribe',
      body: feedInput,
      statuses: [201],
      answer: z.object({ id: z.uuid(), url: z.string() }),
      handle: ({ caller, body, publicUrl, commit }) =>
        commit(async (tx) => {
          if (body.employeeId) requireOwn(caller, body.employeeId);
          if (body.team && caller.employeeId) throw new Problem('forbidden', { why: 'team-feed' });
          const { id, secret } = await createFeed(tx, body, caller.self, context.clock.today());
          return { ...reply({ id, url: `${publicUrl()}/calendars/${secret}.ics` }, 201), secret: true };
        }),
    }),
    route({
      method: 'get',
      path: '/v1/calendar-feeds',
      summary: 'List the calendar feeds, without their URLs. An employee gets only those of their own absences',
      needs: 'subscribe',
      query: z.strictObject(pageFields(z.uuid())),
      answer: listOf(feedSchema),
      async handle({ caller, page }) {
        const filter = { onlyOf: caller.employeeId, today: context.clock.today() };
        return reply(await page(byId((after, count) => listFeeds(sql, { ...filter, after }, count))));
      },
    }),
    route({
      method: 'delete',
      path: '/v1/calendar-feeds/{id}',
      summary: 'End a calendar feed',
      needs: 'subscribe',
      params: idParams,
      statuses: [204],
      handle: ({ caller, params, commit }) =>
        commit((tx) => deleteFeed(tx, params.id, caller.employeeId).then(() => ({ status: 204 }))),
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
        const whose = await feedWithSecret(sql, params.secret, context.clock.today());
        const content = await iCalendarOf(sql, context, whose);
        return { status: 200, file: { contentType: ICALENDAR, content }, headers: { 'X-Robots-Tag': 'noindex' } };
      },
    }),
  ];
}
