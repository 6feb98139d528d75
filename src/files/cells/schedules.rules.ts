// A day's shifts, a work week, a rota, or an employee's schedules or employments, in one cell. A history has a bar between its entries.
import { groupBy } from '../../base/lists.js';
import { weekOf, type Schedule } from '../../calendar/schedule.rules.js';
import { MAX_ROTA_DAYS, WEEKDAYS, type Rota, type WorkWeek } from '../../calendar/work-week.rules.js';
import type { Employment } from '../../people/employments.rules.js';
import { plainText, Unreadable, type Hints } from './cell.rules.js';
import { readDate } from './dates.rules.js';
import { readYesOrNo } from './values.rules.js';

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

export function writeWeek(week: WorkWeek | null): string | null {
  if (!week) return null;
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

const OFF = 'off';
const FREE_DAY = /^(off|free|none|휴|휴무|휴무일|휴일|주휴|비|비번|오프)$/;
const SHIFT = /(\d\d?)(?::(\d\d))? ?[-~–] ?(\d\d?)(?::(\d\d))?/g;

/** "08:00-12:00 13:00-20:00", or "off". Nothing for any other text. */
export function parseShifts(cell: string): string[] | undefined {
  const text = plainText(cell);
  if (FREE_DAY.test(text)) return [];
  // Without a colon, 9-18 could as well be a date.
  if (!text.includes(':') || /[^\s,;/+]/.test(text.replace(SHIFT, ''))) return undefined;
  const time = (hour = '', minute = '00') => `${hour.padStart(2, '0')}:${minute}`;
  return Array.from(text.matchAll(SHIFT), (match) => `${time(match[1], match[2])}-${time(match[3], match[4])}`);
}

export const writeShifts = (shifts: string[]) => shifts.join(' ') || OFF;

const REPEATED = /^(.*?)(?:[x×*] ?([1-9]\d?))?$/s;

/** "2027-03-01: 08:00-20:00 x2; off x2; 20:00-08:00 x2; off x2" */
export function readRota(cell: string, hints: Hints): Rota | Unreadable {
  const [, first = '', cycle = ''] = /^([^:]+):(.+)$/s.exec(plainText(cell)) ?? [];
  const runs = cycle.split(';').filter((run) => run.trim());
  // One more than a rota may have is enough for its own rule to refuse it.
  const days = runs.slice(0, MAX_ROTA_DAYS + 1).flatMap((run) => {
    const [, shifts = '', count = 1] = REPEATED.exec(run.trim()) ?? [];
    return Array.from({ length: Number(count) }, () => parseShifts(shifts.trim()));
  });
  const start = readDate(first, hints);
  if (start instanceof Unreadable && start.fault.code === 'ambiguous-date') return start;
  if (start instanceof Unreadable || !days.every((day) => day !== undefined)) return new Unreadable(cell, 'not-a-rota');
  return { start, days };
}

export function writeRota({ start, days }: Rota): string {
  const runs: { shifts: string; count: number }[] = [];
  for (const shifts of days.map(writeShifts)) {
    const last = runs.at(-1);
    if (last?.shifts === shifts) last.count++;
    else runs.push({ shifts, count: 1 });
  }
  return `${start}: ${runs.map(({ shifts, count }) => (count > 1 ? `${shifts} x${count}` : shifts)).join('; ')}`;
}

export const readReducedHours = (cell: string) =>
  /^(pregnancy|임신|임신기)$/.test(plainText(cell)) ? 'pregnancy' : readYesOrNo(cell);

const START = 'start';
const OPEN = 'none';
const SCHEDULE =
  /^(?<shown>\*)?(?<from>\S+) (?<region>\S+) (?<hours>[\d.]+)h (?:(?<reduced>reduced|pregnancy) )?(?<holidays>works-holidays )?(?:rota (?<rota>.+)|(?<week>.+))$/;

function readEntries(cell: string, readEntry: (entry: string) => object | undefined): unknown {
  const entries = cell.split('|').map((entry) => readEntry(entry.trim()));
  const isSound = entries.every((entry) => entry && !Object.values(entry).some((value) => value instanceof Unreadable));
  return isSound ? entries : new Unreadable(cell, 'not-as-exported');
}

/** "start KR 40h mon-fri 09:00-18:00 | *2026-09-01 KR 40h reduced mon wed 09:00-18:00". The star marks `shown`. */
export const writeSchedules = (schedules: Schedule[], shown: Schedule) =>
  schedules
    .map((schedule) => {
      const { from, region, fullTimeHours, reducedHours, worksHolidays, rota } = schedule;
      const words = [
        `${schedule === shown ? '*' : ''}${from ?? START} ${region} ${fullTimeHours}h`,
        reducedHours === true ? 'reduced' : reducedHours,
        worksHolidays && 'works-holidays',
        rota ? `rota ${writeRota(rota)}` : writeWeek(weekOf(schedule)),
      ];
      return words.filter(Boolean).join(' ');
    })
    .join(' | ');

export const readSchedules = (cell: string) =>
  readEntries(cell, (entry) => {
    const { shown, from, region, hours, reduced, holidays, rota, week = '' } = SCHEDULE.exec(entry)?.groups ?? {};
    if (!from) return undefined;
    return {
      from: from === START ? null : from,
      isShown: Boolean(shown),
      region,
      fullTimeHours: Number(hours),
      reducedHours: reduced === 'pregnancy' ? reduced : Boolean(reduced),
      worksHolidays: Boolean(holidays),
      ...(rota ? { rota: readRota(rota, {}) } : { workWeek: readWeek(week) }),
    };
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
