import type { DescribedApi } from '../described-api.js';

const EMPLOYEE = '/v1/employees/{employeeId}';
const employeeId = 'E-returning';

export default async function returning(api: DescribedApi) {
  const change = (fields, query = {}) => api.ok(`put ${EMPLOYEE}`, { employeeId, ...query }, fields);
  await change({ hiredOn: '2024-01-02', lastWorkingDay: '2026-03-31', aliases: ['u-4711'] });
  await change({ fullTimeHours: 35 }, { dryRun: true });
  await change({ fullTimeHours: 35, workWeekSince: '2026-09-01' });
  await api.ok(`delete ${EMPLOYEE}/schedules/{from}`, { employeeId, from: '2026-09-01' });
  await change({ rota: { start: '2026-03-02', days: [['09:00-18:00'], []] }, worksHolidays: true });
  await api.ok(`put ${EMPLOYEE}/shifts`, { employeeId }, { '2026-03-02': [], '2026-03-03': ['10:00-19:00'] });
  await api.ok(`get ${EMPLOYEE}/shifts`, { employeeId, from: '2026-03-01', to: '2026-03-03' });
  await api.ok('post /v1/imports/shifts', { month: '2026-03' }, Buffer.from(`employeeId,4\n${employeeId},off`));
  for (const format of ['csv', 'xlsx']) await api.ok(`get /v1/exports/shifts.${format}`, { from: '2026-03-01' });
  await api.ok(`post ${EMPLOYEE}/rehire`, { employeeId }, { hiredOn: '2026-09-01' });
  await api.ok(`delete ${EMPLOYEE}/rehire`, { employeeId, dryRun: true });
}
