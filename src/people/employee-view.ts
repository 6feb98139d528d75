// An employee as the API shows them.
import { z } from 'zod';
import type { IsoDate } from '../base/dates.js';
import { scheduleOn, weekOf, type Terms } from '../calendar/schedule.rules.js';
import { WEEKDAYS } from '../calendar/work-week.rules.js';
import type { Employee } from './employees.js';
import { ACCRUAL_BASES } from './employments.rules.js';
import { countAlike } from './schedule-changes.rules.js';

const PRIVATE = 'Left out for a reader or team lead';

const termFields = {
  workWeek: z.partialRecord(z.enum(WEEKDAYS), z.array(z.string())),
  region: z.string(),
  fullTimeHours: z.number(),
  reducedHours: z.boolean().optional().describe(PRIVATE),
};

const employmentFields = {
  hiredOn: z.iso.date().nullable(),
  lastWorkingDay: z.iso.date().nullable(),
  accrual: z.enum(ACCRUAL_BASES).nullable(),
  accrualFrom: z.iso.date().nullable(),
};

export const employeeSchema = z.object({
  employeeId: z.string(),
  name: z.string().nullable(),
  team: z.string().nullable(),
  aliases: z.array(z.string()).optional().describe(PRIVATE),
  leads: z.array(z.string()),
  ...employmentFields,
  ...termFields,
  schedules: z
    .array(z.object({ from: z.iso.date().nullable(), ...termFields }))
    .describe("In order. The first holds from the start. The employee's own fields show today's"),
  earlierEmployments: z.array(z.object(employmentFields)).describe('Those before a rehire, in order'),
});

export function showEmployee(employee: Employee, today: IsoDate, seesPrivate: boolean): z.input<typeof employeeSchema> {
  const { employeeId, name, team, aliases, leads, hiredOn, lastWorkingDay, accrual, accrualFrom } = employee;
  const showTerms = (terms: Terms) => ({
    workWeek: weekOf(terms),
    region: terms.region,
    fullTimeHours: terms.fullTimeHours,
    ...(seesPrivate && { reducedHours: terms.reducedHours }),
  });
  // A schedule that differs only in `reducedHours` would give that away by being there.
  const schedules = employee.schedules.filter((schedule, index, all) => {
    const before = all[index - 1];
    return seesPrivate || !before || !countAlike(before, schedule);
  });
  return {
    employeeId,
    name,
    team,
    ...(seesPrivate && { aliases }),
    leads,
    hiredOn,
    lastWorkingDay,
    accrual,
    accrualFrom,
    ...showTerms(scheduleOn(employee, today)),
    schedules: schedules.map((schedule) => ({ from: schedule.from, ...showTerms(schedule) })),
    earlierEmployments: employee.earlierEmployments,
  };
}
