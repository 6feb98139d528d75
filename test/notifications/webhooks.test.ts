import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { jest } from '@jest/globals';
import { Webhook } from 'standardwebhooks';
import { writeEvents } from '../../src/messaging/outbox.js';
import { pausedDuring } from '../../src/notifications/webhooks/delivery.js';
import { MAX_WEBHOOKS } from '../../src/notifications/webhooks/webhook.js';
import { eventually } from '../support/eventually.js';
import { Receiver } from '../support/receiver.js';
import { useService } from '../support/service.js';

const service = useService();
const receivers = [];

beforeEach(() => {
  service.now = new Date();
});
afterEach(async () => {
  for (const receiver of receivers.splice(0)) receiver.close();
  for (const { id } of await service.list('/v1/webhooks')) await service.expect(204, 'DELETE', `/v1/webhooks/${id}`);
});

async function newReceiver() {
  receivers.push(await new Receiver().open());
  return receivers.at(-1);
}

async function subscribe(fields = {}) {
  const receiver = await newReceiver();
  const { id, secret } = await service.expect(201, 'POST', '/v1/webhooks', { url: receiver.url, ...fields });
  const path = `/v1/webhooks/${id}`;
  return {
    id,
    secret,
    receiver,
    path,
    shown: () => service.get(path),
    act: (action, body = {}, status = 200) => service.expect(status, 'POST', `${path}/${action}`, body),
    change: (body) => service.expect(200, 'PATCH', path, body),
    edits: async () => (await service.list('/v1/edits?record=webhook')).filter(({ key }) => key === id),
    types: () => receiver.bodies.map(({ type }) => type),
  };
}

async function deliver(secondsLater = 0) {
  service.now = new Date(service.now.getTime() + secondsLater * 1000);
  await service.runLoop('wake-readers');
  await service.runLoop('webhooks');
}

const publish = (...types) =>
  service.app.database.transaction((tx) =>
    writeEvents(
      tx,
      types.map((type) => ({ type, subject: randomUUID(), data: {} })),
      service.now.toISOString(),
    ),
  );

async function expectTrouble(state) {
  expect((await service.get('/v1/status')).attention).toMatchObject({ failingWebhooks: 1 });
  expect(await service.app.metrics.scrape()).toContain(`leavebook_webhooks_troubled{state="${state}"} 1`);
}

const ISSUED = 'leave-notice.issued';
const ACKNOWLEDGED = 'leave-notice.acknowledged';

describe('delivery', () => {
  test('gives the events from now on, as a reader sees them, signed, and with their trace', async () => {
    await service.plan();
    const { receiver, secret, shown } = await subscribe();
    const traceparent = '00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01';
    const employeeId = await service.employee();
    await service.submit(employeeId, '2027-03-08', undefined, {}, { headers: { traceparent } }).expect(201);
    await service.approved(employeeId, '2027-06-08', undefined, { leaveType: 'Fertility', reason: 'Second round' });
    expect(await shown()).toMatchObject({ origin: receiver.origin, status: 'active', behind: 3, lastError: null });
    await deliver();

    const feed = (await service.list('/v1/events', { key: await service.key('reader') })).slice(-3);
    expect(receiver.posts.map(({ body, headers }) => new Webhook(secret).verify(body, headers))).toEqual(feed);
    expect(receiver.posts.map(({ headers }) => headers['webhook-id'])).toEqual(feed.map(({ id }) => id));
    expect(JSON.stringify(receiver.posts)).not.toMatch(/Fertility|Second round/);
    expect(receiver.posts[0]).toMatchObject({ path: '/private-path/?token=private-query', headers: { traceparent } });
    expect(await shown()).toMatchObject({ behind: 0, nextEvent: null });
  });

  test('keeps to the types and the team, and so does `behind`', async () => {
    const { receiver, shown } = await subscribe({ types: ['leave-plan.approved', 'trip-plan.*'], team: 'Sales' });
    const member = await service.employee();
    await service.expect(200, 'PUT', `/v1/employees/${member}`, { team: 'Sales' });
    for (const employeeId of [await service.employee(), member]) await service.approved(employeeId, '2027-03-08');
    expect(await shown()).toMatchObject({ behind: 1, nextEvent: { type: 'leave-plan.approved' } });
    await deliver();
    expect(receiver.bodies).toMatchObject([{ type: 'leave-plan.approved', data: { employeeId: member } }]);
  });

  test('gives what needs attention to a team’s webhook that asks for it', async () => {
    const { types } = await subscribe({ team: 'Sales', types: ['attention.*', ISSUED] });
    await publish(ISSUED, 'attention.raised');
    await deliver();
    expect(types()).toEqual(['attention.raised']);
  });

  test('sends the credentials of a URL as Basic authorization, and never shows them', async () => {
    const { receiver, change, act } = await subscribe();
    expect(await change({ url: receiver.url.replace('//', '//user:p%40ss@') })).toMatchObject({
      origin: receiver.origin,
    });
    await act('test');
    expect(receiver.posts[0].headers.authorization).toBe(`Basic ${btoa('user:p@ss')}`);
  });

  test.each([
    ['never ends', (response) => response.write('.')],
    ['is huge', (response) => response.end(Buffer.alloc(5e6))],
    ['breaks off', (response) => response.write('.', () => response.destroy())],
  ])('counts a 2xx whose body %s', async (_, answer) => {
    const { receiver, act } = await subscribe();
    receiver.answer = answer;
    expect(await act('test')).toEqual({ delivered: true, lastError: null, failure: null });
  });

  test('leaves out the events of someone who was erased meanwhile', async () => {
    const { receiver, shown } = await subscribe();
    const [erased, kept] = [await service.plan({}), await service.plan()];
    await service.expect(200, 'PUT', `/v1/employees/${erased.employeeId}`, { lastWorkingDay: '2027-03-31' });
    service.now = new Date('2027-04-02');
    await service.expect(204, 'DELETE', `/v1/employees/${erased.employeeId}`);
    expect(await shown()).toMatchObject({ behind: 1 });
    await deliver();
    expect(receiver.bodies.map(({ subject }) => subject)).toEqual([kept.id]);
  });

  test('does not wait for a silent receiver, whose new URL is tried at once', async () => {
    const silent = await subscribe();
    const healthy = await subscribe();
    const moved = await newReceiver();
    silent.receiver.answer = () => undefined;
    await publish(ISSUED, ACKNOWLEDGED);
    const delivered = deliver();
    await eventually(() => expect([silent.types(), healthy.types()]).toEqual([[ISSUED], [ISSUED, ACKNOWLEDGED]]));
    await silent.change({ url: moved.url });
    await delivered;
    expect(silent.types()).toEqual([ISSUED]);
    expect(moved.bodies).toEqual(healthy.receiver.bodies);
  });

  test('ends with the webhook, even in the middle of a turn', async () => {
    const { receiver, path, types } = await subscribe();
    receiver.answer = (response) => service.expect(204, 'DELETE', path).then(() => response.end());
    await publish(ISSUED, ACKNOWLEDGED);
    await deliver();
    expect(types()).toEqual([ISSUED]);
  });
});

describe('a failure', () => {
  test('is retried with the same id, backing off, and needs attention if it lasts', async () => {
    const { receiver, shown, types } = await subscribe();
    receiver.answerWith(500, {}, 'private-answer');
    await publish(ISSUED, ACKNOWLEDGED);
    await deliver();
    const first = await shown();
    expect(first).toMatchObject({
      status: 'active',
      needsAttention: false,
      behind: 2,
      lastError: 'The receiver answered with 500',
      failure: { code: 'unexpected-status', status: 500 },
    });
    expect(Date.parse(first.nextAttemptAt) - service.now.getTime()).toBeLessThanOrEqual(1000);
    for (const seconds of [1, 1, 1, 4]) await deliver(seconds);
    expect(await shown()).toMatchObject({ attempts: 4, needsAttention: true });
    await expectTrouble('failing');
    expect(new Set(receiver.posts.map(({ headers }) => headers['webhook-id']))).toEqual(new Set([first.nextEvent.id]));

    receiver.answerWith(204);
    await deliver(8);
    expect(types().slice(4)).toEqual([ISSUED, ACKNOWLEDGED]);
    expect(await shown()).toMatchObject({ behind: 0, needsAttention: false, lastError: null, nextAttemptAt: null });
  });

  test.each([
    ['120', 120],
    ['99999999999', 86_400],
    [new Date(Date.now() + 3_600_000).toUTCString(), 3600],
  ])('waits as Retry-After says, up to a day, unless it is resumed (%#)', async (retryAfter, seconds) => {
    const { receiver, shown, act } = await subscribe();
    receiver.answerWith(429, { 'Retry-After': retryAfter });
    await publish(ISSUED);
    await deliver();
    const { nextAttemptAt, needsAttention } = await shown();
    expect(needsAttention).toBe(seconds > 600);
    expect((Date.parse(nextAttemptAt) - service.now.getTime()) / 1000 / seconds).toBeCloseTo(1, 1);
    receiver.answerWith(200);
    expect(await act('resume')).toMatchObject({ missedEvents: false });
    await deliver();
    expect(await shown()).toMatchObject({ behind: 0 });
  });

  test('includes a redirect, which is not followed, and a closed port', async () => {
    const { receiver, act } = await subscribe();
    receiver.answerWith(307, { Location: '/elsewhere' });
    expect(await act('test')).toMatchObject({ delivered: false, failure: { code: 'redirected', status: 307 } });
    expect(receiver.bodies).toMatchObject([{ type: 'webhook.test' }]);
    receiver.close();
    expect(await act('test')).toMatchObject({ delivered: false, failure: { code: 'connection-failed' } });
  });

  test('with 410 disables it, and it is resumed where it stopped', async () => {
    const { receiver, shown, act, types, edits } = await subscribe();
    receiver.answerWith(410);
    await publish(ISSUED);
    await deliver();
    await publish(ACKNOWLEDGED);
    await deliver(600);
    expect(await shown()).toMatchObject({
      status: 'disabled',
      needsAttention: true,
      behind: 2,
      failure: { code: 'gone' },
    });
    await expectTrouble('disabled');
    expect(await act('skip', {}, 409)).toMatchObject({ why: 'webhook-disabled' });

    receiver.answerWith(200);
    expect(await act('resume')).toMatchObject({ status: 'active', missedEvents: false });
    await deliver();
    expect(types()).toEqual([ISSUED, ISSUED, ACKNOWLEDGED]);
    expect((await edits()).slice(1).map(({ by, fields }) => [by.id, fields])).toEqual([
      ['leavebook', { status: { from: 'active', to: 'disabled' } }],
      ['admin', { status: { from: 'disabled', to: 'active' } }],
    ]);
  });

  test('can be skipped, one event at a time, and the edit log says which', async () => {
    const { receiver, shown, act, types, edits } = await subscribe({ types: ['leave-notice.*'] });
    receiver.answerWith(400);
    await publish('trip-plan.approved', ISSUED, 'trip-plan.approved', ACKNOWLEDGED);
    await deliver();
    const { nextEvent } = await shown();
    expect(await act('skip', { eventId: nextEvent.id })).toMatchObject({ skipped: nextEvent, behind: 1 });
    expect(await act('skip', { eventId: nextEvent.id }, 409)).toMatchObject({ why: 'not-next-event' });
    receiver.answerWith(200);
    await deliver();
    expect(types()).toEqual([ISSUED, ACKNOWLEDGED]);
    expect(await act('skip', {}, 409)).toMatchObject({ why: 'nothing-to-skip' });
    expect(await edits()).toMatchObject([{ action: 'added' }, { fields: { skippedEvent: { to: nextEvent.id } } }]);
  });

  test('that outlasts retention disables it, and resuming says that events were missed', async () => {
    const { receiver, shown, act, types, edits } = await subscribe();
    receiver.answerWith(503);
    await publish(ISSUED);
    await deliver();
    for (let days = 0; days <= service.app.settings.RETENTION_DAYS + 30; days += 30) {
      service.now = new Date(service.now.getTime() + 30 * 86_400_000);
      await service.runLoop('retention');
    }
    await publish(ACKNOWLEDGED);
    await deliver();
    expect(await shown()).toMatchObject({ status: 'disabled', behind: 1, failure: { code: 'expired' } });

    receiver.answerWith(200);
    expect(await act('resume')).toMatchObject({ status: 'active', missedEvents: true });
    await deliver();
    expect(types()).toEqual([ISSUED, ACKNOWLEDGED]);
    expect((await edits()).slice(1)).toMatchObject([
      { fields: { status: { to: 'disabled' } } },
      { fields: { missedEvents: { to: true } } },
    ]);
  });
});

test('after a new secret, the old one signs too for a day', async () => {
  const { receiver, secret: old, act } = await subscribe();
  const { secret } = await act('secret');
  await act('test');
  service.now = new Date(Date.now() - 86_400_001);
  const other = await subscribe();
  await other.act('secret');
  await other.act('test');

  const verify = (key, { body, headers }) => new Webhook(key).verify(body, headers);
  for (const key of [old, secret]) expect(verify(key, receiver.posts[0])).toMatchObject({ type: 'webhook.test' });
  expect(() => verify(other.secret, other.receiver.posts[0])).toThrow('No matching signature');
});

test('a repeat under an Idempotency-Key makes no second webhook or secret, and gives the first', async () => {
  const { url } = await newReceiver();
  const twice = async (status, path, body) => {
    const send = () => service.expect(status, 'POST', path, body, { headers: { 'Idempotency-Key': `twice ${path}` } });
    const first = await send();
    expect(await send()).toEqual(first);
    return first;
  };
  const made = await twice(201, '/v1/webhooks', { url });
  const replaced = await twice(200, `/v1/webhooks/${made.id}/secret`, {});
  expect(new Set([made.secret, replaced.secret, undefined]).size).toBe(3);
});

test('nothing else that is stored, shown or logged holds a secret, a path or an answer', async () => {
  const receiver = await newReceiver();
  const keyed = (key) => ({ headers: { 'Idempotency-Key': key } });
  const url = receiver.url.replace('//', '//user:private-password@');
  const { id } = await service.expect(201, 'POST', '/v1/webhooks', { url }, keyed('make'));
  const path = `/v1/webhooks/${id}`;
  await service.expect(200, 'POST', `${path}/secret`, {}, keyed('replace'));
  await service.expect(200, 'PATCH', path, { url: `${url}-2` });
  await service.expect(200, 'PATCH', path, { url: `${url}-2` });
  receiver.answerWith(500, {}, 'private-answer');
  await publish(ISSUED);
  await deliver();

  const edits = (await service.list('/v1/edits?record=webhook')).filter(({ key }) => key === id);
  expect(edits.map(({ fields }) => Object.keys(fields))).toEqual([
    ['origin', 'format', 'status'],
    ['secretReplaced'],
    ['urlChanged'],
  ]);
  const { sql } = service.app.database;
  const everything = [
    edits,
    await service.expect(200, 'POST', `${path}/test`),
    await service.expect(400, 'PATCH', path, { url: url.replace('http', 'ftp') }),
    await service.list('/v1/webhooks'),
    await service.app.metrics.scrape(),
    await sql.rows`SELECT * FROM jobs`,
    await sql.rows`SELECT * FROM idempotency_keys`,
    service.logs,
  ];
  expect(JSON.stringify(everything)).not.toMatch(/whsec_|private-/);
});

test.each([
  [{ url: 'ftp://example.com/' }, 'url'],
  [{ url: 'example.com/hook' }, 'url'],
  [{ url: 'https://user:100%@example.com/' }, 'url'],
  [{ url: null }, 'url'],
  [{ types: ['leave-plan.aproved'] }, 'types.0'],
  [{ types: ['leave-plan.*', 'leave-plans.*'] }, 'types.1'],
  [{ types: [] }, 'types'],
  [{ format: 'xml' }, 'format'],
])('%j is refused', async (fields, field) => {
  const { path, receiver } = await subscribe();
  const refused = { errors: [{ path: field }] };
  expect(await service.expect(400, 'POST', '/v1/webhooks', { url: receiver.url, ...fields })).toMatchObject(refused);
  expect(await service.expect(400, 'PATCH', path, fields)).toMatchObject(refused);
});

test('a change keeps the fields that it leaves out, and null restores a default', async () => {
  const { change } = await subscribe({ types: ['permit.*'], team: 'Sales' });
  expect(await change({ team: null })).toMatchObject({ types: ['permit.*'], team: null });
  expect(await change({ types: null })).toMatchObject({ types: null, format: 'signed' });
});

test('their number is limited, even if they are made at once', async () => {
  const { url } = await newReceiver();
  const make = () => service.call('POST', '/v1/webhooks', { url }).then(({ status }) => status);
  for (let made = 2; made < MAX_WEBHOOKS; made++) await make();
  expect((await Promise.all([make(), make(), make(), make()])).sort()).toEqual([201, 201, 409, 409]);
});

test('the example receiver takes its own webhook’s events, and no other’s', async () => {
  const own = await subscribe();
  const other = await subscribe();
  const env = { WEBHOOK_SECRET: own.secret, PORT: '0' };
  const child = spawn(process.execPath, ['examples/webhook-receiver/main.js'], { env });
  receivers.push({ close: () => child.kill() });
  let output = '';
  child.stdout.on('data', (text) => (output += text));
  await eventually(() => expect(output).toContain('Listening'));
  await publish(ISSUED);
  for (const { change } of [own, other]) await change({ url: /http\S+/.exec(output)[0] });
  await deliver();
  await eventually(() => expect(output).toContain(ISSUED));
  expect(await own.shown()).toMatchObject({ behind: 0 });
  expect(await other.shown()).toMatchObject({ behind: 1, failure: { status: 401 } });
});

test('they give way to a backlog of decisions, but get a turn every 5 s', () => {
  const now = jest.spyOn(performance, 'now');
  let hasBacklog = true;
  const isPaused = pausedDuring(() => hasBacklog);
  const pausedAt = (ms) => now.mockReturnValue(ms) && isPaused();
  const during = [0, 4999, 5000, 5001, 9000].map(pausedAt);
  hasBacklog = false;
  const after = pausedAt(9001);
  now.mockRestore();
  expect([...during, after]).toEqual([true, true, false, true, true, false]);
});

test('a very long backlog is estimated', async () => {
  const { shown } = await subscribe({ types: [ISSUED] });
  await publish(...Array.from({ length: 21_000 }, (_, index) => (index % 2 ? ISSUED : ACKNOWLEDGED)));
  expect(await shown()).toMatchObject({ behind: 10_500, behindIsEstimate: true });
});
