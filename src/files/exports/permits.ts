import { permitsOf } from '../../balances/permit-queries.js';
import { grantedOf, type Permit } from '../../balances/permit.rules.js';
import { LEAVE_TIME_AN_HOUR, TICKS_AN_HOUR, toDays, UNITS_A_DAY } from '../../base/units.js';
import { keepsHours, scheduleOn } from '../../calendar/schedule.rules.js';
import { employeePages, type Employee } from '../../people/employees.js';
import { PERMIT_COLUMNS } from '../imports/permit-columns.js';
import { ADJUSTMENT_COLUMNS, usedOf } from '../imports/permit-rows.rules.js';
import { columnsOf, type ExportTable } from './table.js';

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
