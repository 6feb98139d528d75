import { unique } from '../../support/machine.js';

/** HR's steps on a service whose clock they move. */
export function hrAt(service) {
  const moveTo = (date) => void (service.now = new Date(`${date}T03:00:00Z`));
  beforeEach(() => moveTo('2027-01-04'));
  return {
    moveTo,
    async hire(fields) {
      const employeeId = unique('E');
      await service.expect(201, 'PUT', `/v1/employees/${employeeId}`, fields);
      return employeeId;
    },
    dueFor: async (employeeId, on = '') =>
      (await service.list(`/v1/leave-notices/due?on=${on}`)).filter((item) => item.employeeId === employeeId),
    async issue(on, step, employeeId, more = {}) {
      moveTo(on);
      const body = { step, employeeIds: [employeeId], ...more };
      return (await service.expect(200, 'POST', '/v1/leave-notices', body)).items[0];
    },
  };
}
