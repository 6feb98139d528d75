// A feed as iCalendar text. It says who is away and when, and never why.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Temporal } from 'temporal-polyfill';
import { dateOfMinute } from '../../approvals/booking.rules.js';
import { kindOf, type Context } from '../../approvals/context.js';
import type { Plan, PlanCore } from '../../approvals/plan.js';
import { andIf, fragment, type Sql } from '../../base/database/sql.js';
import { addMonths, type IsoDate } from '../../base/dates.js';
import { chunksOf } from '../../base/lists.js';
import { stretchesOf } from './absences.rules.js';
import type { Feed } from './feeds.js';

/** Overtime is time at work, so it is not among them. */
const AWAY_KINDS = ['leave-plan', 'trip-plan'];
const MONTHS_BACK = 12;
const REFRESH_SECONDS = 3600;
const PLANS_A_TURN = 200;
const END = 'END:VCALENDAR';

type Away = PlanCore & Pick<Plan, 'version' | 'statusAt'> & { who: string };

const plansOf = (sql: Sql, { employeeId, team }: Feed, since: IsoDate) => sql.rows<Away>`
  SELECT id, kind, "employeeId", "startDate", "endDate", status, details, version, "statusAt", coalesce(name, "employeeId") AS who
  FROM employees JOIN plans USING ("employeeId")
  WHERE status = 'Approved' AND kind = ANY (${AWAY_KINDS}::text[]) AND "endDate" >= ${since}::date
  ${andIf(employeeId, fragment`"employeeId" = ${employeeId}`)} ${andIf(team, fragment`team = ${team}`)}
  ORDER BY "startDate", id`;

function eventsOf(context: Context, plan: Away, away: string) {
  const wallClock = (minute: number) => new Date(minute * 60_000);
  const instantOf = (minute: number) =>
    new Date(
      Temporal.PlainDateTime.from(wallClock(minute).toISOString().slice(0, 16)).toZonedDateTime(context.clock.timeZone)
        .epochMilliseconds,
    );
  return stretchesOf(kindOf(context, plan), plan).map(({ from, to, allDay }) => ({
    id: `${plan.id}-${dateOfMinute(from)}@leavebook`,
    sequence: plan.version,
    stamp: new Date(plan.statusAt),
    summary: `${plan.who}: ${away}`,
    allDay,
    start: allDay ? wallClock(from) : instantOf(from),
    end: allDay ? wallClock(to) : instantOf(to),
  }));
}

export async function calendarOf(sql: Sql, context: Context, feed: Feed): Promise<string> {
  const { default: ical, ICalEventTransparency, escape, foldLines } = await import('ical-generator');
  const plans = await plansOf(sql, feed, addMonths(context.clock.today(), -MONTHS_BACK));
  const away = context.region === 'KR' ? '부재' : 'away';
  // A team's calendar must not make its subscribers look busy.
  const transparency = feed.team ? ICalEventTransparency.TRANSPARENT : ICalEventTransparency.OPAQUE;
  const name = escape(`${feed.team ?? feed.employeeId ?? ''}: ${away}`, false);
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
