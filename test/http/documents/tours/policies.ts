import type { DescribedApi } from '../described-api.js';

const POLICY = '/v1/policies/{name}';
const MEMBERSHIP = '/v1/employees/{employeeId}/policies/{name}';

export default async function policies(api: DescribedApi) {
  const employeeId = 'E-member';
  const hiredOn = '2026-03-16';
  const policy = {
    leaveType: 'Annual',
    anchor: '2026-01-01',
    joining: 'days',
    steps: [{ afterMonths: 0, days: 5, cap: 2 }],
  };
  await api.ok('post /v1/policy-previews', {}, { policy, hiredOn });
  await api.ok('put /v1/employees/{employeeId}', { employeeId }, { hiredOn });
  for (const name of ['Extra', 'Unused']) await api.ok(`put ${POLICY}`, { name }, policy);
  await api.ok(`delete ${POLICY}`, { name: 'Unused' });

  const name = 'Extra';
  await api.ok(`put ${MEMBERSHIP}`, { employeeId, name }, { from: hiredOn });
  await api.ok(`delete ${MEMBERSHIP}`, { employeeId, name });
  await api.ok(`post ${POLICY}/members`, { name }, { from: 'hiredOn', employeeIds: [employeeId] });
  const { items } = await api.ok('get /v1/employees/{employeeId}/permits', { employeeId });
  await api.ok('get /v1/employees/{employeeId}/permits/{name}', { employeeId, name: items[0].name });
  await api.ok(`get ${POLICY}/members`, { name });
  await api.ok(`get ${POLICY}`, { name });
}
