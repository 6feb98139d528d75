import { useService } from '../support/service.js';

const service = useService();

test('with no approval service, approval cannot be requested and a cancellation owes no call', async () => {
  const refusal = { code: 'no-approval-service' };
  const submitted = await service.submit(await service.employee(), '2027-03-08', undefined, { requestApproval: true });
  expect(submitted).toMatchObject({ status: 422, body: refusal });
  const planned = await service.plan({});
  expect(await service.expect(422, 'POST', `/v1/leave-plans/${planned.id}/request-approval`)).toMatchObject(refusal);

  await service.expect(200, 'POST', `/v1/leave-plans/${(await service.plan()).id}/cancel`);
  expect(await service.list('/v1/approval-calls')).toEqual([]);
});
