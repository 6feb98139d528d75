// The import of holidays. Its rows become one change of the calendar, which is long work.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { z } from 'zod';
import { yearOf, type IsoDate } from '../../base/dates.js';
import { isoDate } from '../../base/fields.js';
import { distinct, groupBy, indexBy } from '../../base/lists.js';
import { factOf, invalidField, Problem } from '../../base/problem.js';
import {
  changeHolidays,
  type ProposedHolidays,
  type Recounted,
  type RefusedRecount,
} from '../../bulk/holiday-changes.js';
import type { WorkRequest } from '../../bulk/long-work.js';
import {
  editOfHoliday,
  holidayInput,
  keyOfDay,
  type Calendar,
  type HolidayOverride,
  type HolidayChange,
  type RegionYear,
} from '../../calendar/holidays.js';
import { publicHolidays } from '../../calendar/regions.js';
import type { Parts } from '../../context.js';
import { plainText } from '../cells/cell.rules.js';
import { readDate } from '../cells/dates.rules.js';
import { readName, readPart, readYesOrNo } from '../cells/values.rules.js';
import { employeeIdColumn } from './common-columns.js';
import type { Column, Importer, ImportFile, Line, Report } from './importer.js';

/** Years that every region's data has. */
const SAMPLE_YEARS = [2024, 2025, 2026];

/** In the export's order. */
export const HOLIDAY_COLUMNS = {
  region: { labels: ['휴일 지역', '지역'], read: plainText },
  date: {
    labels: ['날짜', '일자', 'locdate'],
    otherwise: ['시작일', 'start date', 'holiday date', '휴일 날짜', '휴일 일자', '공휴일 날짜', '휴무일자', 'DTSTART'],
    read: readDate,
  },
  endDate: { labels: ['종료일'], read: readDate, importOnly: true },
  name: {
    labels: ['휴일명', '이름', '공휴일명', '명칭', 'holiday', 'holiday name', 'dateName'],
    otherwise: [
      '제목',
      'subject',
      'title',
      'summary',
      '휴일 명칭',
      '휴일 이름',
      '휴무일명',
      '일정명',
      'occasion',
      'event name',
    ],
    read: readName,
    clearable: true,
  },
  part: { labels: ['반일 구분'], read: readPart, clearable: true },
  hidesPublic: { labels: ['공휴일 제외'], read: readYesOrNo },
} satisfies Record<string, Column>;

const holidayRow = holidayInput.extend({
  region: holidayInput.shape.region.optional(),
  name: holidayInput.shape.name.nullable(),
  endDate: isoDate.optional(),
  hidesPublic: z.boolean().optional(),
});
export type HolidayRow = z.output<typeof holidayRow>;

/** The dates in `year` of the region's holidays that fall on the same day every year. */
function fixedHolidaysOf(region: string, year: number): IsoDate[] {
  const [first = [], ...later] = SAMPLE_YEARS.map((sample) =>
    Array.from(publicHolidays(region, sample)?.keys() ?? [], (date) => `${year}${date.slice(4)}`),
  );
  return first.filter((date) => later.every((dates) => dates.includes(date)));
}

/** One date, with the rows that name it. */
interface Day {
  rows: number[];
  holiday: HolidayChange;
}

interface Change {
  rows: number[];
  day: HolidayOverride;
}

/** Two holidays may fall on one date. Their names are joined, as those of the built-in ones are. */
function daysOf({ lines: all, flawed }: ImportFile<HolidayRow>, report: Report, usualRegion: string): Day[] {
  const single = all.filter(({ row, value: { date, endDate = date } }) => {
    if (endDate !== date) report.refuse(row, 'endDate', { code: 'several-days', startDate: date, endDate });
    return endDate === date;
  });
  const dayKey = ({ region = usualRegion, date = '' }: Partial<HolidayRow>) => `${region} ${date}`;
  const removed = new Set(single.filter(({ value }) => value.name === null).map(({ value }) => dayKey(value)));
  const keyOf = (row: Partial<HolidayRow>) =>
    removed.has(dayKey(row)) ? dayKey(row) : `${dayKey(row)} ${row.name ?? ''}`;
  const lines = report.withoutRepeats(single, flawed, { keyOf, field: 'date', of: 'holiday' });
  return Array.from(groupBy(lines, ({ value }) => dayKey(value)).values(), (same) => {
    const { endDate, region = usualRegion, ...first } = (same[0] as Line<HolidayRow>).value;
    const name = first.name && same.map(({ value }) => value.name).join(', ');
    // Both halves, or a half beside a whole day, make a whole day.
    const part = same.every(({ value }) => value.part === first.part) ? first.part : null;
    const hidesPublic = same.find(({ value }) => value.hidesPublic !== undefined)?.value.hidesPublic;
    return { rows: same.map(({ row }) => row), holiday: { ...first, region, name, part, hidesPublic } };
  });
}

/** Counts each row, and gives the days that the file changes, with their rows. */
function changesTo(calendar: Calendar, days: Day[], report: Report): Change[] {
  const stillPublic: { row: number }[] = [];
  const changes = days.flatMap(({ rows, holiday }) => {
    const before = calendar.holidayOn(holiday.region, holiday.date) ?? null;
    const stored = calendar.dayOf(holiday);
    const { name, part = stored.part } = holiday;
    const day = calendar.dayAfterImport({ ...holiday, part });
    const isSameName = name === null ? stored.name === null : (before && readName(before)) === name;
    const isSame = isSameName && day.part === stored.part && day.hidesPublic === stored.hidesPublic;
    const isPublic = publicHolidays(holiday.region, yearOf(holiday.date))?.has(holiday.date);
    if (name === null && holiday.hidesPublic === undefined && isPublic && !day.hidesPublic)
      stillPublic.push(...rows.map((row) => ({ row })));
    for (const row of rows) report.record(row, isSame ? 'unchanged' : before === null ? 'created' : 'updated');
    if (isSame) return [];
    report.list(rows[0] ?? 0, before === null ? 'created' : 'updated', () => editOfHoliday(calendar, day));
    return { rows, day };
  });
  report.warnOf(stillPublic, 'public-holiday-stays');
  return changes;
}

/** A row is refused once, for the first plan that cannot take its date. A date that is now free is never at fault. */
function refuseRows(after: Calendar, changes: Change[], refused: RefusedRecount[], report: Report): void {
  const charging = changes.filter(({ day }) => after.freeOn(day.region, day.date) !== 'day');
  const problemOf = new Map<string, Problem>();
  for (const { region, dates, problem } of refused.toReversed())
    for (const date of dates) problemOf.set(keyOfDay({ region, date }), problem);
  for (const { rows, day } of charging) {
    const problem = problemOf.get(keyOfDay(day));
    if (problem) for (const row of rows) report.refuse(row, 'date', { code: 'refused', problem: factOf(problem) });
  }
}

/** Only the sender can know that a list is complete, so only `completeYear` covers a year. */
function yearsToCover(after: Calendar, years: RegionYear[], completeYear: number | null | undefined, report: Report) {
  const open = years.filter(({ region, year }) => !after.covers(region, year));
  const coveredYears = open.filter(({ year }) => year === completeYear);
  const uncoveredYears = open.filter(({ year }) => year !== completeYear);
  for (const { region, year } of coveredYears) {
    const lacks = fixedHolidaysOf(region, year).filter((date) => !after.holidayOn(region, date));
    report.warnings.push({ code: 'year-covered', region, year, lacks });
  }
  for (const each of uncoveredYears) report.warnings.push({ code: 'year-not-covered', ...each });
  return { coveredYears, uncoveredYears };
}

export const holidayImporter: Importer<HolidayRow> = {
  maxRows: 100_000,
  columns: HOLIDAY_COLUMNS,
  needs: [['date'], ['name']],
  refused: [{ labels: ['employeeId', ...employeeIdColumn.labels], fault: { code: 'personal-holidays' } }],
  key: ['region', 'date', 'name'],
  schema: holidayRow,
  withDefaults: (given, { region }) => (region ? { region, ...given } : given),
};

/** `completeYear` is the year whose public holidays the file lists in full. */
export async function importHolidays(
  parts: Parts,
  request: WorkRequest,
  file: ImportFile<HolidayRow>,
  completeYear?: number | null,
) {
  async function propose(calendar: Calendar): Promise<ProposedHolidays> {
    const report = file.report.copy();
    const named = daysOf(file, report, parts.context.region);
    const inYears = named.map(({ holiday: { region, date } }) => ({ region, year: yearOf(date) }));
    const years = [...indexBy(inYears, ({ region, year }) => `${region} ${year}`).values()];
    if (completeYear && report.errors.length === 0 && !years.some(({ year }) => year === completeYear))
      throw invalidField('completeYear', { code: 'malformed', why: 'year-of-file', given: String(completeYear) });
    // Working out a year's public holidays is slow, so other requests get their turns in between.
    for (const { region, year } of years) await nextTurn(publicHolidays(region, year));

    const changes = changesTo(calendar, named, report);
    const days = changes.map(({ day }) => day);
    // Not every calendar marks the days on which people work, and nobody reads its file before sending it.
    const added = days.filter(({ region, date }) => file.isCalendar && !calendar.holidayOn(region, date));
    if (added.length > 0)
      report.warnings.push({ code: 'new-days-off', names: distinct(added.map(({ name }) => name)) });
    const after = calendar.with(days);
    const coverage = yearsToCover(after, years, completeYear, report);
    return {
      days,
      file: { coveredYears: coverage.coveredYears, summary: { ...report.summary(), ...coverage } },
      requireAccepted(refused) {
        refuseRows(after, changes, refused, report);
        report.requireNoErrors();
        // A plan that cannot be counted at all is no row's fault.
        if (refused[0]) throw refused[0].problem;
      },
    };
  }
  return (await changeHolidays(parts, request, propose)) as ReturnType<Report['summary']> & Required<Recounted>;
}
