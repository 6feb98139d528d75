import { unique } from '../../../support/machine.js';
import type { DescribedApi } from '../described-api.js';

const reason = { reason: 'For the tour' };
const day = { employeeId: 'E1001', startDate: '2027-10-19', endDate: '2027-10-19' };
const PLANS = {
  leave: { ...day, leaveType: 'Unpaid' },
  trip: { ...day, destination: 'Busan' },
  overtime: { employeeId: 'E1001', date: '2027-10-19', startTime: '19:00', endTime: '20:00' },
};

export default async function secondDocuments(api: DescribedApi) {
  for (const [kind, fields] of Object.entries(PLANS))
    await api.ok(`post /v1/${kind}-plans/{id}/reject`, await api.ok(`post /v1/${kind}-plans`, {}, fields), reason);

  const plan = await api.ok('post /v1/leave-plans', {}, PLANS.leave);
  await api.ok('post /v1/leave-plans/{id}/approve', plan, reason);
  const path = '/v1/cancel-requests';
  const ask = () => api.ok(`post ${path}`, {}, { planId: plan.id });
  await api.ok(`post ${path}/preview`, {}, { planId: plan.id });
  await api.ok(`post ${path}/{id}/reject`, await ask(), reason);
  const linked = await api.ok(`put ${path}/{id}/approval`, await ask(), { approvalId: unique('D') });
  await api.ok(`post ${path}/{id}/cancel`, linked);
  await api.ok(`post ${path}/{id}/cancel`, await api.ok(`post ${path}/{id}/request-approval`, await ask()));
  const approved = await api.ok(`post ${path}/{id}/approve`, await ask(), reason);
  for (const read of ['', '/history']) await api.ok(`get ${path}/{id}${read}`, approved);
}
