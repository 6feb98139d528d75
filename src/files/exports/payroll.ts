// The exports for payroll.
import type { IsoDate } from '../../base/dates.js';
import { chunksOf } from '../../base/lists.js';
import { toDays } from '../../base/units.js';
import { EMPLOYEES_A_READ } from '../../bulk/selection.js';
import { possiblyAbsent, readAbsences } from '../../year/payroll/absences.js';
import { listLines, type Run } from '../../year/payroll/run-queries.js';
import { readDate } from '../cells/dates.rules.js';
import { employeeIdColumn, leaveTypeColumn } from '../imports/common-columns.js';
import { EMPLOYEE_COLUMNS } from '../imports/employees.js';
import { amount, columnsOf, type ExportTable } from './table.js';

const LINES_A_PAGE = 1000;

const AMOUNTS = { days: amount('일수'), hours: amount('시간') };

export const absencesExport: ExportTable<{ from: IsoDate; to: IsoDate }> = {
  name: 'absences',
  columns: columnsOf({ employeeId: employeeIdColumn, leaveType: leaveTypeColumn, ...AMOUNTS }),
  async *pages({ sql }, { from, to }) {
    const filter = { scope: 'all', from, to } as const;
    for (const employeeIds of chunksOf(await possiblyAbsent(sql, filter, ''), EMPLOYEES_A_READ))
      yield (await readAbsences(sql, employeeIds, filter)).map((absence) => ({ ...absence }));
  },
};

export const payrollLinesExport: ExportTable<{ run: Run }> = {
  name: 'payroll-run',
  columns: columnsOf({
    employeeId: employeeIdColumn,
    name: EMPLOYEE_COLUMNS.name,
    team: EMPLOYEE_COLUMNS.team,
    leaveType: leaveTypeColumn,
    date: { labels: ['날짜'], read: readDate },
    ...AMOUNTS,
  }),
  async *pages({ sql }, { run }) {
    for (let page = await listLines(sql, run, {}, LINES_A_PAGE); page.length > 0;) {
      yield page.map((line) => ({ ...line, days: toDays(line.units) }));
      page = await listLines(sql, run, { after: page.at(-1) }, LINES_A_PAGE);
    }
  },
};
