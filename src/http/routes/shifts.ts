// An employee's shifts, date by date.
import { z } from 'zod';
import type { Sql } from '../../base/database/sql.js';
import { datesIn, lengthOf, type IsoDate } from '../../base/dates.js';
import { fault, fromThenTo, isoDate } from '../../base/fields.js';
import { loadCalendar } from '../../calendar/holidays.js';
import { rosteredOn } from '../../calendar/roster.rules.js';
import { scheduleOn, usualShiftsOn } from '../../calendar/schedule.rules.js';
import { PARTS } from '../../calendar/work-week.rules.js';
import type { Employee } from '../../people/employees.js';
import { MAX_DATES_A_REQUEST, singleDatesField, withSingleDates } from '../../people/shift-changes.rules.js';
import { listOf, offsetFields } from '../pages.js';
import { route, type Route, type Services } from '../route.js';
import { aboutEmployee, changingEmployees, EMPLOYEE_PATH, employeeParams } from './employees.js';

const MAX_DATES_LISTED = 366;

const shiftsQuery = z
  .strictObject({ from: isoDate, to: isoDate, ...offsetFields })
  .check(fromThenTo)
  .refine(({ from, to }) => !(lengthOf({ startDate: from, endDate: to }) > MAX_DATES_LISTED), {
    path: ['to'],
    ...fault({ code: 'too-many-dates', limit: MAX_DATES_LISTED, message: 'must be within a year of from' }),
  });

const dateSchema = z.object({
  date: z.iso.date(),
  shifts: z.array(z.string()).describe('Those that start on this date, holidays aside'),
  isSet: z.boolean().describe('They were set for this single date'),
  usual: z.array(z.string()).describe('What the schedule gives'),
  worksHolidays: z.boolean(),
  holiday: z
    .object({ name: z.string(), part: z.enum(PARTS).nullable() })
    .nullable()
    .describe("Of the employee's region"),
});

async function listShifts(sql: Sql, employee: Employee, from: IsoDate, to: IsoDate) {
  const period = { startDate: from, endDate: to };
  const calendar = await loadCalendar(sql, period);
  return datesIn(period).map((date) => {
    const set = rosteredOn(employee.roster, date);
    const usual = usualShiftsOn(employee, date);
    const { region, worksHolidays = false } = scheduleOn(employee, date);
    const holiday = calendar.holidayAt({ region, date });
    return {
      date,
      shifts: set ?? usual,
      isSet: set !== null,
      usual,
      worksHolidays,
      holiday: holiday ? { name: holiday.name, part: holiday.part } : null,
    };
  });
}

export function shiftRoutes(services: Services): Route[] {
  const { database } = services;
  const { changing, revise } = changingEmployees(services);
  return [
    route({
      ...changing,
      method: 'put',
      path: `${EMPLOYEE_PATH}/shifts`,
      summary: 'Set the shifts of single dates, and recount the leave that they reach',
      refusals: ['not-found', 'overlap', 'calendar-not-covered'],
      params: employeeParams,
      body: singleDatesField.describe(
        `By date, its shifts. An empty list frees it, and null gives it back to the schedule. At most ${MAX_DATES_A_REQUEST} dates`,
      ),
      handle: (call) => revise(call, (stored) => withSingleDates(stored, call.body)),
    }),
    route({
      method: 'get',
      path: `${EMPLOYEE_PATH}/shifts`,
      summary: 'List the shifts of each date, for up to a year',
      needs: 'read',
      params: employeeParams,
      query: shiftsQuery,
      answer: listOf(dateSchema),
      handle: (call) =>
        aboutEmployee(database, call, async (sql, employee) =>
          call.page(await listShifts(sql, employee, call.query.from, call.query.to)),
        ),
    }),
  ];
}
