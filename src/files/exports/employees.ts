import { scheduleOn, weekOf } from '../../calendar/schedule.rules.js';
import type { IsoDate } from '../../base/dates.js';
import { employeePages, type Employee } from '../../people/employees.js';
import { writeEmployments, writeSchedules } from '../cells/histories.rules.js';
import { writeNames } from '../cells/values.rules.js';
import { writeWeek } from '../cells/work-week.rules.js';
import { EMPLOYEE_COLUMNS } from '../imports/employee-columns.js';
import { columnsOf, type ExportTable } from './table.js';

function employeeRow(employee: Employee, today: IsoDate) {
  const { schedules, earlierEmployments, aliases, leads } = employee;
  const shown = scheduleOn(employee, today);
  return {
    ...employee,
    ...shown,
    workWeek: writeWeek(weekOf(shown)),
    reducedHours: shown.reducedHours ? 'yes' : 'no',
    schedules: schedules[1] && writeSchedules(schedules, shown),
    earlierEmployments: writeEmployments(earlierEmployments),
    aliases: writeNames(aliases),
    leads: writeNames(leads),
  };
}

export const employees: ExportTable = {
  columns: columnsOf(
    {
      employeeId: 'text',
      name: 'text',
      team: 'text',
      region: 'text',
      hiredOn: 'date',
      lastWorkingDay: 'date',
      workWeek: 'text',
      accrual: 'text',
      accrualFrom: 'date',
      schedules: 'text',
      fullTimeHours: 'number',
      reducedHours: 'text',
      earlierEmployments: 'text',
      aliases: 'text',
      leads: 'text',
    },
    EMPLOYEE_COLUMNS,
  ),
  async *pages({ sql }, { on }) {
    for await (const page of employeePages(sql)) yield page.map((employee) => employeeRow(employee, on));
  },
};
