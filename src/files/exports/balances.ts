import { readBalances } from '../../balances/balances.js';
import { employeePages } from '../../people/employees.js';
import { EMPLOYEE_COLUMNS } from '../imports/employee-columns.js';
import { PERMIT_COLUMNS } from '../imports/permit-columns.js';
import { columnsOf, type ExportTable } from './table.js';

export const balances: ExportTable = {
  columns: columnsOf(
    {
      employeeId: 'text',
      name: 'text',
      team: 'text',
      leaveType: 'text',
      on: 'date',
      granted: 'number',
      reserved: 'number',
      used: 'number',
      available: 'number',
      advanced: 'number',
      availableHours: 'number',
    },
    {
      ...EMPLOYEE_COLUMNS,
      ...PERMIT_COLUMNS,
      on: { labels: ['기준일'] },
      granted: { labels: ['부여일수'] },
      reserved: { labels: ['예약일수'] },
      available: { labels: ['잔여일수'] },
      advanced: { labels: ['당겨 쓴 일수'] },
      availableHours: { labels: ['잔여 시간'] },
    },
  ),
  async *pages(database, { on }) {
    for await (const page of employeePages(database.sql, 200)) {
      const held = await database.snapshot((sql) =>
        readBalances(
          sql,
          page.map(({ employeeId }) => employeeId),
          on,
        ),
      );
      yield page.flatMap(({ employeeId, name, team }) =>
        (held.get(employeeId) ?? []).map((balance) => ({
          ...balance,
          employeeId,
          name,
          team,
          on,
          availableHours: balance.hours.available,
        })),
      );
    }
  },
};
