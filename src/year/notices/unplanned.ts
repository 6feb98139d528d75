// The leave for which a first notice still waits for the employee's dates.
import { z } from 'zod';
import type { Sql } from '../../base/database/sql.js';
import type { Context } from '../../context.js';
import { FreeDays } from './free-days.js';
import { leftoverSchema, leftoversOn } from './leftovers.js';
import { noticesOf } from './notices.js';
import { replyBy } from './windows.rules.js';

export const unplannedSchema = leftoverSchema.pick({ validTo: true, days: true, hours: true }).extend({
  noticeId: z.uuid().describe('The first notice'),
  replyBy: z.iso.date().describe('After this day, the employer may set the dates'),
});

/** As it stands today, so the days of a rejected request are unplanned again. Give it a snapshot. */
export async function unplannedLeaveOf(sql: Sql, context: Context, employeeId: string) {
  const today = context.clock.today();
  // An employee's page asks often, and for most of the year no notice is open.
  if ((await noticesOf(sql, [employeeId])).every(({ validTo }) => validTo < today)) return [];
  const freeDays = await FreeDays.read(sql, context, [employeeId], today);
  return (await leftoversOn(sql, [employeeId], today)).flatMap((leftover) => {
    const { validTo, days, hours, notices } = leftover;
    if (!notices.first || notices.second || !freeDays.hasAny(leftover)) return [];
    return { noticeId: notices.first.id, validTo, days, hours, replyBy: replyBy(notices.first) };
  });
}
