export default async (api) => {
  const path = '/v1/employees/E-returning';
  await api.expect(201, 'PUT', path, { hiredOn: '2024-01-02', lastWorkingDay: '2026-03-31', aliases: ['u-4711'] });
  await api.expect(200, 'PUT', `${path}?dryRun=true`, { fullTimeHours: 35 });
  await api.expect(200, 'PUT', path, { fullTimeHours: 35, workWeekSince: '2026-09-01' });
  await api.expect(200, 'DELETE', `${path}/schedules/2026-09-01`);
  await api.expect(200, 'POST', `${path}/rehire`, { hiredOn: '2026-09-01' });
};
