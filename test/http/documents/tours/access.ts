import { TestService } from '../../../support/service.js';
import { TestProvider, Visitor } from '../../auth/provider.js';
import { DescribedApi } from '../described-api.js';

/** It needs a service that has an issuer. */
async function signInAndOut(): Promise<Set<string>> {
  const provider = await new TestProvider().open('https://hr.example');
  const service = new TestService();
  try {
    const api = new DescribedApi(await service.open(provider.env));
    await api.load();
    const visitor = new Visitor(provider, service.url);
    const callback = new URL(await visitor.begin({ groups: ['HR-Team'] }));
    await api.call('get /auth/login');
    await api.call('get /auth/callback', Object.fromEntries(callback.searchParams), undefined, visitor.session);
    await api.ok('post /auth/logout');
    return api.succeeded;
  } finally {
    provider.close();
    await service.close();
  }
}

export default async (api, service) => {
  const employeeId = await service.employee();
  await service.expect(200, 'PUT', `/v1/employees/${employeeId}`, { team: 'Away' });
  await service.approved(employeeId, '2027-03-08', '2027-03-09', { startTime: '14:00' });
  const { items } = await api.ok('get /v1/team-absences', { team: 'Away', from: '2027-03-01', to: '2027-03-31' });
  expect(items).toHaveLength(2);
  await api.ok('get /v1/calendar', { team: 'Away', from: '2027-03-01', to: '2027-03-31' });
  await api.ok('delete /v1/employees/{employeeId}', { employeeId: await service.employee() });
  await api.ok('get /auth/methods');
  for (const name of await signInAndOut()) api.succeeded.add(name);
};
