import { unique } from '../support/machine.js';
import { useService } from '../support/service.js';

const service = useService();
afterEach(async () => expect(await service.get('/v1/audit')).toEqual({ ok: true, problems: [] }));

const add = (date) => service.call('PUT', `/v1/holidays/KR/${date}`, { name: 'Founding day' });
const remove = (date) => service.call('DELETE', `/v1/holidays/KR/${date}`);

test('overtime and the leave that it earns follow a holiday that comes and goes', async () => {
  const employeeId = await service.employee();
  const approvalId = unique('D');
  const overtime = {
    date: '2027-06-22',
    startTime: '09:00',
    endTime: '22:00',
    breakMinutes: 60,
    compensation: 'leave',
  };
  await service.expect(201, 'POST', '/v1/overtime-plans', { employeeId, approvalId, ...overtime });
  await service.decide(approvalId, 'Approved');
  const earned = async () => {
    await service.runLoop('follow-ups');
    return (await service.balance(employeeId, '2027-07-01', 'Compensatory')).hours.granted;
  };
  expect(await earned()).toBe(4.5);
  await add('2027-06-22').expect(200, { recounted: 1 });
  expect(await earned()).toBe(20);
  await remove('2027-06-22').expect(200, { recounted: 1 });
  expect(await earned()).toBe(4.5);
});

test("a holiday cannot be removed if that would pass a type's limit", async () => {
  await add('2027-07-12').expect(200);
  await service.submit(await service.employee(), '2027-07-12', '2027-07-13', { leaveType: 'Menstrual' }).expect(201);
  expect((await remove('2027-07-12')).body.code).toBe('type-limit');
});
