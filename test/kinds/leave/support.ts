// Steps and sample data that the leave tests share.
import { unique } from '../../support/machine.js';
import { useService } from '../../support/service.js';

export const OFFICE_DAY = ['09:00-12:00', '13:00-18:00'];
export const THREE_DAY_WEEK = { mon: OFFICE_DAY, wed: OFFICE_DAY, fri: OFFICE_DAY };
export const weekOf = (shifts: string[], days = 'mon tue wed thu fri') =>
  Object.fromEntries(days.split(' ').map((day) => [day, shifts]));

/** A service whose clock starts each test on 2026-12-01. */
export function useLeave() {
  const service = useService();
  const setToday = (date: string) => void (service.now = new Date(`${date}T12:00:00+09:00`));
  beforeEach(() => setToday('2026-12-01'));
  const update = (employeeId, fields) => service.call('PUT', `/v1/employees/${employeeId}`, fields);

  return Object.assign(service, {
    setToday,
    update,
    async hire(fields = {}) {
      const employeeId = unique('E');
      await update(employeeId, fields).expect(201);
      return employeeId;
    },
    async approved(employeeId, startDate, endDate = startDate, more = {}) {
      const request = { employeeId, leaveType: 'Annual', startDate, endDate, approvalId: unique('D'), ...more };
      const plan = await service.expect(201, 'POST', '/v1/leave-plans', request);
      await service.decide(plan.approvalId, 'Approved');
      return plan;
    },
    reread: (plan) => service.get(`/v1/leave-plans/${plan.id}`),
    cancel: (plan, body = {}) => service.expect(200, 'POST', `/v1/leave-plans/${plan.id}/cancel`, body),
    adjust: (employeeId, name, days, kind = 'correction') =>
      service.call(
        'POST',
        `/v1/employees/${employeeId}/permits/${name}/adjustments`,
        { days, kind, reason: 'Agreed with HR' },
        { headers: { 'Idempotency-Key': unique('K') } },
      ),
    addHoliday: (date, region = 'KR') => service.call('PUT', `/v1/holidays/${region}/${date}`, { name: 'Day off' }),
    removeHoliday: (date, region = 'KR') => service.call('DELETE', `/v1/holidays/${region}/${date}`),
    /** The days of each permit, by name. */
    async granted(employeeId) {
      const permits = await service.list(`/v1/employees/${employeeId}/permits`);
      return Object.fromEntries(permits.map(({ name, granted }) => [name, granted]));
    },
    /** What is charged to each permit that is valid on that date, by name. */
    async charged(employeeId, on) {
      const { permits } = await service.balance(employeeId, on);
      return Object.fromEntries(permits.map(({ name, used, reserved }) => [name, used + reserved]));
    },
    overdraftOf: async (id, open = false) =>
      (await service.list(`/v1/overdrafts?open=${open}`)).find(({ employeeId }) => employeeId === id),
    expectSoundBooks: async () => expect(await service.get('/v1/audit')).toMatchObject({ ok: true, problems: [] }),
  });
}

export async function expectRefusal(request, status: number, problem: object) {
  const response = await request;
  expect({ ...response.body, status: response.status }).toMatchObject({ ...problem, status });
}
