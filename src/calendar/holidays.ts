// Public holidays together with the company's changes to them.
import { z } from 'zod';
import type { Transaction } from '../base/database/database.js';
import { recordsOf, type Sql } from '../base/database/sql.js';
import { datesIn, yearOf, type IsoDate, type Period } from '../base/dates.js';
import { anyCase, externalId, isoDate, optional } from '../base/fields.js';
import { Problem } from '../base/problem.js';
import { publicHolidays, regionField } from './regions.js';
import { PARTS, type Part } from './work-week.rules.js';
import type { Free } from './working-time.rules.js';

/** A null name takes the holiday away. */
export interface HolidayChange {
  region: string;
  date: IsoDate;
  name: string | null;
  part?: Part | null;
}

export const holidayInput = z.strictObject({
  region: regionField,
  date: isoDate,
  name: externalId,
  part: optional(anyCase(PARTS)).describe('The half of the working day that is free. By default, all of it'),
});

const CALENDAR_LOCK = 7_420_251;

/** Held by whoever counts days, so that no holiday or leave type changes meanwhile. */
export async function shareCalendar(tx: Transaction): Promise<void> {
  await tx.rows`SELECT pg_advisory_xact_lock_shared(${CALENDAR_LOCK})`;
}

export async function lockCalendar(tx: Transaction): Promise<void> {
  // Every submission queues behind this wait, so it is kept short, and the transaction runs again instead.
  await tx.run`SET LOCAL lock_timeout = 500`;
  await tx.run`SELECT pg_advisory_xact_lock(${CALENDAR_LOCK})`;
}

export class Calendar {
  private readonly changes: Map<string, string | null>;
  private readonly importedYears: Set<string>;

  constructor(changes: HolidayChange[], importedYears: { region: string; year: number }[]) {
    this.changes = new Map(changes.map(({ region, date, name }) => [`${region} ${date}`, name]));
    this.importedYears = new Set(importedYears.map(({ region, year }) => `${region} ${year}`));
  }

  holidayOn(region: string, date: IsoDate): string | undefined {
    const changed = this.changes.get(`${region} ${date}`);
    return changed === undefined ? publicHolidays(region, yearOf(date))?.get(date) : (changed ?? undefined);
  }

  freeOn(region: string, date: IsoDate): Free | undefined {
    return this.holidayOn(region, date) === undefined ? undefined : 'day';
  }

  covers(region: string, year: number): boolean {
    return publicHolidays(region, year) !== undefined || this.importedYears.has(`${region} ${year}`);
  }

  requireCovered(region: string, { startDate, endDate }: Period): void {
    for (let year = yearOf(startDate); year <= yearOf(endDate); year++) {
      if (this.covers(region, year)) continue;
      const detail = `There are no holidays for ${region} in ${year}, so days cannot be counted. Import that year's holidays first.`;
      throw new Problem('calendar-not-covered', detail, { region, year });
    }
  }

  holidaysIn(region: string, period: Period) {
    this.requireCovered(region, period);
    return datesIn(period).flatMap((date) => {
      const name = this.holidayOn(region, date);
      return name
        ? { date, name, source: this.changes.has(`${region} ${date}`) ? ('company' as const) : ('public' as const) }
        : [];
    });
  }
}

/** It answers rightly for dates in `period` only. */
export async function loadCalendar(sql: Sql, { startDate, endDate }: Period): Promise<Calendar> {
  const rows = await sql.rows<HolidayChange | { region: string; date: null; year: number }>`
    SELECT region, date, name, NULL AS year FROM holiday_changes WHERE date BETWEEN ${startDate}::date AND ${endDate}::date
    UNION ALL SELECT region, NULL, NULL, year FROM imported_years`;
  return new Calendar(
    rows.filter((row) => row.date !== null),
    rows.filter((row) => row.date === null),
  );
}

export async function storeHolidayChanges(tx: Transaction, changes: HolidayChange[]): Promise<void> {
  await tx.run`
    INSERT INTO holiday_changes (region, date, name) SELECT region, date, name FROM ${recordsOf('holiday_changes', changes)}
    ON CONFLICT (region, date) DO UPDATE SET name = excluded.name`;
  // Only the removal of a public holiday is remembered. Any other would hide one that later data brings.
  const spent = changes.filter(
    ({ region, date, name }) => name === null && !publicHolidays(region, yearOf(date))?.has(date),
  );
  if (spent.length === 0) return;
  await tx.run`
    DELETE FROM holiday_changes WHERE (region, date) IN (SELECT region, date FROM ${recordsOf('holiday_changes', spent)})`;
}
