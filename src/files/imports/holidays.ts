import { setImmediate as nextTurn } from 'node:timers/promises';
import { ALL_TIME, yearOf, type IsoDate } from '../../base/dates.js';
import { chunksOf, distinct, groupBy, indexBy } from '../../base/lists.js';
import { factOf, invalidField, Problem } from '../../base/problem.js';
import { loadCalendar, markYearsCovered, type HolidayChange, type RegionYear } from '../../calendar/holidays.js';
import { publicHolidays } from '../../calendar/regions.js';
import { lock } from '../../plans/locks.js';
import { IS_LIVE } from '../../plans/plan-queries.js';
import { changeHolidays } from '../../year/holiday-changes.js';
import { readName } from '../cells/values.rules.js';
import { employeeIdColumn } from './employee-ids.js';
import { fixedHolidaysOf, HOLIDAY_COLUMNS, holidayRow, type HolidayRow } from './holiday-rows.rules.js';
import type { Importer, Line, Run } from './importer.js';

const HOLIDAYS_AT_ONCE = 5000;

/** One date, with the rows that name it. */
interface Day {
  rows: number[];
  holiday: HolidayChange;
}

/** Two holidays may fall on one date. Their names are joined, as those of the built-in ones are. */
function daysOf({ context, report }: Run, all: Line<HolidayRow>[], flawed: Line<Partial<HolidayRow>>[]): Day[] {
  const single = all.filter(({ row, value: { date, endDate = date } }) => {
    if (endDate !== date) report.refuse(row, 'endDate', { code: 'several-days', startDate: date, endDate });
    return endDate === date;
  });
  const dayKey = ({ region = context.region, date = '' }: Partial<HolidayRow>) => `${region} ${date}`;
  const removed = new Set(single.filter(({ value }) => value.name === null).map(({ value }) => dayKey(value)));
  const keyOf = (row: Partial<HolidayRow>) =>
    removed.has(dayKey(row)) ? dayKey(row) : `${dayKey(row)} ${row.name ?? ''}`;
  const lines = report.withoutRepeats(single, flawed, { keyOf, field: 'date', of: 'holiday' });
  return Array.from(groupBy(lines, ({ value }) => dayKey(value)).values(), (same) => {
    const { endDate, region = context.region, ...first } = (same[0] as Line<HolidayRow>).value;
    const name = first.name && same.map(({ value }) => value.name).join(', ');
    // Both halves, or a half beside a whole day, make a whole day.
    const part = same.every(({ value }) => value.part === first.part) ? first.part : null;
    const hidesPublic = same.find(({ value }) => value.hidesPublic !== undefined)?.value.hidesPublic;
    return { rows: same.map(({ row }) => row), holiday: { ...first, region, name, part, hidesPublic } };
  });
}

/** `dates` are in order. */
async function employeesAwayOn({ tx }: Run, dates: IsoDate[]): Promise<string[]> {
  const rows = await tx.rows<{ employeeId: string }>`
    SELECT DISTINCT "employeeId" FROM plans
    WHERE ${IS_LIVE} AND "endDate" >= ${dates[0]}::date AND daterange("startDate", "endDate", '[]') @> ANY (${dates}::date[])`;
  return rows.map(({ employeeId }) => employeeId);
}

/** Gives the number of plans recounted. A refusal names no date, so the days are halved until it has its row. */
async function change(run: Run, days: Day[]): Promise<number> {
  const { tx, context, cause, report } = run;
  await tx.run`SAVEPOINT holidays`;
  try {
    return await changeHolidays(
      tx,
      context,
      days.map(({ holiday }) => holiday),
      cause,
    );
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    await tx.run`ROLLBACK TO SAVEPOINT holidays`;
    if (days.length > 1) for (const half of chunksOf(days, Math.ceil(days.length / 2))) await change(run, half);
    else for (const row of days[0]?.rows ?? []) report.refuse(row, 'date', { code: 'refused', problem: factOf(error) });
    return 0;
  }
}

/** Only the sender can know that a list is complete, so only `completeYear` covers a year. */
async function coverYears({ tx, report, completeYear }: Run, years: RegionYear[]) {
  const calendar = await loadCalendar(tx, ALL_TIME);
  const open = years.filter(({ region, year }) => !calendar.covers(region, year));
  const coveredYears = open.filter(({ year }) => year === completeYear);
  const uncoveredYears = open.filter(({ year }) => year !== completeYear);
  await markYearsCovered(tx, coveredYears);
  for (const { region, year } of coveredYears) {
    const lacks = fixedHolidaysOf(region, year).filter((date) => !calendar.holidayOn(region, date));
    report.warnings.push({ code: 'year-covered', region, year, lacks });
  }
  for (const each of uncoveredYears) report.warnings.push({ code: 'year-not-covered', ...each });
  return { coveredYears, uncoveredYears };
}

export const holidayImporter: Importer<HolidayRow> = {
  maxRows: 100_000,
  columns: HOLIDAY_COLUMNS,
  needs: [['date'], ['name']],
  refused: { labels: ['employeeId', ...employeeIdColumn.labels], fault: { code: 'personal-holidays' } },
  key: ['region', 'date', 'name'],
  schema: holidayRow,

  async apply(run, all, flawed) {
    const { tx, report, completeYear } = run;
    const days = daysOf(run, all, flawed);
    const named = days.map(({ holiday: { region, date } }) => ({ region, year: yearOf(date) }));
    const years = [...indexBy(named, ({ region, year }) => `${region} ${year}`).values()];
    if (completeYear && report.errors.length === 0 && !years.some(({ year }) => year === completeYear))
      throw invalidField('completeYear', 'must be a year that the file has holidays in');
    // Working out a year's public holidays is slow, and every submission waits while the calendar is locked.
    for (const { region, year } of years) await nextTurn(publicHolidays(region, year));

    await lock(tx, { calendar: 'exclusive' });
    const calendar = await loadCalendar(tx, ALL_TIME);
    const stillPublic: { row: number }[] = [];
    const changed = days.flatMap(({ rows, holiday }) => {
      const before = calendar.holidayOn(holiday.region, holiday.date) ?? null;
      const stored = calendar.dayOf(holiday);
      const { name, part = stored.part } = holiday;
      const after = calendar.dayAfterImport({ ...holiday, part });
      const isSameName = name === null ? stored.name === null : (before && readName(before)) === name;
      const isSame = isSameName && after.part === stored.part && after.hidesPublic === stored.hidesPublic;
      const isPublic = publicHolidays(holiday.region, yearOf(holiday.date))?.has(holiday.date);
      if (name === null && holiday.hidesPublic === undefined && isPublic && !after.hidesPublic)
        stillPublic.push(...rows.map((row) => ({ row })));
      for (const row of rows) report.record(row, isSame ? 'unchanged' : before === null ? 'created' : 'updated');
      return isSame ? [] : { rows, holiday: { ...holiday, part } };
    });
    report.warnOf(stillPublic, 'public-holiday-stays');
    // Days that return go first, since they may be what pays for the others.
    const mayCharge = ({ holiday }: Day) => Number(holiday.name === null || holiday.hidesPublic === true);
    changed.sort((a, b) => mayCharge(a) - mayCharge(b));
    await run.balances.watch(await employeesAwayOn(run, distinct(changed.map(({ holiday }) => holiday.date)).sort()));
    let recounted = 0;
    for (const chunk of chunksOf(changed, HOLIDAYS_AT_ONCE)) recounted += await change(run, chunk);
    report.extras = { recounted, ...(await coverYears(run, years)) };
  },
};
