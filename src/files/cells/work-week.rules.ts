// A work week in one cell: "mon-thu 09:00-12:00 13:00-18:00; fri 09:00-13:00".
import { groupBy } from '../../base/lists.js';
import { WEEKDAYS, type WorkWeek } from '../../calendar/work-week.rules.js';
import { plainText, Unreadable } from './cell.rules.js';

const NO_WORK = 'none';
const KOREAN_DAYS = '월화수목금토일';
const DAY = `(?:${WEEKDAYS.join('|')})[a-z]*|[${KOREAN_DAYS}](?:요일)?`;
const TOKEN = new RegExp(`(${DAY})(?: ?[-~] ?(${DAY}))?|(\\d\\d?:\\d\\d) ?[-~] ?(\\d\\d?:\\d\\d)|[^ ,;/:]`, 'g');

const indexOf = (day: string) =>
  WEEKDAYS.findIndex((name, index) => day.startsWith(name) || day[0] === KOREAN_DAYS[index]);

function daysFrom(first: string, last = first): string[] {
  const count = ((indexOf(last) - indexOf(first) + 7) % 7) + 1;
  return [...WEEKDAYS, ...WEEKDAYS].slice(indexOf(first), indexOf(first) + count);
}

function parseWeek(text: string): unknown {
  if (text === NO_WORK) return {};
  if (text.startsWith('{')) return JSON.parse(text);
  const groups: { days: string[]; shifts: string[] }[] = [];
  for (const [, firstDay, lastDay, from, to] of text.matchAll(TOKEN)) {
    const group = groups.at(-1);
    if (firstDay && group?.shifts.length === 0) group.days.push(...daysFrom(firstDay, lastDay));
    else if (firstDay) groups.push({ days: daysFrom(firstDay, lastDay), shifts: [] });
    else if (group && from && to) group.shifts.push(`${from.padStart(5, '0')}-${to.padStart(5, '0')}`);
    else return undefined;
  }
  if (!groups.at(-1)?.shifts.length) return undefined;
  const shiftsOn = (day: string) => groups.flatMap(({ days, shifts }) => (days.includes(day) ? shifts : []));
  return Object.fromEntries(WEEKDAYS.map((day) => [day, shiftsOn(day)]));
}

/** The API's JSON is read too. */
export function readWeek(cell: string): unknown {
  try {
    return parseWeek(plainText(cell)) ?? new Unreadable(cell, 'not-a-week');
  } catch {
    return new Unreadable(cell, 'not-a-week');
  }
}

export function writeWeek(week: WorkWeek): string {
  const alike = groupBy(
    WEEKDAYS.filter((day) => week[day]),
    (day) => week[day]?.join(' '),
  );
  const groups = Array.from(alike, ([shifts = '', days]) => {
    const [first = '', last = ''] = [days[0], days.at(-1)];
    const isRun = days.length > 2 && daysFrom(first, last).length === days.length;
    return `${isRun ? `${first}-${last}` : days.join(' ')} ${shifts}`;
  });
  return groups.join('; ') || NO_WORK;
}
