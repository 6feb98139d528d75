import { TestBroker } from '../support/broker.js';
import { eventually } from '../support/eventually.js';
import { describeWith } from '../support/machine.js';
import { TestService, useService } from '../support/service.js';

describe('over HTTP', () => {
  const service = useService();

  test('a submission reserves days, an approval uses them, and the feed tells both', async () => {
    const plan = await service.plan();
    expect(await service.balance(plan.employeeId)).toMatchObject({ granted: 15, reserved: 3, used: 0, available: 12 });

    expect(await service.decide(plan.approvalId, 'Approved', { approverId: 'M1' })).toBe('applied');
    expect(await service.balance(plan.employeeId)).toMatchObject({ reserved: 0, used: 3, available: 12 });
    expect((await service.list('/v1/events')).map(({ type }) => type)).toEqual([
      'leave-plan.in-approval',
      'leave-plan.approved',
    ]);
  });
});

describeWith(['rabbitmq'], 'over RabbitMQ', () => {
  const broker = new TestBroker();
  const service = new TestService();
  beforeAll(async () => {
    await broker.open();
    (await service.open(broker.env)).app.start();
    await eventually(async () => expect(await service.get('/readyz')).toEqual({ database: 'up', broker: 'up' }));
  });
  afterAll(async () => {
    await service.close();
    await broker.close();
  });

  test('a decision is consumed, and its event reaches a subscriber', async () => {
    const plan = await service.plan();
    await broker.publish({ documentId: plan.approvalId, status: 'Approved' });

    await eventually(() => expect(broker.eventsOf(plan)).toHaveLength(2));
    const { id, type, data, amqp } = broker.eventsOf(plan)[1];
    expect(data).toMatchObject({ status: 'Approved', previousStatus: 'InApproval', version: 2 });
    expect(amqp).toMatchObject({ fields: { routingKey: type }, properties: { messageId: id, deliveryMode: 2 } });
  });
});
