// A work week, or an employee's schedules or employments, in one cell. A history has a bar between its entries.
import { groupBy } from '../../base/lists.js';
import { weekOf, type Schedule } from '../../calendar/schedule.rules.js';
import { WEEKDAYS, type WorkWeek } from '../../calendar/work-week.rules.js';
import type { Employment } from '../../people/employments.rules.js';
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

/** "mon-thu 09:00-12:00 13:00-18:00; fri 09:00-13:00", or the API's JSON. */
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
    const first = days[0] ?? '';
    const last = days.at(-1) ?? '';
    const isRun = days.length > 2 && daysFrom(first, last).length === days.length;
    return `${isRun ? `${first}-${last}` : days.join(' ')} ${shifts}`;
  });
  return groups.join('; ') || NO_WORK;
}

const START = 'start';
const OPEN = 'none';
const SCHEDULE = /^(?<shown>\*)?(?<from>\S+) (?<region>\S+) (?<hours>[\d.]+)h (?<reduced>reduced )?(?<week>.+)$/;

function readEntries(cell: string, readEntry: (entry: string) => object | undefined): unknown {
  const entries = cell.split('|').map((entry) => readEntry(entry.trim()));
  const isSound = entries.every((entry) => entry && !Object.values(entry).some((value) => value instanceof Unreadable));
  return isSound ? entries : new Unreadable(cell, 'not-as-exported');
}

/** "start KR 40h mon-fri 09:00-18:00 | *2026-09-01 KR 40h reduced mon wed 09:00-18:00". The star marks `shown`. */
export const writeSchedules = (schedules: Schedule[], shown: Schedule) =>
  schedules
    .map((schedule) => {
      const { from, region, fullTimeHours, reducedHours } = schedule;
      const terms = `${region} ${fullTimeHours}h ${reducedHours ? 'reduced ' : ''}${writeWeek(weekOf(schedule))}`;
      return `${schedule === shown ? '*' : ''}${from ?? START} ${terms}`;
    })
    .join(' | ');

export const readSchedules = (cell: string) =>
  readEntries(cell, (entry) => {
    const { shown, from, region, hours, reduced, week } = SCHEDULE.exec(entry)?.groups ?? {};
    if (!week) return undefined;
    const terms = { region, fullTimeHours: Number(hours), reducedHours: Boolean(reduced), workWeek: readWeek(week) };
    return { from: from === START ? null : from, isShown: Boolean(shown), ...terms };
  });

const EMPLOYMENT_FIELDS = ['hiredOn', 'lastWorkingDay', 'accrual', 'accrualFrom'] as const;

/** "2020-01-01 2026-03-31 kr-fiscal-year 2025-01-01", and then the start of its leave year if it had one. */
export const writeEmployments = (employments: Employment[]) =>
  employments
    .map((each) => [...EMPLOYMENT_FIELDS.map((field) => each[field] ?? OPEN), each.leaveYearStart].join(' ').trim())
    .join(' | ');

export const readEmployments = (cell: string) =>
  readEntries(cell, (entry) => {
    const values = entry.split(/ +/).map((word) => (word === OPEN ? null : word));
    const [leaveYearStart, ...surplus] = values.slice(EMPLOYMENT_FIELDS.length);
    if (surplus.length > 0) return undefined;
    const fields = Object.fromEntries(EMPLOYMENT_FIELDS.map((field, index) => [field, values[index] ?? null]));
    return { ...fields, ...(leaveYearStart && { leaveYearStart }) };
  });
