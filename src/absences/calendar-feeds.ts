// A calendar feed's URL is its only secret, so just a hash of it is stored.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Temporal } from 'temporal-polyfill';
import { v7 as newId, validate as isUuid } from 'uuid';
import { z } from 'zod';
import type { Transaction } from '../base/database/database.js';
import type { Sql } from '../base/database/sql.js';
import { addMonths, type IsoDate } from '../base/dates.js';
import { externalId, optional } from '../base/fields.js';
import { chunksOf, distinct } from '../base/lists.js';
import { invalidField, notFound, Problem } from '../base/problem.js';
import { isSecretShaped, newSecret, sha256 } from '../base/secrets.js';
import type { Context } from '../context.js';
import { employeesWithIds, listEmployees, unknownEmployee } from '../people/employees.js';
import { leftOn } from '../people/employments.rules.js';
import { dateOfMinute } from '../plans/booking.rules.js';
import { kindOf } from '../plans/kind.js';
import { lock } from '../plans/locks.js';
import { awayPlans, intervalsOf, type AwayPlan, type Whose } from './away.js';

const MAX_SELF_MADE = 10;

export const feedInput = z.strictObject({
  employeeId: optional(externalId).describe('By default the caller, if they are an employee'),
  team: optional(externalId),
});

interface Feed {
  employeeId: string | null;
  selfMadeOn: Date | null;
}

/** `maker` is the employee who asks for it, if it is one. */
export async function createFeed(
  tx: Transaction,
  input: z.output<typeof feedInput>,
  maker: string | null,
  today: IsoDate,
) {
  const team = input.team ?? null;
  const employeeId = input.employeeId ?? (team ? null : maker);
  if (!employeeId === !team) throw invalidField('employeeId', { code: 'malformed', why: 'employee-or-team' });
  // Otherwise an erasure could miss the feed.
  if (employeeId) await lock(tx, { employees: [employeeId] });
  // A misspelt name would give a calendar that stays empty and never says why.
  const [member] = await listEmployees(tx, { scope: 'all', employeeId, team }, 1);
  if (!member)
    throw employeeId
      ? unknownEmployee(employeeId)
      : invalidField('team', { code: 'malformed', why: 'team', given: team ?? undefined });

  const feeds = tx.prisma.calendarFeed;
  const selfMadeOn = maker && employeeId === maker ? new Date(today) : null;
  if (selfMadeOn && (await feeds.count({ where: { employeeId, selfMadeOn: { not: null } } })) >= MAX_SELF_MADE)
    throw new Problem('forbidden', { why: 'too-many-feeds', limit: MAX_SELF_MADE });
  const id = newId();
  const secret = newSecret();
  await feeds.create({ data: { id, hash: sha256(secret), employeeId, team, selfMadeOn } });
  return { id, secret };
}

/** One that an employee made ends with that employment, and a rehire does not bring it back. */
async function endedAmong(sql: Sql, feeds: Feed[], today: IsoDate): Promise<Feed[]> {
  const makers = await employeesWithIds(sql, distinct(feeds.map((feed) => feed.selfMadeOn && feed.employeeId)));
  return feeds.filter(({ employeeId, selfMadeOn }) => {
    const maker = makers.get(employeeId ?? '');
    return maker && selfMadeOn && leftOn(maker, today, selfMadeOn.toISOString().slice(0, 10));
  });
}

/** `onlyOf` is the one employee whose feeds the caller may see. */
const within = (onlyOf: string | null) => (onlyOf ? { employeeId: onlyOf } : {});

export async function listFeeds(
  sql: Sql,
  { onlyOf, after, today }: { onlyOf: string | null; after?: string | null; today: IsoDate },
  limit: number,
) {
  const feeds = await sql.prisma.calendarFeed.findMany({
    where: { ...within(onlyOf), ...(after && { id: { gt: after } }) },
    orderBy: { id: 'asc' },
    take: limit,
  });
  const ended = await endedAmong(sql, feeds, today);
  return feeds.map((feed) => {
    const { id, employeeId, team, createdAt } = feed;
    return { id, employeeId, team, createdAt: createdAt.toISOString(), ended: ended.includes(feed) };
  });
}

export async function deleteFeed({ prisma }: Sql, id: string, onlyOf: string | null): Promise<void> {
  const deleted = isUuid(id) && (await prisma.calendarFeed.deleteMany({ where: { id, ...within(onlyOf) } })).count;
  if (!deleted) throw notFound({ why: 'feed' });
}

/** Whose absences the feed with this secret shows. */
export async function feedWithSecret(sql: Sql, secret: string, today: IsoDate): Promise<Whose> {
  const feed = isSecretShaped(secret)
    ? await sql.prisma.calendarFeed.findUnique({ where: { hash: sha256(secret) } })
    : null;
  if (feed?.team) return { team: feed.team };
  if (feed?.employeeId && (await endedAmong(sql, [feed], today)).length === 0) return { employeeId: feed.employeeId };
  throw new Problem('not-found', { why: 'no-feed' });
}

const MONTHS_BACK = 12;
const REFRESH_SECONDS = 3600;
const PLANS_A_TURN = 200;
const END = 'END:VCALENDAR';

function eventsOf(context: Context, plan: AwayPlan, away: string) {
  const wallClock = (minute: number) => new Date(minute * 60_000);
  const instantOf = (minute: number) =>
    new Date(
      Temporal.PlainDateTime.from(wallClock(minute).toISOString().slice(0, 16)).toZonedDateTime(context.clock.timeZone)
        .epochMilliseconds,
    );
  const intervals = intervalsOf(kindOf(context, plan), plan);
  // The small hours of one night and the start of the next can share a date.
  const dayOf = (index: number) => dateOfMinute(intervals[index]?.from ?? 0);
  return intervals.map(({ from, to, allDay }, index) => ({
    id: `${plan.id}-${dayOf(index)}${dayOf(index) === dayOf(index - 1) ? '-2' : ''}@leavebook`,
    sequence: plan.version,
    stamp: new Date(plan.statusAt),
    summary: `${plan.name ?? plan.employeeId}: ${away}`,
    allDay,
    start: allDay ? wallClock(from) : instantOf(from),
    end: allDay ? wallClock(to) : instantOf(to),
  }));
}

export async function iCalendarOf(sql: Sql, context: Context, whose: Whose): Promise<string> {
  const { default: ical, ICalEventTransparency, escape, foldLines } = await import('ical-generator');
  const plans = await awayPlans(sql, whose, addMonths(context.clock.today(), -MONTHS_BACK));
  const away = context.region === 'KR' ? '부재' : 'away';
  // A team's calendar must not make its subscribers look busy.
  const transparency = 'team' in whose ? ICalEventTransparency.TRANSPARENT : ICalEventTransparency.OPAQUE;
  const name = escape(`${'team' in whose ? whose.team : whose.employeeId}: ${away}`, false);
  const calendar = ical({ name, prodId: '//Leavebook//Calendar feed//EN', ttl: REFRESH_SECONDS });
  const pieces = [calendar.toString().slice(0, -END.length)];
  for (const chunk of chunksOf(plans, PLANS_A_TURN)) {
    const events = chunk.flatMap((plan) => eventsOf(context, plan, away));
    pieces.push(foldLines(events.map((event) => calendar.createEvent({ ...event, transparency }).toString()).join('')));
    calendar.clear();
    await nextTurn();
  }
  return `${pieces.join('')}${END}\r\n`;
}
