// A holiday added or removed after leave was booked.
import type { Cause } from '../base/causes.js';
import type { Transaction } from '../base/database/database.js';
import { ALL_TIME } from '../base/dates.js';
import { chunksOf, groupBy } from '../base/lists.js';
import { Problem } from '../base/problem.js';
import { loadCalendar, storeCompanyDays, type CompanyDay, type HolidayChange } from '../calendar/holidays.js';
import type { Context } from '../context.js';
import { lock } from '../plans/locks.js';
import { saveRecounts } from '../plans/recount.js';
import { followHolidays } from '../policies/attendance-jobs.js';
import {
  dropJobsFor,
  employeesOver,
  forLeaveOver,
  jobFor,
  oweRecounts,
  recountForHolidays,
  runHolidayJob,
  unlessOvertaken,
  type HolidayParts,
} from './holiday-jobs.js';

/** Tries the change on every plan and stores nothing, so that a refusal usually leaves no trace. */
async function rehearse(parts: HolidayParts, day: CompanyDay): Promise<void> {
  const { region, date } = day;
  await forLeaveOver(parts, day, async (tx, employeeIds) => {
    const order = { holidays: { region, dates: [date] }, unsavedHolidays: [day], allowOverdraft: false };
    const { recounts } = await recountForHolidays(tx, parts.context, employeeIds, order);
    for (const { refusal } of recounts) if (refusal) throw refusal;
    return [];
  });
}

/** Gives the change's job, or nothing if an earlier change of that date is still under way. */
function begin(parts: HolidayParts, day: CompanyDay, cause: Cause) {
  const { region, date } = day;
  return parts.database.transaction(async (tx) => {
    await lock(tx, { calendar: 'exclusive' });
    if (await jobFor(tx, day)) return undefined;
    const undoTo = (await loadCalendar(tx, { startDate: date, endDate: date })).dayOf(day);
    await storeCompanyDays(tx, [day]);
    await oweRecounts(tx, parts, [{ region, date, cause: { ...cause, code: 'holiday-change' }, undoTo }]);
    return jobFor(tx, day);
  });
}

/** Changes one date and every live plan over it, or refuses whole. A null name removes one holiday. Gives the number of plans recounted. */
export async function changeHoliday(parts: HolidayParts, change: HolidayChange, cause: Cause): Promise<number> {
  const { sql } = parts.database;
  let day: CompanyDay | undefined;
  for (;;) {
    const earlier = await jobFor(sql, change);
    if (earlier) await runHolidayJob(parts, earlier).catch(unlessOvertaken);
    const calendar = await loadCalendar(sql, { startDate: change.date, endDate: change.date });
    day ??= change.name === null ? calendar.dayAfterRemoval(change) : calendar.dayAfter(change);
    if (calendar.with(day).freeOn(day.region, day.date) !== 'day') await rehearse(parts, day);

    const job = await begin(parts, day, cause);
    const result = job && (await runHolidayJob(parts, job).catch(unlessOvertaken));
    if (result instanceof Problem) throw result;
    if (result !== undefined) return result;
  }
}

/** For a file, which is stored whole or not at all: the same in the caller's transaction. Name a date once. */
export async function changeHolidays(
  tx: Transaction,
  context: Context,
  changes: HolidayChange[],
  cause: Cause,
): Promise<number> {
  await lock(tx, { calendar: 'exclusive' });
  const calendar = await loadCalendar(tx, ALL_TIME);
  await storeCompanyDays(
    tx,
    changes.map((change) => calendar.dayAfterImport(change)),
    { imported: true },
  );
  await dropJobsFor(tx, changes);
  let recounted = 0;
  for (const [region, inRegion] of groupBy(changes, (change) => change.region)) {
    const changed = { region, dates: inRegion.map(({ date }) => date).sort() };
    for (const employeeIds of chunksOf(await employeesOver(tx, changed), 1000)) {
      const order = { holidays: changed, allowOverdraft: false };
      const { work, recounts } = await recountForHolidays(tx, context, employeeIds, order);
      for (const { refusal } of recounts) if (refusal) throw refusal;
      await saveRecounts(work, recounts, { ...cause, code: 'holiday-change' });
      recounted += recounts.length;
    }
  }
  await followHolidays(
    tx,
    changes.map(({ date }) => date),
    context.clock.now().toISOString(),
  );
  return recounted;
}
