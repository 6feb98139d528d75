import { useLeave } from '../kinds/leave/support.js';
import { unique } from '../support/machine.js';

const service = useLeave();

test("the calendar gives a colleague's approved dates alone, and no other team's", async () => {
  const team = unique('T');
  const [self, colleague, waiting, outsider] = await Promise.all(
    [team, team, team, unique('T')].map((each) => service.hire({ team: each })),
  );
  const sick = { leaveType: 'Sick' };
  await service.approved(colleague, '2027-02-26', '2027-03-02', { ...sick, endTime: '12:00' });
  await service.approved(outsider, '2027-03-02', undefined, sick);
  for (const employeeId of [self, colleague, waiting])
    await service.submit(employeeId, '2027-03-25', undefined, sick).expect(201);

  const as = { key: await service.key('employee', self) };
  const away = await service.list('/v1/calendar?from=2027-03-01&to=2027-03-31', as);
  const morning = { place: 'start', startTime: '09:00', endTime: '12:00', startsNextDay: false, endsNextDay: false };
  expect(Object.fromEntries(away.map(({ employeeId, days }) => [employeeId, days]))).toEqual({
    [self]: [{ date: '2027-03-25', part: null, plan: expect.objectContaining({ ...sick, status: 'Planned' }) }],
    [colleague]: [{ date: '2027-03-02', part: morning, plan: null }],
  });
});
