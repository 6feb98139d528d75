// Recounts plans when a release brings other public holidays.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { yearOf } from '../base/dates.js';
import { distinct } from '../base/lists.js';
import type { Loop } from '../base/loop.js';
import { logPublicHolidays } from '../calendar/holidays.js';
import { publicHolidays } from '../calendar/regions.js';
import type { Parts } from '../context.js';
import { holidayRecount, recountOrder } from './holiday-changes.js';
import { addLongWork } from './long-work.js';

async function builtInDates(region: string, year: number) {
  // Working out a year takes milliseconds, and there may be hundreds.
  await nextTurn();
  const holidays = publicHolidays(region, year);
  return holidays && [...holidays.keys()];
}

async function recountWhatChanged(parts: Parts): Promise<void> {
  for (const { region, year, dates: before } of await parts.database.sql.prisma.countedYear.findMany()) {
    const dates = (await builtInDates(region, year)) ?? before;
    const changed = [...before, ...dates].filter((date) => before.includes(date) !== dates.includes(date));
    if (changed.length === 0) continue;
    await parts.database.transaction(async (tx) => {
      const where = { region, year, dates: { equals: before } };
      // Another process may have started at the same time.
      if ((await tx.prisma.countedYear.updateMany({ where, data: { dates } })).count === 0) return;
      const days = changed.map((date) => ({ region, date }));
      await logPublicHolidays(tx, days);
      await addLongWork(tx, parts.context, holidayRecount, recountOrder(days, { code: 'holiday-update' }));
    });
  }
}

/** Each region in use, for the years around today and any other in which a plan ends or starts. */
async function noteYearsInUse({ database, context }: Parts): Promise<void> {
  const [regions, plans] = await database.snapshot(
    (sql) =>
      sql.batch((batch) => [
        batch.rows<{ region: string }>`
        SELECT DISTINCT schedule ->> 'region' AS region FROM employees, jsonb_array_elements(schedules) schedule`,
        batch.rows<{ first: number; last: number }>`
        SELECT DISTINCT date_part('year', "startDate") AS first, date_part('year', "endDate") AS last FROM plans`,
      ]),
    { bulk: true },
  );
  const thisYear = yearOf(context.clock.today());
  const spans = [{ first: thisYear - 1, last: thisYear + 2 }, ...plans];
  const years = distinct(
    spans.flatMap(({ first, last }) => Array.from({ length: last - first + 1 }, (_, index) => first + index)),
  );
  for (const region of distinct([context.region, ...regions.map((row) => row.region)])) {
    const data = [];
    for (const year of years) data.push({ region, year, dates: (await builtInDates(region, year)) ?? [] });
    await database.sql.prisma.countedYear.createMany({ data, skipDuplicates: true });
  }
}

/** It compares only at start: later, a difference would mean that a newer release is running beside this one. */
export function builtInHolidaysLoop(parts: Parts): Loop {
  let hasCompared = false;
  async function runOnce() {
    if (!hasCompared) await recountWhatChanged(parts);
    hasCompared = true;
    await noteYearsInUse(parts);
    return undefined;
  }
  return { name: 'built-in-holidays', everyMs: 3_600_000, runOnce };
}
