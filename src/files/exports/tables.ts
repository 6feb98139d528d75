// What each export holds. Its columns are those that the import reads.
import { chunksOf, groupBy } from '../../base/lists.js';
import { toDays } from '../../base/units.js';
import { employeePages, type Employee } from '../../people/employees.js';
import { listHolidayChanges } from '../../calendar/holidays.js';
import { reachOf } from '../../kinds/leave/permits/balance.rules.js';
import { balancesOn } from '../../kinds/leave/permits/balances.js';
import { liveLeaveOf, permitEntriesOf, permitsOf } from '../../kinds/leave/permits/permit-queries.js';
import { EMPLOYEE_COLUMNS } from '../imports/employee-columns.js';
import { HOLIDAY_COLUMNS } from '../imports/holiday-rows.rules.js';
import { PERMIT_COLUMNS } from '../imports/permit-columns.js';
import { ADJUSTMENT_COLUMNS, adjustedBy, permitKey } from '../imports/permit-rows.rules.js';
import { absences } from './absences.js';
import { employees } from './employees.js';
import { leavePlans } from './leave-plans.js';
import { columnsOf, REMOVED, type ExportTable } from './table.js';

const HOLIDAYS_A_PAGE = 1000;
const EMPLOYEES_A_PAGE = 200;

const idsOf = (page: Employee[]) => page.map(({ employeeId }) => employeeId);

const permits: ExportTable = {
  columns: columnsOf(
    {
      employeeId: 'text',
      permit: 'text',
      leaveType: 'text',
      validFrom: 'date',
      validTo: 'date',
      days: 'number',
      corrected: 'number',
      paidOut: 'number',
      lapsed: 'number',
      carryOver: 'number',
    },
    PERMIT_COLUMNS,
  ),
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
    },
    {
      ...EMPLOYEE_COLUMNS,
      ...PERMIT_COLUMNS,
      on: { labels: ['기준일'] },
      granted: { labels: ['부여일수'] },
      reserved: { labels: ['예약일수'] },
      available: { labels: ['잔여일수'] },
    },
  ),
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
  columns: columnsOf({ region: 'text', date: 'date', name: 'text', part: 'text' }, HOLIDAY_COLUMNS),
  async *pages({ sql }) {
    const changes = await listHolidayChanges(sql);
    yield* chunksOf(
      changes.map((change) => ({ ...change, name: change.name ?? REMOVED })),
      HOLIDAYS_A_PAGE,
    );
  },
};

export const EXPORT_TABLES = { employees, permits, balances, 'leave-plans': leavePlans, absences, holidays };
export type ExportName = keyof typeof EXPORT_TABLES;
