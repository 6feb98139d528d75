// What each export holds. Its columns are those that the import reads.
import { chunksOf, groupBy } from '../../base/lists.js';
import { toDays } from '../../base/units.js';
import { employeePages, weekOf, type Employee } from '../../people/employees.js';
import type { HolidayChange } from '../../calendar/holidays.js';
import { reachOf } from '../../kinds/leave/permits/balance.rules.js';
import { balancesOn } from '../../kinds/leave/permits/balances.js';
import { liveLeaveOf, permitEntriesOf, permitsOf } from '../../kinds/leave/permits/permit-queries.js';
import { writeWeek, writeWeekHistory } from '../cells/work-week.rules.js';
import { ADJUSTMENT_COLUMNS, adjustedBy, permitKey } from '../imports/permit-rows.rules.js';
import { leavePlans } from './leave-plans.js';
import { REMOVED, type ExportTable } from './table.js';

const HOLIDAYS_A_PAGE = 1000;
const EMPLOYEES_A_PAGE = 200;

const idsOf = (page: Employee[]) => page.map(({ employeeId }) => employeeId);

const employees: ExportTable = {
  columns: {
    employeeId: 'text',
    name: 'text',
    team: 'text',
    region: 'text',
    hiredOn: 'date',
    lastWorkingDay: 'date',
    workWeek: 'text',
    accrual: 'text',
    accrualFrom: 'date',
    weekHistory: 'text',
  },
  async *pages({ sql }) {
    for await (const page of employeePages(sql))
      yield page.map((employee) => ({
        ...employee,
        workWeek: writeWeek(weekOf(employee)),
        weekHistory: employee.weekHistory?.[1] && writeWeekHistory(employee.weekHistory),
      }));
  },
};

const permits: ExportTable = {
  columns: {
    employeeId: 'text',
    permit: 'text',
    leaveType: 'text',
    validFrom: 'date',
    validTo: 'date',
    days: 'number',
    ...Object.fromEntries(ADJUSTMENT_COLUMNS.map(({ field }) => [field, 'number'])),
  },
  async *pages(database) {
    for await (const page of employeePages(database.sql, EMPLOYEES_A_PAGE)) {
      yield await database.snapshot(async (sql) => {
        const entries = groupBy(await permitEntriesOf(sql, idsOf(page)), ({ employeeId, permit }) =>
          permitKey(employeeId, permit),
        );
        return [...(await permitsOf(sql, idsOf(page))).values()].flat().map((permit) => {
          const own = entries.get(permitKey(permit.employeeId, permit.name)) ?? [];
          const sums = ADJUSTMENT_COLUMNS.map(
            ({ field, kind, sign }) => [field, toDays(sign * adjustedBy(own, kind)) || null] as const,
          );
          return { ...permit, permit: permit.name, days: toDays(permit.units), ...Object.fromEntries(sums) };
        });
      });
    }
  },
};

const balances: ExportTable = {
  columns: {
    employeeId: 'text',
    name: 'text',
    team: 'text',
    leaveType: 'text',
    on: 'date',
    granted: 'number',
    reserved: 'number',
    used: 'number',
    available: 'number',
  },
  async *pages(database, { on }) {
    for await (const page of employeePages(database.sql, EMPLOYEES_A_PAGE)) {
      yield await database.snapshot(async (sql) => {
        const held = await permitsOf(sql, idsOf(page));
        const plans = await liveLeaveOf(
          sql,
          [...held.keys()],
          reachOf({ startDate: on, endDate: on }, [...held.values()].flat()),
        );
        return page.flatMap(({ employeeId, name, team }) =>
          balancesOn(on, held.get(employeeId) ?? [], plans.get(employeeId) ?? []).map(({ permits, ...figures }) => ({
            employeeId,
            name,
            team,
            on,
            ...figures,
          })),
        );
      });
    }
  },
};

/** Only what the company changed. The public holidays come with the service. */
const holidays: ExportTable = {
  columns: { region: 'text', date: 'date', name: 'text' },
  async *pages({ sql }) {
    const changes = await sql.rows<HolidayChange>`SELECT * FROM holiday_changes ORDER BY region, date`;
    yield* chunksOf(
      changes.map((change) => ({ ...change, name: change.name ?? REMOVED })),
      HOLIDAYS_A_PAGE,
    );
  },
};

export const EXPORT_TABLES = { employees, permits, balances, 'leave-plans': leavePlans, holidays };
