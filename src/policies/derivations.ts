// Reading what statutory grants are worked out from.
import { listLeaveTypes, type LeaveType } from '../balances/leave-types.js';
import { LEAVE, type LeavePlan } from '../balances/leave.rules.js';
import { ofEmployees, permitsOf } from '../balances/permit-queries.js';
import { fragment, type Sql } from '../base/database/sql.js';
import { Table } from '../base/database/table.js';
import { ALL_TIME, type IsoDate } from '../base/dates.js';
import { groupBy, indexBy } from '../base/lists.js';
import { loadCalendar } from '../calendar/holidays.js';
import { scheduledUnitsOn } from '../calendar/working-time.rules.js';
import type { Employee } from '../people/employees.js';
import type { AccrualState, Derivation } from './deriving.rules.js';

export const statesTable = new Table<AccrualState>('accrual_states', {
  employeeId: 'text',
  derivedOn: 'date',
  nextDue: 'date',
  through: 'date',
  keptThrough: 'date',
  stoppedOn: 'date',
});

const NO_STATE = { derivedOn: null, nextDue: null, through: null, keptThrough: null, stoppedOn: null };

/** The names of the types that count against attendance, or have done so. */
export const TYPES_AWAY = fragment`SELECT name FROM leave_types WHERE attendance <> 'attended' OR "pastAttendance" <> '[]'`;

/** Whether the employee of `candidate.id` holds a grant that today's rules have sized. OFFSET 0 keeps one index lookup each. */
export const HOLDS_A_GRANT = fragment`
  EXISTS (SELECT FROM permits WHERE "employeeId" = candidate.id AND basis ->> 'earnedFrom' IS NOT NULL OFFSET 0)`;

/** Those who accrue, or hold grants from when they did. */
export async function withGrants(sql: Sql, employees: Employee[]): Promise<Employee[]> {
  const ids = employees.flatMap(({ employeeId, accrual }) => (accrual ? [] : employeeId));
  if (ids.length === 0) return employees;
  const rows = await sql.rows<{
    id: string;
  }>`SELECT id FROM unnest(${ids}::text[]) candidate (id) WHERE ${HOLDS_A_GRANT}`;
  const holders = new Set(rows.map(({ id }) => id));
  return employees.filter(({ employeeId, accrual }) => accrual !== null || holders.has(employeeId));
}

export async function readDerivations(sql: Sql, employees: Employee[], today: IsoDate): Promise<Derivation[]> {
  const ids = employees.map(({ employeeId }) => employeeId);
  const [types, calendar, permits, states, absences] = await sql.batch((batch) => [
    listLeaveTypes(batch),
    loadCalendar(batch, ALL_TIME),
    permitsOf(batch, ids),
    statesTable.select(batch, ofEmployees(ids)),
    batch.rows<Pick<LeavePlan, 'employeeId' | 'details'>>`
      SELECT "employeeId", details FROM plans ${ofEmployees(ids)} AND kind = ${LEAVE} AND status = 'Approved'
        AND details ->> 'leaveType' = ANY (ARRAY(${TYPES_AWAY}))`,
  ]);
  const typeNamed = indexBy(types, ({ name }) => name);
  const stateOf = indexBy(states, ({ employeeId }) => employeeId);
  const absencesOf = groupBy(absences, ({ employeeId }) => employeeId);

  return employees.map((employee) => {
    const { employeeId } = employee;
    const away = (absencesOf.get(employeeId) ?? []).flatMap(({ details }) =>
      details.days.map(({ date, units }) => ({ date, units, type: typeNamed.get(details.leaveType) as LeaveType })),
    );
    const record = { away, scheduledOn: (date: IsoDate) => scheduledUnitsOn(employee, calendar, date) };
    const state = stateOf.get(employeeId) ?? { employeeId, ...NO_STATE };
    return { employee, permits: permits.get(employeeId) ?? [], record, state, today };
  });
}
