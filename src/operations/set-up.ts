// How far an installation has been set up. It is read from the records and settings, so nobody ticks anything off.
import { yearOf } from '../base/dates.js';
import { sole } from '../base/problem.js';
import { loadCalendar } from '../calendar/holidays.js';
import type { Parts } from '../context.js';
import { withoutLeave, withoutOpeningBalance } from './without-leave.js';

type Counts = Record<
  | 'holidayChanges'
  | 'employees'
  | 'employeesWithoutLeave'
  | 'employeesWithoutOpeningBalance'
  | 'employeesWithEmail'
  | 'keys',
  number
>;
type Signs = Record<'hasOwnRules' | 'hasEnteredPermits' | 'hasPlans' | 'hasApprovalMessages', boolean>;

export async function readSetUp({ database: { sql }, context: { clock, region }, settings }: Parts) {
  const today = clock.today();
  const calendar = await loadCalendar(sql, { startDate: today, endDate: today });
  const records = await sql.rows<Counts & Signs>`
    SELECT
      EXISTS (SELECT FROM edits WHERE record IN ('leave-type', 'team') AND by IS NOT NULL) AS "hasOwnRules",
      (SELECT count(*) FROM holiday_changes) AS "holidayChanges",
      count(*) AS employees,
      count(email) AS "employeesWithEmail",
      (SELECT count(*) ${withoutLeave(today)}) AS "employeesWithoutLeave",
      (SELECT count(*) ${withoutOpeningBalance(today)}) AS "employeesWithoutOpeningBalance",
      EXISTS (SELECT FROM permits WHERE origin = 'manual') AS "hasEnteredPermits",
      EXISTS (SELECT FROM plans) AS "hasPlans",
      EXISTS (SELECT FROM approval_messages WHERE outcome <> 'invalid') AS "hasApprovalMessages",
      (SELECT count(*) FROM api_keys WHERE "revokedAt" IS NULL) AS keys
    FROM employees`;
  const { APPROVAL_CONNECTOR, APPROVAL_HOOK_SECRET, APPROVAL_SERVICE_URL, AMQP_URL } = settings;
  return {
    ...sole(records),
    knowsPublicHolidays: calendar.covers(region, yearOf(today)),
    hasApprovalSettings: Boolean(APPROVAL_CONNECTOR ?? APPROVAL_HOOK_SECRET ?? APPROVAL_SERVICE_URL ?? AMQP_URL),
    hasCompanySignIn: Boolean(settings.OIDC_CLIENT_ID),
    hasMail: Boolean(settings.SMTP_URL),
  };
}
