// Public holidays together with the company's changes to them.
import { z } from 'zod';
import type { Transaction } from '../base/database/database.js';
import { fragment, type Sql } from '../base/database/sql.js';
import { Table } from '../base/database/table.js';
import { datesIn, yearOf, type IsoDate, type Period } from '../base/dates.js';
import { editOf, LEAVEBOOK, logEdits, type Editor, type LoggedRecord } from '../base/edit-log.js';
import { anyCase, externalId, isoDate, optional } from '../base/fields.js';
import { indexBy } from '../base/lists.js';
import { Problem } from '../base/problem.js';
import { publicHolidays, regionField } from './regions.js';
import type { Free, Holidays } from './schedule.rules.js';
import { PARTS, type Part } from './work-week.rules.js';

/** The kind of job that recounts plans after holidays have changed. `year/` runs it. */
export const HOLIDAY_RECOUNT = 'holiday-recount';

export interface RegionDay {
  region: string;
  date: IsoDate;
}

export interface RegionYear {
  region: string;
  year: number;
}

/** A null name removes a holiday. */
export interface HolidayChange extends RegionDay {
  name: string | null;
  part?: Part | null;
  /** A file may say whether the public holiday of that date is removed. */
  hidesPublic?: boolean;
}

/** What the company has made of a date. `name` and `part` are those of its own holiday, if it has one. */
export type HolidayOverride = Required<HolidayChange>;

export const holidayInput = z.strictObject({
  region: regionField,
  date: isoDate,
  name: externalId,
  part: optional(anyCase(PARTS)).describe('The half of the working day that is free. By default, all of it'),
});

const overridesTable = new Table<HolidayOverride>('holiday_changes', {
  region: 'text',
  date: 'date',
  name: 'text',
  part: 'text',
  hidesPublic: 'boolean',
});

export const keyOfDay = ({ region, date }: RegionDay) => `${region} ${date}`;

const publicName = (region: string, date: IsoDate) => publicHolidays(region, yearOf(date))?.get(date);

export class Calendar implements Holidays {
  private readonly days: Map<string, HolidayOverride>;

  constructor(
    days: HolidayOverride[],
    private readonly importedYears: RegionYear[],
  ) {
    this.days = indexBy(days, keyOfDay);
  }

  dayOf({ region, date }: RegionDay): HolidayOverride {
    return this.days.get(keyOfDay({ region, date })) ?? { region, date, name: null, part: null, hidesPublic: false };
  }

  dayAfter({ region, date, name, part = null }: HolidayChange): HolidayOverride {
    if (name !== null) return { ...this.dayOf({ region, date }), name, part };
    // Only the removal of a public holiday is remembered. Any other would hide one that later data brings.
    return { region, date, name, part: null, hidesPublic: publicName(region, date) !== undefined };
  }

  /** The company's own holiday goes first, and leaves a public one in place. */
  dayAfterRemoval(at: RegionDay): HolidayOverride {
    const day = this.dayOf(at);
    return day.name === null ? this.dayAfter(day) : { ...day, name: null, part: null };
  }

  /** A removal takes the company's own holiday, and the same file again must not go on to take the public one. */
  dayAfterImport(change: HolidayChange): HolidayOverride {
    const { region, date, name, hidesPublic } = change;
    if (hidesPublic !== undefined)
      return { ...this.dayAfter(change), hidesPublic: hidesPublic && publicName(region, date) !== undefined };
    const stored = this.days.get(keyOfDay(change));
    return name === null && stored ? { ...stored, name, part: null } : this.dayAfter(change);
  }

  with(days: HolidayOverride[]): Calendar {
    return new Calendar([...this.days.values(), ...days], this.importedYears);
  }

  holidayOn(region: string, date: IsoDate): string | undefined {
    const day = this.days.get(keyOfDay({ region, date }));
    return day?.name ?? (day?.hidesPublic ? undefined : publicName(region, date));
  }

  freeOn(region: string, date: IsoDate): Free | undefined {
    const day = this.days.get(keyOfDay({ region, date }));
    if (!day?.hidesPublic && publicName(region, date) !== undefined) return 'day';
    return day?.name ? (day.part ?? 'day') : undefined;
  }

  covers(region: string, year: number): boolean {
    if (publicHolidays(region, year)) return true;
    return this.importedYears.some((each) => each.region === region && each.year === year);
  }

  requireCovered(region: string, { startDate, endDate }: Period): void {
    for (let year = yearOf(startDate); year <= yearOf(endDate); year++)
      if (!this.covers(region, year)) throw new Problem('calendar-not-covered', { region, year });
  }

  /** As people see it. */
  holidayAt({ region, date }: RegionDay) {
    const name = this.holidayOn(region, date);
    const free = this.freeOn(region, date);
    const source = this.dayOf({ region, date }).name === null ? ('public' as const) : ('company' as const);
    return name && free ? { date, name, part: free === 'day' ? null : free, source } : undefined;
  }

  holidaysIn(region: string, period: Period) {
    this.requireCovered(region, period);
    return datesIn(period).flatMap((date) => this.holidayAt({ region, date }) ?? []);
  }
}

/** It answers rightly for dates in `period` only. It fits into a batch. */
export async function loadCalendar(
  sql: Sql,
  { startDate, endDate }: Period,
  unsaved: HolidayOverride[] = [],
): Promise<Calendar> {
  const [days, importedYears] = await sql.batch((batch) => [
    overridesTable.select(batch, fragment`WHERE date BETWEEN ${startDate}::date AND ${endDate}::date`),
    batch.rows<RegionYear>`SELECT region, year FROM imported_years`,
  ]);
  return new Calendar([...days, ...unsaved], importedYears);
}

export const listHolidayChanges = (sql: Sql) =>
  overridesTable.select(sql, fragment`WHERE name IS NOT NULL OR "hidesPublic" ORDER BY region, date`);

/** A holiday as people see it, whether it is the company's own or a public one. */
interface Holiday extends RegionDay {
  name?: string;
  part?: Part | null;
  source: 'public' | 'company';
  /** The company's own stands in place of a public one that was removed. */
  hidesPublic?: boolean;
}

const loggedHoliday: LoggedRecord<Holiday> = {
  record: 'holiday',
  keyOf: ({ region, date }) => `${region}/${date}`,
  fieldsOf: ({ name, part, source, hidesPublic }) => ({ name, part, source, hidesPublic: hidesPublic || null }),
};

function holidayOf(day: HolidayOverride): Holiday | undefined {
  const { region, date, name } = day;
  if (name !== null) return { ...day, name, source: 'company' };
  const ofPublic = day.hidesPublic ? undefined : publicName(region, date);
  return ofPublic === undefined ? undefined : { region, date, name: ofPublic, source: 'public' };
}

export const editOfHoliday = (calendar: Calendar, day: HolidayOverride) =>
  editOf(loggedHoliday, { before: holidayOf(calendar.dayOf(day)), after: holidayOf(day) });

/** For dates that a release has made public holidays, or no longer does. The name that one had is not known. */
export function logPublicHolidays(tx: Transaction, days: RegionDay[]): Promise<void> {
  const versions = days.map((day) => {
    const holiday: Holiday = { ...day, name: publicName(day.region, day.date), source: 'public' };
    return holiday.name === undefined ? { before: holiday } : { after: holiday };
  });
  return logEdits(tx, loggedHoliday, versions, LEAVEBOOK);
}

const among = (days: RegionDay[]) =>
  fragment`WHERE (region, date) IN (SELECT region, date FROM ${overridesTable.given(days, ['region', 'date'])})`;

/**
 * The caller has locked the calendar. Name a date once. A day that changes nothing is dropped, unless a file has just
 * uncovered its public holiday: `dayAfterImport` knows that by the empty row.
 */
export async function storeHolidayOverrides(tx: Transaction, days: HolidayOverride[], editor: Editor): Promise<void> {
  const stored = await overridesTable.select(tx, among(days));
  const calendar = new Calendar(stored, []);
  const versions = days.map((day) => ({ before: holidayOf(calendar.dayOf(day)), after: holidayOf(day) }));
  await logEdits(tx, loggedHoliday, versions, editor);
  await overridesTable.upsert(tx, days, ['region', 'date']);
  const dropped = days.filter(({ region, date }) => !editor.imported || publicName(region, date) === undefined);
  await tx.write`DELETE FROM holiday_changes ${among(dropped)} AND name IS NULL AND NOT "hidesPublic"`;
}

const loggedYear: LoggedRecord<RegionYear> = {
  record: 'holiday',
  keyOf: ({ region, year }) => `${region}/${year}`,
  fieldsOf: ({ year }) => ({ completeYear: year }),
};

/** From now on, a date of these years that is no holiday is a normal day. */
export async function markYearsCovered(tx: Transaction, years: RegionYear[], editor: Editor): Promise<void> {
  const added = await tx.prisma.importedYear.createManyAndReturn({ data: years, skipDuplicates: true });
  const versions = added.map((after) => ({ after }));
  await logEdits(tx, loggedYear, versions, editor);
}
