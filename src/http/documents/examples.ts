// Bodies for "Try it out", by `method path`. One made up from a schema fills every field, and some exclude each other.
const employeeId = 'E1001';
const leave = { employeeId, leaveType: 'Annual', startDate: '2027-03-08', endDate: '2027-03-09' };
const trip = { employeeId, startDate: '2027-04-05', endDate: '2027-04-07', destination: 'Busan' };
const overtime = { employeeId, date: '2027-04-12', startTime: '18:00', endTime: '20:00' };

export const APPROVAL_EXAMPLE = { documentId: 'DOC-2027-0042', status: 'Approved', approverId: 'M2001' };

/** They succeed in this order on an empty installation. */
export const EXAMPLES: Record<string, object> = {
  'put /v1/employees/{employeeId}': { name: 'Sample Employee', team: 'Platform', hiredOn: '2024-03-04' },
  'put /v1/employees/{employeeId}/permits/{name}': { days: 15, year: 2027 },
  'post /v1/employees/{employeeId}/permits/{name}/adjustments': { days: 1, kind: 'correction', reason: 'Miscounted' },
  'post /v1/leave-plans/preview': leave,
  'post /v1/leave-plans': { ...leave, approvalId: APPROVAL_EXAMPLE.documentId },
  'post /v1/approval-events': APPROVAL_EXAMPLE,
  'post /v1/trip-plans/preview': trip,
  'post /v1/trip-plans': trip,
  'post /v1/overtime-plans/preview': overtime,
  'post /v1/overtime-plans': overtime,
  'post /v1/calendar-feeds': { team: 'Platform' },
  'post /v1/api-keys': { name: 'hr-portal', role: 'service' },
};
