// The same people, plans and decisions for every contender.
import { call } from './rig/http.js';
import { range } from './rig/numbers.js';

export const YEAR = 2027;
export const DAYS_GRANTED = 25;
export const PLANS_AN_EMPLOYEE = 10;

export const SUBMITTED = 'leave-plan.in-approval';
export const APPROVED = 'leave-plan.approved';

/** Working days in Korea. */
export const DATES = [8, 15, 22].flatMap((monday) =>
  range(5, monday).map((day) => `${YEAR}-03-${String(day).padStart(2, '0')}`),
);

export interface Plan {
  employeeId: string;
  date: string;
  approvalId: string;
}

export const employeeId = (number: number) => `E${String(number).padStart(6, '0')}`;

export const planOf = (employee: string, date: string): Plan => ({
  employeeId: employee,
  date,
  approvalId: `DOC-${employee}-${date}`,
});

/** One-day plans, ten to an employee, and neighbours in the list belong to different employees. */
export function workload(count: number) {
  const employees = range(Math.ceil(count / PLANS_AN_EMPLOYEE)).map(employeeId);
  const plans = DATES.flatMap((date) => employees.map((employee) => planOf(employee, date))).slice(0, count);
  return { employees, plans };
}

export const submission = ({ employeeId, date, approvalId }: Plan) =>
  call('POST', '/v1/leave-plans', 201, {
    employeeId,
    leaveType: 'Annual',
    startDate: date,
    endDate: date,
    approvalId,
    reason: 'Family trip',
  });

export const decision = ({ approvalId }: Plan) => ({
  documentId: approvalId,
  status: 'Approved',
  approverId: 'M2001',
  eventId: `${approvalId}-approved`,
  occurredAt: '2027-03-02T01:15:00Z',
});
