// The tables that can be exported: their columns, and their rows page by page.
import { NIL as FIRST_ID } from 'uuid';
import { readBalances } from '../../balances/balances.js';
import { isLeave, type LeaveDetails } from '../../balances/leave.rules.js';
import { permitsOf, recordedOverdraftsOf } from '../../balances/permit-queries.js';
import type { Permit } from '../../balances/permit.rules.js';
import { fragment } from '../../base/database/sql.js';
import { ALL_TIME, periodsMeet, toInstant, type IsoDate } from '../../base/dates.js';
import { chunksOf, distinct } from '../../base/lists.js';
import { toDays, toHours } from '../../base/units.js';
import { leaveTimeOf, totalOf } from '../../calendar/counting.rules.js';
import { listHolidayChanges } from '../../calendar/holidays.js';
import { scheduleOn, weekOf } from '../../calendar/schedule.rules.js';
import { employeePages, type Employee } from '../../people/employees.js';
import { plansTable } from '../../plans/plan-queries.js';
import type { Plan } from '../../plans/plan.js';
import { listAbsences } from '../../year/absences.js';
import { writeEmployments, writeSchedules, writeWeek } from '../cells/schedules.rules.js';
import { writeNames } from '../cells/values.rules.js';
import { EMPLOYEE_COLUMNS } from '../imports/employees.js';
import { HOLIDAY_COLUMNS } from '../imports/holiday-rows.rules.js';
import { PERMIT_COLUMNS } from '../imports/permit-columns.js';
import { PLAN_COLUMNS } from '../imports/plan-rows.rules.js';
import { totalOver } from '../imports/used-days.js';
import { permits } from './permits.js';
import { columnsOf, REMOVED, type ExportTable } from './table.js';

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
