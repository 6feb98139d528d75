import { setImmediate as nextTurn } from 'node:timers/promises';
import type { z } from 'zod';
import { recordsOf } from '../../base/database/sql.js';
import { ALL_TIME, yearOf } from '../../base/dates.js';
import { chunksOf, groupBy } from '../../base/lists.js';
import { Problem } from '../../base/problem.js';
import {
  holidayInput,
  loadCalendar,
  lockCalendar,
  type Calendar,
  type HolidayChange,
} from '../../calendar/holidays.js';
import { publicHolidays } from '../../calendar/regions.js';
import { changeHolidays } from '../../kinds/leave/plans/holiday-changes.js';
import { readDate } from '../cells/dates.rules.js';
import { readName } from '../cells/values.rules.js';
import { judgeList } from './coverage.rules.js';
import type { Importer, Line, Run } from './importer.js';

const HOLIDAYS_AT_ONCE = 5000;

const holidayRow = holidayInput.extend({
  region: holidayInput.shape.region.optional(),
  name: holidayInput.shape.name.nullable(),
});

/** Gives the number of plans recounted. A refusal names no date, so the lines are halved until it has its row. */
async function change(run: Run, lines: Line<HolidayChange>[]): Promise<number> {
  const { tx, context, cause, report } = run;
  await tx.run`SAVEPOINT holidays`;
  try {
    return await changeHolidays(
      tx,
      context,
      lines.map(({ value }) => value),
      cause,
    );
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    await tx.run`ROLLBACK TO SAVEPOINT holidays`;
    if (lines.length > 1) for (const half of chunksOf(lines, Math.ceil(lines.length / 2))) await change(run, half);
    else report.refuse(lines[0]?.row ?? 0, 'date', error.message);
    return 0;
  }
}

async function coverYears({ tx, report }: Run, calendar: Calendar, years: HolidayChange[][]) {
  const [coveredYears, uncoveredYears] = [[], []] as [
    { region: string; year: number }[],
    { region: string; year: number }[],
  ];
  for (const holidays of years) {
    const { region, date } = holidays[0] as HolidayChange;
    const year = yearOf(date);
    if (calendar.covers(region, year)) continue;
    const dates = holidays.filter(({ name }) => name !== null).map((holiday) => holiday.date);
    const { isYearList, lacks } = judgeList(region, dates);
    (isYearList ? coveredYears : uncoveredYears).push({ region, year });
    const check =
      lacks.length > 0
        ? ` The file lacks these usual holidays: ${lacks.map((day) => `${year}-${day}`).join(', ')}.`
        : '';
    report.warnings.push(
      isYearList
        ? `${region} ${year} becomes covered: leave can be booked in it, and any date that was not imported is a normal day.${check}`
        : `${region} ${year} stays without a calendar, because these dates are not its list of public holidays. Import that list before leave is booked in it.`,
    );
  }
  await tx.run`INSERT INTO imported_years SELECT * FROM ${recordsOf('imported_years', coveredYears)}`;
  return { coveredYears, uncoveredYears };
}

export const holidayImporter: Importer<z.output<typeof holidayRow>> = {
  maxRows: 100_000,
  columns: {
    date: { labels: ['날짜', '일자', 'locdate'], read: readDate },
    name: {
      labels: ['이름', '휴일명', '공휴일명', '명칭', 'holiday', 'holiday name', 'dateName'],
      read: readName,
      clearable: true,
    },
    region: { labels: ['지역', '휴일 지역'] },
  },
  needs: [['date'], ['name']],
  schema: holidayRow,

  async apply(run, all) {
    const { tx, context, report } = run;
    const lines = report.withoutRepeats(
      all.map(({ row, value }) => ({ row, value: { ...value, region: value.region ?? context.region } })),
      ({ value }) => `${value.region} ${value.date}`,
      'date',
      'Keep one row for each date, with both names in one cell',
    );
    const years = [
      ...groupBy(
        lines.map(({ value }) => value),
        ({ region, date }) => `${region} ${yearOf(date)}`,
      ).values(),
    ];
    // Working out a year's public holidays is slow, and every submission waits while the calendar is locked.
    for (const [first] of years) await nextTurn(first && publicHolidays(first.region, yearOf(first.date)));

    await lockCalendar(tx);
    const calendar = await loadCalendar(tx, ALL_TIME);
    const changed = lines.filter(({ row, value: { region, date, name } }) => {
      const before = calendar.holidayOn(region, date) ?? null;
      report.record(row, before === name ? 'unchanged' : before === null ? 'created' : 'updated');
      return before !== name;
    });
    // Days that return go first, since they may be what pays for the others.
    changed.sort((a, b) => Number(a.value.name === null) - Number(b.value.name === null));
    let recounted = 0;
    for (const chunk of chunksOf(changed, HOLIDAYS_AT_ONCE)) recounted += await change(run, chunk);
    report.extras = { recounted, ...(await coverYears(run, calendar, years)) };
  },
};
