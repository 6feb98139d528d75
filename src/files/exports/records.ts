// The exports of the tables that can be imported. Each has its import's columns, so that its file imports again.
import { NIL as FIRST_ID } from 'uuid';
import { isLeave, type LeaveDetails } from '../../balances/leave.rules.js';
import { permitsOf, recordedOverdraftsOf } from '../../balances/permit-queries.js';
import { grantedOf, type Permit } from '../../balances/permit.rules.js';
import { fragment } from '../../base/database/sql.js';
import { ALL_TIME, periodsMeet, toInstant, type IsoDate } from '../../base/dates.js';
import { chunksOf, distinct } from '../../base/lists.js';
import { LEAVE_TIME_AN_HOUR, TICKS_AN_HOUR, toDays, toHours, UNITS_A_DAY } from '../../base/units.js';
import { leaveTimeOf, totalOf } from '../../calendar/counting.rules.js';
import { listHolidayChanges } from '../../calendar/holidays.js';
import { datesOfRoster, rosteredOn } from '../../calendar/roster.rules.js';
import { keepsHours, scheduleOn, weekOf } from '../../calendar/schedule.rules.js';
import { defaultFullTimeHours } from '../../calendar/work-week.rules.js';
import { employeePages, idsOf, type Employee } from '../../people/employees.js';
import { plansTable } from '../../plans/plan-queries.js';
import type { Plan, PlanStatus } from '../../plans/plan.js';
import { writeMemberships } from '../cells/memberships.rules.js';
import { writeEmployments, writeRota, writeSchedules, writeShifts, writeWeek } from '../cells/schedules.rules.js';
import { writeNames } from '../cells/values.rules.js';
import { totalOver } from '../imports/double-counting.js';
import { EMPLOYEE_COLUMNS } from '../imports/employees.js';
import { HOLIDAY_COLUMNS } from '../imports/holidays.js';
import { ADJUSTMENT_COLUMNS, PERMIT_COLUMNS, usedOf } from '../imports/permit-rows.rules.js';
import { PLAN_COLUMNS } from '../imports/plan-rows.rules.js';
import { SHIFT_COLUMNS } from '../imports/shifts.js';
import { columnsOf, REMOVED, type ExportTable } from './table.js';

/** To the 15 digits that a spreadsheet keeps, so that the same time comes back. */
const ratio = (amount: number, unit: number) => Number((amount / unit).toPrecision(15));

function permitRow(permit: Permit, employee: Employee) {
  const { name, units, worth, dayLength, adjustments, kept, carriedTo } = permit;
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
    carriedTo: carriedTo ?? ((adjustments.carry ?? 0) < 0 ? REMOVED : null),
    ...Object.fromEntries(sums),
    ...(keepsHours(scheduleOn(employee, permit.validFrom)) && hours),
  };
}

export const permitsExport: ExportTable = {
  name: 'permits',
  columns: columnsOf(PERMIT_COLUMNS),
  async *pages({ sql }) {
    for await (const page of employeePages(sql, 200)) {
      const held = await permitsOf(sql, idsOf(page));
      yield page.flatMap((employee) => (held.get(employee.employeeId) ?? []).map((each) => permitRow(each, employee)));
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
    rota: shown.rota && writeRota(shown.rota),
    // A rota's own hours are left blank, so that they follow if someone edits the rota.
    fullTimeHours: shown.rota && shown.fullTimeHours === defaultFullTimeHours(shown) ? null : shown.fullTimeHours,
    worksHolidays: shown.worksHolidays ? 'yes' : 'no',
    reducedHours: shown.reducedHours === true ? 'yes' : shown.reducedHours || 'no',
    schedules: schedules[1] && writeSchedules(schedules, shown),
    earlierEmployments: writeEmployments(earlierEmployments),
    aliases: writeNames(aliases),
    leads: writeNames(leads),
    policies: writeMemberships(employee.policies),
  };
}

export const employeesExport: ExportTable = {
  name: 'employees',
  columns: columnsOf(EMPLOYEE_COLUMNS),
  async *pages({ sql }, { today }) {
    for await (const page of employeePages(sql)) yield page.map((employee) => employeeRow(employee, today));
  },
};

/** Only the single dates. What a week or a rota gives is in the employees' file. */
export const shiftsExport: ExportTable<{ from?: IsoDate | null; to?: IsoDate | null }> = {
  name: 'shifts',
  columns: columnsOf(SHIFT_COLUMNS),
  async *pages({ sql }, { from, to }) {
    for await (const page of employeePages(sql, 50))
      yield page.flatMap(({ employeeId, roster }) =>
        datesOfRoster(roster)
          .filter((date) => date >= (from ?? date) && date <= (to ?? date))
          .map((date) => ({ employeeId, date, shifts: writeShifts(rosteredOn(roster, date) ?? []) })),
      );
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

interface PlanFilter {
  /** Only plans that touch these dates. */
  from?: IsoDate | null;
  to?: IsoDate | null;
  status?: PlanStatus | null;
}

export const leavePlansExport: ExportTable<PlanFilter> = {
  name: 'leave-plans',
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

/** Only what the company changed. The public holidays come with the service. */
export const holidaysExport: ExportTable = {
  name: 'holidays',
  columns: columnsOf(HOLIDAY_COLUMNS),
  async *pages({ sql }) {
    for (const page of chunksOf(await listHolidayChanges(sql), 1000))
      yield page.map((day) => ({ ...day, name: day.name ?? REMOVED, hidesPublic: day.hidesPublic ? 'yes' : null }));
  },
};
