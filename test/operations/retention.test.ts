import { MS_A_DAY } from '../../src/base/dates.js';
import { useService } from '../support/service.js';

const inDays = (days: number) => new Date(Date.now() + days * MS_A_DAY);

describe('without a broker', () => {
  const service = useService({ RETENTION_DAYS: '30' });
  const outcomes = async () => (await service.list('/v1/approval-events')).map(({ outcome }) => outcome);

  test('old events, settled messages and keys go; held messages, plans and their records stay', async () => {
    const { next: oldCursor } = await service.get('/v1/events');
    const plan = await service.plan();
    for (const status of ['Pending', 'Approved', 'Rejected', 'Gibberish'])
      await service.decide(plan.approvalId, status);
    await service.decide('no-plan-yet', 'Approved');
    const headers = { 'Idempotency-Key': 'kept-for-a-while' };
    const submit = (date: string) => service.submit(plan.employeeId, date, date, {}, { headers });
    await submit('2027-04-05').expect(201);
    const { next: caughtUp } = await service.get('/v1/events');
    const records = () =>
      Promise.all(
        [`/v1/leave-plans/${plan.id}/history`, `/v1/employees/${plan.employeeId}/ledger`].map((path) =>
          service.list(path),
        ),
      );
    const recordsBefore = await records();

    service.now = inDays(29);
    await service.runLoop('retention');
    expect((await service.get(`/v1/events?cursor=${oldCursor}`)).items).toHaveLength(3);
    expect(await outcomes()).toHaveLength(5);
    await submit('2027-04-06').expect(422);
    const recent = await service.plan();

    service.now = inDays(31);
    await service.runLoop('retention');
    expect(await service.expect(410, 'GET', `/v1/events?cursor=${oldCursor}`)).toMatchObject({
      code: 'cursor-expired',
    });
    for (const cursor of ['', caughtUp])
      expect((await service.get(`/v1/events?cursor=${cursor}`)).items).toMatchObject([{ subject: recent.id }]);
    expect(await outcomes()).toEqual(['conflict', 'invalid', 'parked']);
    expect(await records()).toEqual(recordsBefore);
    await submit('2027-04-06').expect(201);
    expect(await service.plan({ approvalId: 'no-plan-yet' })).toMatchObject({ status: 'Approved' });
    expect(await service.get('/v1/audit')).toMatchObject({ ok: true });
  });
});

describe('with a broker that is away', () => {
  const service = useService({ AMQP_URL: 'amqp://127.0.0.1:1' });

  test('an event stays, however old, until it is confirmed', async () => {
    const [confirmed, waiting] = [await service.plan(), await service.plan()];
    const subjects = async () => (await service.list('/v1/events')).map(({ subject }) => subject);
    service.now = inDays(1000);
    await service.runLoop('retention');
    expect(await subjects()).toEqual([confirmed.id, waiting.id]);

    await service.app.database.sql.run`UPDATE feed SET published = 1`;
    await service.runLoop('retention');
    expect(await subjects()).toEqual([waiting.id]);
  });
});
