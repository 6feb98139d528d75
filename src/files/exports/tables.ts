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
import { employeePages, type Employee } from '../../people/employees.js';
import { plansTable } from '../../plans/plan-queries.js';
import type { Plan } from '../../plans/plan.js';
import { listAbsences } from '../../year/absences.js';
import { writeEmployments, writeSchedules, writeWeek } from '../cells/schedules.rules.js';
import { writeNames } from '../cells/values.rules.js';
import { totalOver } from '../imports/double-counting.js';
import { EMPLOYEE_COLUMNS } from '../imports/employees.js';
import { HOLIDAY_COLUMNS } from '../imports/holidays.js';
import { ADJUSTMENT_COLUMNS, PERMIT_COLUMNS, usedOf } from '../imports/permit-rows.rules.js';
import { PLAN_COLUMNS } from '../imports/plan-rows.rules.js';
import { columnsOf, REMOVED, type DatedQuery, type ExportTable } from './table.js';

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

export const permits: ExportTable = {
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
      used: 'number',
      usedThrough: 'date',
      hours: 'number',
      dayHours: 'number',
      origin: 'text',
      kept: 'text',
      endedOn: 'date',
      overdrawn: 'text',
    },
    PERMIT_COLUMNS,
  ),
  async *pages({ sql }) {
    for await (const page of employeePages(sql, 200)) {
      const held = await permitsOf(
        sql,
        page.map(({ employeeId }) => employeeId),
      );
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
  columns: columnsOf(
    {
      employeeId: 'text',
      leaveType: 'text',
      startDate: 'date',
      endDate: 'date',
      part: 'text',
      startTime: 'text',
      endTime: 'text',
      skipDates: 'text',
      leaveDays: 'number',
      status: 'text',
      approvalId: 'text',
      reason: 'text',
      approverId: 'text',
      approvedTime: 'text',
      rejectReason: 'text',
      region: 'text',
      workWeek: 'text',
      planId: 'text',
      startPart: 'text',
      endPart: 'text',
      leaveHours: 'number',
      eventDate: 'date',
      replaces: 'text',
      replacedBy: 'text',
      overdrawn: 'text',
      besideUsed: 'text',
    },
    PLAN_COLUMNS,
  ),
  async *pages({ sql }, { from, to, status }) {
    const period = { startDate: from ?? ALL_TIME.startDate, endDate: to ?? ALL_TIME.endDate };
    for (let after: string | undefined = FIRST_ID; after;) {
      // Filtered afterwards: with any other condition, a table that has no statistics yet is sorted anew for each page.
      const plans: Plan[] = await plansTable.select(
        sql,
        fragment`WHERE id > ${after}::uuid ORDER BY id LIMIT ${PLANS_A_PAGE}`,
      );
      const employeeIds = distinct(plans.map(({ employeeId }) => employeeId));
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
  columns: columnsOf(
    { employeeId: 'text', leaveType: 'text', days: 'number', hours: 'number' },
    { ...PLAN_COLUMNS, days: { labels: ['일수'] }, hours: { labels: ['시간'] } },
  ),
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
  columns: columnsOf(
    { region: 'text', date: 'date', name: 'text', part: 'text', hidesPublic: 'text' },
    HOLIDAY_COLUMNS,
  ),
  async *pages({ sql }) {
    const changes = await listHolidayChanges(sql);
    yield* chunksOf(
      changes.map((change) => ({
        ...change,
        name: change.name ?? REMOVED,
        hidesPublic: change.hidesPublic ? 'yes' : null,
      })),
      1000,
    );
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
  return {
    contentType,
    content: Readable.from(write(name, columns, table.pages(database, query)), { objectMode: false }),
  };
}
