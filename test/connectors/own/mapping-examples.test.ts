import { readFileSync } from 'node:fs';
import { TestBroker } from '../../support/broker.js';
import { eventually } from '../../support/eventually.js';
import { describeWith } from '../../support/machine.js';
import { TestService } from '../../support/service.js';
import { useSaga } from '../drafting/saga.js';

const mappingOf = (name: string) => ({ APPROVAL_MAPPING: `examples/mappings/${name}.json` });
const messageOf = (name: string) => readFileSync(`examples/mappings/${name}.message.json`, 'utf8');

describe('the HTTP callback', () => {
  const { peer, service, pass, read } = useSaga(mappingOf('http-callback'));

  test('decides its plan, once', async () => {
    const plan = await service.plan({ approvalId: 'DOC-2027-0042' });
    const post = () => service.expect(200, 'POST', '/v1/approval-events', messageOf('http-callback'));
    expect([(await post()).outcome, (await post()).outcome]).toEqual(['applied', 'duplicate']);
    expect(await read(plan)).toMatchObject({ status: 'Rejected', approverId: 'M2001', rejectReason: 'Release week' });
  });

  test.each([
    ['its form', (id: string) => ({ event: { instance_code: id, status: 'PASS' } })],
    ['the plain form', (id: string) => ({ documentId: id, status: 'PASS' })],
  ])('reads a lookup in %s', async (_name, answerFor) => {
    const plan = await service.plan();
    peer.next('lookup', { status: 200, body: answerFor(plan.approvalId) });
    pass(900);
    await service.runLoop('silence-watch');
    await service.runLoop('reconciliation');
    expect((await read(plan)).status).toBe('Approved');
  });
});

describeWith(['rabbitmq'], "the Spring sender's envelope", () => {
  const [broker, service] = [new TestBroker(), new TestService()];
  beforeAll(async () => {
    await broker.open();
    (await service.open({ ...broker.env, ...mappingOf('spring-envelope') })).app.start();
    await eventually(async () => expect((await service.get('/readyz')).broker).toBe('up'));
  });
  afterAll(async () => {
    await service.close();
    await broker.close();
  });

  test('decides its plan over RabbitMQ', async () => {
    const plan = await service.plan({ approvalId: '9007199254740993' });
    await broker.publish(messageOf('spring-envelope'));
    const decided = { status: 'Approved', approverId: '2001', approvedTime: '2027-03-02T01:15:00.250Z' };
    await eventually(async () => expect(await service.get(`/v1/leave-plans/${plan.id}`)).toMatchObject(decided));
  });

  test('gives a held message its meaning on retry', async () => {
    const { messageFormat } = service.app.context;
    const plan = await service.plan();
    service.app.context.messageFormat = { timeZone: messageFormat.timeZone };
    await broker.publish({ payload: { docId: plan.approvalId, docStatus: '반려' } });
    const held = await eventually(async () => (await service.list('/v1/approval-events?outcome=invalid'))[0].id);

    service.app.context.messageFormat = messageFormat;
    expect(await service.expect(200, 'POST', `/v1/approval-events/${held}/retry`)).toMatchObject({
      outcome: 'applied',
      status: 'Rejected',
    });
  });
});
