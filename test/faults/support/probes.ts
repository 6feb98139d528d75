import type { Api } from '../../support/api.js';
import { eventually } from '../../support/eventually.js';

/** One series of /metrics, named without its `leavebook_`. */
export async function metric(api: Api, series: string) {
  const { text } = await api.call('GET', '/metrics').expect(200);
  const line = text.split('\n').find((each) => each.startsWith(`leavebook_${series} `));
  return line === undefined ? undefined : Number(line.split(' ').at(-1));
}

export const metricBecomes = (api: Api, series: string, value: number) =>
  eventually(async () => expect(await metric(api, series)).toBe(value));

export const readinessBecomes = (api: Api, state = { database: 'up', broker: 'up' }) =>
  eventually(async () => expect((await api.call('GET', '/readyz')).body).toEqual(state), 45);

export const statusBecomes = (api: Api, plan: { id: string }, status: string) =>
  eventually(async () => expect(await api.get(`/v1/leave-plans/${plan.id}`)).toMatchObject({ status }), 45);

export const approvalOf = (plan: { approvalId: string }) => ({ documentId: plan.approvalId, status: 'Approved' });
