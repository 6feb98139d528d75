import { createHmac } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { Webhook } from 'standardwebhooks';
import { TestBroker } from '../../support/broker.js';
import { eventually } from '../../support/eventually.js';
import { describeWith } from '../../support/machine.js';
import { TestService } from '../../support/service.js';
import { useHooked } from '../support.js';

const mappingOf = (name: string) => ({ APPROVAL_MAPPING: `examples/mappings/${name}.json` });
const messageOf = (name: string) => readFileSync(`examples/mappings/${name}.message.json`, 'utf8');

describe.each([
  ['daou-office', '48211', ['COMPLETE', 'INPROGRESS'], { code: '200', message: 'OK' }],
  ['douzone', 'LEAVE-2027-0042', ['90', '20'], { resultCode: 'SUCCESS' }],
])('%s', (name, approvalId, [approved, passing], reply) => {
  const service = useHooked(() => mappingOf(name));

  test('decides its plan by the final status alone, and gets the answer that it needs', async () => {
    await service.plan({ approvalId });
    await service.hook(messageOf(name).replace(approved, passing)).expect(200, reply);
    expect((await service.planOf(approvalId)).status).toBe('InApproval');
    await service.hook(messageOf(name)).expect(200, reply);
    expect((await service.planOf(approvalId)).status).toBe('Approved');
  });
});

const APPROVAL_SIGNING_SECRET = `whsec_${Buffer.from('the signing secret').toString('base64')}`;
const hubSignature = (body: string) => ({
  'X-Hub-Signature': `sha256=${createHmac('sha256', APPROVAL_SIGNING_SECRET).update(body).digest('hex')}`,
});
const standardSignature = (body: string, at = new Date()) => ({
  'webhook-id': 'msg_1',
  'webhook-timestamp': String(Math.floor(+at / 1000)),
  'webhook-signature': new Webhook(APPROVAL_SIGNING_SECRET).sign('msg_1', at, body),
});

describe.each([
  ['jira', 'LEAVE-42', 'account-1001', '"LEAVE"', hubSignature],
  ['standard-webhooks', 'REQ-42', 'E1001', '"leave"', standardSignature],
])('%s', (name, documentId, employeeId, form, sign) => {
  const service = useHooked(() => ({ ...mappingOf(name), APPROVAL_SIGNING_SECRET }));
  const body = messageOf(name);

  test('stores nothing of a wrong signature or another form', async () => {
    const stale = standardSignature(body, new Date(Date.now() - 600_000));
    for (const headers of [{}, sign(`${body} `), stale]) await service.hook(body, headers).expect(401);
    await service.hook(undefined, sign('')).expect(401);
    const other = body.replace(form, '"EXPENSE"');
    await service.hook(other, sign(other)).expect(200, { id: null, outcome: 'ignored' });
    expect(await service.list('/v1/approval-events')).toEqual([]);
  });

  test('makes an approved plan, and keeps only what it read', async () => {
    await service.permit(employeeId, '2027', { days: 15, year: 2027 });
    await service.hook(body, sign(body)).expect(200);
    expect(await service.planOf(documentId)).toMatchObject({
      status: 'Approved',
      leaveDays: 3,
      approvedTime: '2027-03-02T01:15:00.000Z',
    });
    expect(await service.traces()).not.toContain('Three days');
  });
});

describeWith(['rabbitmq'], "the Spring sender's envelope", () => {
  const broker = new TestBroker();
  const service = new TestService();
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
    const { context } = service.app;
    const { system } = context;
    const plan = await service.plan();
    context.system = { ...system, read: system.readPlain };
    await broker.publish({ payload: { docId: plan.approvalId, docStatus: '반려' } });
    const held = await eventually(async () => (await service.list('/v1/approval-events?outcome=invalid'))[0].id);

    context.system = system;
    expect(await service.expect(200, 'POST', `/v1/approval-events/${held}/retry`)).toMatchObject({
      outcome: 'applied',
      status: 'Rejected',
    });
  });
});
