import type { DescribedApi } from '../described-api.js';

export default async function rules(api: DescribedApi) {
  const type = { name: 'Summer' };
  const season = { from: '07-01', to: '08-31' };
  const rules = { unit: 'day', noticeDays: 3, season, regions: ['KR'], selfService: true };
  await api.ok('put /v1/leave-types/{name}', type, { needsBalance: false, rules });
  await api.ok('get /v1/leave-types/{name}', type);
  await api.ok('delete /v1/leave-types/{name}', type);

  const team = { name: 'Finance' };
  const blackouts = [{ from: '2027-12-20', to: '2027-12-31', name: 'Closing' }];
  await api.ok('put /v1/teams/{name}', team, { maxAway: 2, blackouts });
  await api.ok('get /v1/teams/{name}', team);
  await api.ok('delete /v1/teams/{name}', team);
}
