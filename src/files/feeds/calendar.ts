// A feed as iCalendar text. It says who is away and when, and never why.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Temporal } from 'temporal-polyfill';
import type { Sql } from '../../base/database/sql.js';
import { addMonths } from '../../base/dates.js';
import { chunksOf } from '../../base/lists.js';
import type { Context } from '../../context.js';
import { dateOfMinute } from '../../plans/booking.rules.js';
import { kindOf } from '../../plans/kind.js';
import { awayPlans, stretchesOf, type AwayPlan, type Whose } from './away.js';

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
  const stretches = stretchesOf(kindOf(context, plan), plan);
  // The small hours of one night and the start of the next can share a date.
  const dayOf = (index: number) => dateOfMinute(stretches[index]?.from ?? 0);
  return stretches.map(({ from, to, allDay }, index) => ({
    id: `${plan.id}-${dayOf(index)}${dayOf(index) === dayOf(index - 1) ? '-2' : ''}@leavebook`,
    sequence: plan.version,
    stamp: new Date(plan.statusAt),
    summary: `${plan.name ?? plan.employeeId}: ${away}`,
    allDay,
    start: allDay ? wallClock(from) : instantOf(from),
    end: allDay ? wallClock(to) : instantOf(to),
  }));
}

export async function calendarOf(sql: Sql, context: Context, whose: Whose): Promise<string> {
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
