// A small company in May 2027, with something on every page.
import type { Api } from '../support/api.js';

const LEAVE = [
  // employee, first day, last day, decisions, more
  ['E1001', '05-03', '05-04', ['Approved']],
  ['E1001', '05-24', '05-26', []],
  ['E1001', '05-14', '05-14', ['Approved'], { part: 'pm' }],
  ['E1002', '05-06', '05-07', ['Approved']],
  ['E1002', '05-31', '05-31', ['Rejected', 'Approved']],
  ['E1003', '05-10', '05-14', ['Approved'], { reason: 'Family trip' }],
  ['E1003', '05-27', '05-28', []],
  ['E1004', '05-18', '05-18', ['Approved'], { leaveType: 'Sick' }],
  ['E1004', '05-06', '05-06', ['Approved', 'Rejected']],
  ['E1005', '05-20', '05-21', ['Approved']],
] as const;

/** Gives the plans, in the order above. */
export async function addSampleCompany(api: Api) {
  for (const [index, letter] of [...'ABCDE'].entries()) {
    const employeeId = `E100${index + 1}`;
    const employee = { name: `Sample ${letter}`, team: index < 4 ? 'Platform' : 'Sales', hiredOn: '2022-03-02' };
    await api.expect(201, 'PUT', `/v1/employees/${employeeId}`, employee);
    await api.permit(employeeId, '2027', { days: 15, year: 2027 }).expect(201);
  }
  await api.permit('E1001', 'Carried over', { days: 3, validFrom: '2027-01-01', validTo: '2027-06-30' }).expect(201);

  const plans = [];
  for (const [index, [employeeId, first, last, decisions, more]] of LEAVE.entries()) {
    const approvalId = `DOC-2027-${101 + index}`;
    const { body } = await api.submit(employeeId, `2027-${first}`, `2027-${last}`, { approvalId, ...more }).expect(201);
    plans.push(body);
    for (const decision of decisions) await api.decide(approvalId, decision, { approverId: 'M2001' });
  }
  await api.decide('DOC-2027-102', 'Escalated');
  await api.decide('DOC-2027-999', 'Approved');
  return plans;
}
