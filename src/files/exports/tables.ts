// The exports. A table that can be imported has its import's columns, so that its file imports again.
import { Readable } from 'node:stream';
import { NIL as FIRST_ID } from 'uuid';
import { readBalances } from '../../balances/balances.js';
import { isLeave, type LeaveDetails } from '../../balances/leave.rules.js';
import { permitsOf, recordedOverdraftsOf } from '../../balances/permit-queries.js';
import { grantedOf, type Permit } from '../../balances/permit.rules.js';
import type { Database } from '../../base/database/database.js';
import { fragment } from '../../base/database/sql.js';
import { ALL_TIME, periodsMeet, toInstant, type IsoDate } from '../../base/dates.js';
import { chunksOf, distinct } from '../../base/lists.js';
import { LEAVE_TIME_AN_HOUR, TICKS_AN_HOUR, toDays, toHours, UNITS_A_DAY } from '../../base/units.js';
import { leaveTimeOf, totalOf } from '../../calendar/counting.rules.js';
import { listHolidayChanges } from '../../calendar/holidays.js';
import { keepsHours, scheduleOn, weekOf } from '../../calendar/schedule.rules.js';
import { employeePages, idsOf, type Employee } from '../../people/employees.js';
import { plansTable } from '../../plans/plan-queries.js';
import type { Plan } from '../../plans/plan.js';
import { listAbsences } from '../../year/absences.js';
import { readDate } from '../cells/dates.rules.js';
import { writeEmployments, writeSchedules, writeWeek } from '../cells/schedules.rules.js';
import { writeNames } from '../cells/values.rules.js';
import { employeeIdColumn, leaveTypeColumn } from '../imports/common-columns.js';
import { totalOver } from '../imports/double-counting.js';
import { EMPLOYEE_COLUMNS } from '../imports/employees.js';
import { HOLIDAY_COLUMNS } from '../imports/holidays.js';
import type { Column } from '../imports/importer.js';
import { ADJUSTMENT_COLUMNS, PERMIT_COLUMNS, usedOf } from '../imports/permit-rows.rules.js';
import { PLAN_COLUMNS } from '../imports/plan-rows.rules.js';
import { REMOVED, type CellType, type DatedQuery, type ExportTable } from './table.js';

const typeOf = ({ read, isNumber }: Column): CellType => (read === readDate ? 'date' : isNumber ? 'number' : 'text');

/** In order, and without the one that only an import has. */
const columnsOf = (columns: Record<string, Column>, importOnly?: string) =>
  Object.entries(columns)
    .filter(([field]) => field !== importOnly)
    .map(([field, column]) => ({ field, type: typeOf(column), korean: column.labels[0] }));

const amount = (label: string): Column => ({ labels: [label], isNumber: true });

/** To the 15 digits that a spreadsheet keeps, so that the same time comes back. */
const ratio = (amount: number, unit: number) => Number((amount / unit).toPrecision(15));

function permitRow(permit: Permit, employee: Employee) {
  const { name, units, worth, dayLength, adjustments, kept } = permit;
  const sums = ADJUSTMENT_COLUMNS.map(
    ({ field, kind, sign }) =>
      [field, ratio(sign * (adjustments[kind] ?? 0), UNITS_A_DAY * dayLength) || null] as const,
  );
  const hours = { hours: ratio(worth, LEAVE_TIME_AN_HOUR), dayHours: ratio(dayLength, TICKS_AN_HOUR) };
  return {
    ...permit,
    permit: name,
    days: toDays(units),
    used: usedOf(permit) || null,
    overdrawn: grantedOf(permit) < 0 ? 'yes' : null,
    kept: kept ? 'yes' : null,
    ...Object.fromEntries(sums),
    ...(keepsHours(scheduleOn(employee, permit.validFrom)) && hours),
  };
}

const permits: ExportTable = {
  columns: columnsOf(PERMIT_COLUMNS, 'year'),
  async *pages({ sql }) {
    for await (const page of employeePages(sql, 200)) {
      const held = await permitsOf(sql, idsOf(page));
      yield page.flatMap((employee) =>
        (held.get(employee.employeeId) ?? []).map((permit) => permitRow(permit, employee)),
      );
    }
  },
};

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

const employees: ExportTable = {
  columns: columnsOf(EMPLOYEE_COLUMNS, 'workWeekSince'),
  async *pages({ sql }, { on }) {
    for await (const page of employeePages(sql)) yield page.map((employee) => employeeRow(employee, on));
  },
};

const balances: ExportTable = {
  columns: columnsOf({
    employeeId: employeeIdColumn,
    name: EMPLOYEE_COLUMNS.name,
    team: EMPLOYEE_COLUMNS.team,
    leaveType: leaveTypeColumn,
    on: { labels: ['기준일'], read: readDate },
    granted: amount('부여일수'),
    reserved: amount('예약일수'),
    used: PERMIT_COLUMNS.used,
    available: amount('잔여일수'),
    advanced: amount('당겨 쓴 일수'),
    availableHours: amount('잔여 시간'),
  }),
  async *pages(database, { on }) {
    for await (const page of employeePages(database.sql, 200)) {
      const held = await database.snapshot((sql) => readBalances(sql, idsOf(page), on));
      yield page.flatMap((employee) =>
        (held.get(employee.employeeId) ?? []).map((each) => ({
          ...employee,
          ...each,
          on,
          availableHours: each.hours.available,
        })),
      );
    }
  },
};

const PLANS_A_PAGE = 1000;

function planRow(
  { details, ...plan }: Plan<LeaveDetails>,
  overdrafts: { leaveType: string }[] = [],
  permits: Permit[] = [],
) {
  const { leaveType, part, startPart, endPart, startTime, endTime, skipDates, days, eventDate, countedBy } = details;
  return {
    ...plan,
    planId: plan.id,
    replaces: plan.targetId,
    leaveType,
    ...((part ?? startPart ?? endPart) ? { part, startPart, endPart } : { startTime, endTime }),
    skipDates: skipDates.join(' '),
    leaveDays: toDays(totalOf(days)),
    leaveHours: toHours(leaveTimeOf(days)),
    eventDate,
    overdrawn: overdrafts.some((each) => each.leaveType === leaveType) ? 'yes' : null,
    besideUsed: totalOver(details, permits) ? 'yes' : null,
    approvedTime: plan.approvedTime && toInstant(plan.approvedTime),
    ...(countedBy && { region: countedBy.region, workWeek: writeWeek(weekOf(countedBy)) }),
  };
}

const leavePlans: ExportTable = {
  columns: columnsOf(PLAN_COLUMNS),
  async *pages({ sql }, { from, to, status }) {
    const period = { startDate: from ?? ALL_TIME.startDate, endDate: to ?? ALL_TIME.endDate };
    for (let after: string | undefined = FIRST_ID; after;) {
      // Filtered afterwards: with any other condition, a table that has no statistics yet is sorted anew for each page.
      const plans: Plan[] = await plansTable.select(
        sql,
        fragment`WHERE id > ${after}::uuid ORDER BY id LIMIT ${PLANS_A_PAGE}`,
      );
      const employeeIds = distinct(idsOf(plans));
      const overdrafts = await recordedOverdraftsOf(sql, employeeIds);
      const permits = await permitsOf(sql, employeeIds);
      yield plans
        .filter(isLeave)
        .filter((plan) => periodsMeet(plan, period) && plan.status === (status ?? plan.status))
        .map((plan) => planRow(plan, overdrafts.get(plan.employeeId), permits.get(plan.employeeId)));
      after = plans[PLANS_A_PAGE - 1]?.id;
    }
  },
};

const ABSENCES_A_PAGE = 1000;

const absences: ExportTable = {
  columns: columnsOf({
    employeeId: employeeIdColumn,
    leaveType: leaveTypeColumn,
    days: amount('일수'),
    hours: amount('시간'),
  }),
  async *pages({ sql }, { from, to }) {
    const filter = { scope: 'all', from: from ?? ALL_TIME.startDate, to: to ?? ALL_TIME.endDate } as const;
    for (let page = await listAbsences(sql, filter, ABSENCES_A_PAGE); page.length > 0;) {
      yield page.map((absence) => ({ ...absence }));
      page = await listAbsences(sql, { ...filter, after: page.at(-1) }, ABSENCES_A_PAGE);
    }
  },
};

/** Only what the company changed. The public holidays come with the service. */
const holidays: ExportTable = {
  columns: columnsOf(HOLIDAY_COLUMNS, 'endDate'),
  async *pages({ sql }) {
    for (const page of chunksOf(await listHolidayChanges(sql), 1000))
      yield page.map((day) => ({ ...day, name: day.name ?? REMOVED, hidesPublic: day.hidesPublic ? 'yes' : null }));
  },
};

export const EXPORT_TABLES = { employees, permits, balances, 'leave-plans': leavePlans, absences, holidays };
export type ExportName = keyof typeof EXPORT_TABLES;

/** The writers are loaded on first use, so that they cost nothing at start. */
export const FORMATS = {
  csv: { contentType: 'text/csv; charset=utf-8', writer: async () => (await import('./csv.js')).writeCsv },
  xlsx: {
    contentType: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
    writer: async () => (await import('./xlsx.js')).writeXlsx,
  },
};

export async function exportFile(
  database: Database,
  name: ExportName,
  format: keyof typeof FORMATS,
  query: DatedQuery,
) {
  // Once the first byte is out, a failure can only break the download off.
  await database.ping();
  const table = EXPORT_TABLES[name];
  const { contentType, writer } = FORMATS[format];
  const write = await writer();
  const columns = table.columns.map((column) => ({
    ...column,
    heading: query.headers === 'ko' ? column.korean : column.field,
  }));
  const pieces = write(name, columns, table.pages(database, query));
  return { contentType, content: Readable.from(pieces, { objectMode: false }) };
}
