import type { DescribedApi } from '../described-api.js';

export default async function files(api: DescribedApi) {
  for (const format of ['csv', 'xlsx'])
    await api.ok(`get /v1/exports/absences.${format}`, { from: '2027-01-01', to: '2027-12-31', headers: 'ko' });
}
