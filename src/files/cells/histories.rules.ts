// An employee's history in one cell, with a bar between its entries.
import { weekOf, type Schedule } from '../../calendar/schedule.rules.js';
import type { Employment } from '../../people/employments.rules.js';
import { Unreadable } from './cell.rules.js';
import { readWeek, writeWeek } from './work-week.rules.js';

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

/** "2020-01-01 2026-03-31 kr-hire-date 2025-01-01". */
export const writeEmployments = (employments: Employment[]) =>
  employments.map((employment) => EMPLOYMENT_FIELDS.map((field) => employment[field] ?? OPEN).join(' ')).join(' | ');

export const readEmployments = (cell: string) =>
  readEntries(cell, (entry) => {
    const values = entry.split(/ +/).map((word) => (word === OPEN ? null : word));
    if (values.length > EMPLOYMENT_FIELDS.length) return undefined;
    return Object.fromEntries(EMPLOYMENT_FIELDS.map((field, index) => [field, values[index] ?? null]));
  });
