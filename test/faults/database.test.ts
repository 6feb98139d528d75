import pg from 'pg';
import type { Api } from '../support/api.js';
import { eventually } from '../support/eventually.js';
import { describeWith } from '../support/machine.js';
import { approvalOf, metric, readinessBecomes, statusBecomes } from './support/probes.js';
import { faultTest, type World } from './support/world.js';

async function behindProxy(world: World, env = {}) {
  const proxy = await world.proxy(world.databaseUrl);
  const service = await world.service({ DATABASE_URL: proxy.url, ...env });
  return { proxy, service, plan: await service.plan() };
}

async function expectQuickRefusals(api: Api, plan, key: string) {
  const asked = Date.now();
  const answers = await Promise.all([
    api.submit(plan.employeeId, '2027-04-05'),
    api.call('POST', '/v1/approval-events', { documentId: 'other', status: 'Approved' }),
    api.call('GET', `/v1/leave-plans/${plan.id}`),
    api.call('GET', '/v1/events'),
    api.call('GET', '/v1/audit'),
    api.call('GET', '/v1/leave-plans', undefined, { key }),
  ]);
  expect(Date.now() - asked).toBeLessThan(10_000);
  for (const answer of answers)
    expect(answer).toMatchObject({ status: 503, body: { code: 'unavailable' }, headers: { 'retry-after': '2' } });
}

describeWith(['postgres', 'rabbitmq'], 'a database that fails', () => {
  for (const [title, fault] of [
    ['silent', 'freeze'],
    ['refusing', 'cut'],
  ]) {
    faultTest(`${title}: callers get 503 within 10 s, messages wait, and work resumes`, async (world) => {
      const { proxy, service, plan } = await behindProxy(world);
      await readinessBecomes(service);
      const key = await service.key('service');
      proxy[fault]();
      await world.broker.publish(approvalOf(plan));
      const [, ready, up] = await Promise.all([
        expectQuickRefusals(service, plan, key),
        service.call('GET', '/readyz'),
        metric(service, 'database_up'),
        service.call('GET', '/healthz').expect(200),
      ]);
      expect([ready.status, ready.body.database, up]).toEqual([503, 'down', 0]);

      proxy.mend();
      await world.published(plan, ['InApproval', 'Approved']);
      await readinessBecomes(service);
      expect(await service.list('/v1/approval-events')).toMatchObject([{ outcome: 'applied' }]);
      expect(await service.list('/v1/leave-plans')).toHaveLength(1);
    });
  }

  faultTest('silent in the middle of long work: 503 without its long wait, and it never commits', async (world) => {
    const { proxy, service } = await behindProxy(world, { AMQP_URL: '' });
    const work = async (tx) => {
      proxy.freeze();
      await tx.run`INSERT INTO documents VALUES ('abandoned')`;
    };
    await expect(service.app.database.transaction(work, { bulk: true })).rejects.toMatchObject({ code: 'unavailable' });

    proxy.mend();
    await eventually(() => expect(service.app.database.connections.bulk.idleCount).toBeGreaterThan(0));
    expect(await world.sql(`SELECT FROM documents WHERE "documentId" = 'abandoned'`)).toEqual([]);
  });

  faultTest('a process stalls halfway through a statement: another frees its locks', async (world) => {
    const healthy = await world.service({ AMQP_URL: '' });
    const { proxy, service, plan } = await behindProxy(world, { AMQP_URL: '' });
    const stalled = proxy.intercept('UPDATE plans ', (wire, chunk) => {
      // The Parse message and the start of Bind, as when a process is paused in a large write.
      wire.send(chunk.subarray(0, chunk.readInt32BE(1) + 20));
      wire.hold('up', 'down');
    });
    const refused = service.call('POST', '/v1/approval-events', approvalOf(plan)).then(({ status }) => status);
    await stalled;
    proxy.freeze();

    expect(await eventually(() => healthy.decide(plan.approvalId, 'Rejected'))).toBe('applied');
    expect(await refused).toBe(503);
    proxy.mend();
    expect(await healthy.get(`/v1/leave-plans/${plan.id}`)).toMatchObject({ status: 'Rejected', version: 2 });
  });

  faultTest('it drops its sessions again and again: each message has one effect', async (world) => {
    const service = await world.service();
    await readinessBecomes(service);
    const plans = await Promise.all(Array.from({ length: 5 }, () => service.plan()));
    for (const plan of plans) {
      await world.broker.publish(approvalOf(plan), approvalOf(plan));
      await world.sql(
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND application_name ^@ 'leavebook'",
      );
    }
    for (const plan of plans) await world.published(plan, ['InApproval', 'Approved']);
    const pool = service.app.database.connections.quick;
    await eventually(() => expect(pool.idleCount).toBe(pool.totalCount));
  });

  faultTest('the answer to a commit is lost: 503, and the repeat gets the one plan', async (world) => {
    const { proxy, service, plan } = await behindProxy(world, { AMQP_URL: '' });
    void proxy.intercept('INSERT INTO outbox', (writer, chunk) => {
      writer.send(chunk);
      void proxy.intercept('COMMIT', (wire, commit) => {
        wire.hold('down');
        wire.send(commit);
        wire.server.once('data', () => wire.destroy());
      });
    });
    const submit = () =>
      service.submit(plan.employeeId, '2027-04-05', undefined, {}, { headers: { 'Idempotency-Key': 'k' } });
    await submit().expect(503);
    const [, committed] = await service.list('/v1/leave-plans');
    expect((await submit().expect(201)).body).toEqual(committed);
    expect(await service.balance(plan.employeeId)).toMatchObject({ reserved: 4 });
  });

  faultTest('a locked employee holds up nobody else, and /readyz stays up', async (world) => {
    const service = await world.service({ AMQP_URL: '' });
    const locked = await service.employee();
    const free = await service.employee();
    const blocker = new pg.Client(world.databaseUrl);
    await blocker.connect();
    world.defer(() => blocker.end());
    await blocker.query(`BEGIN; SELECT FROM employees WHERE "employeeId" = '${locked}' FOR UPDATE`);

    const waiting = Promise.all(Array.from({ length: 20 }, () => service.submit(locked, '2027-03-08')));
    await service.submit(free, '2027-03-08').expect(201);
    await service.call('GET', '/readyz').expect(200);
    await blocker.query('ROLLBACK');
    expect((await waiting).filter(({ status }) => status === 201)).toHaveLength(1);
  });

  faultTest('it refuses one message for its data: that one is invalid, and the rest go on', async (world) => {
    const service = await world.service();
    await readinessBecomes(service);
    const before = await service.plan();
    const refused = await service.plan();
    const after = await service.plan();
    await world.sql(`ALTER TABLE plans ADD CONSTRAINT picky CHECK ("approverId" <> 'refused')`);
    await world.broker.publish(
      approvalOf(before),
      { ...approvalOf(refused), approverId: 'refused' },
      approvalOf(after),
    );

    for (const plan of [before, after]) await statusBecomes(service, plan, 'Approved');
    const invalid = await service.list('/v1/approval-events?outcome=invalid');
    expect(invalid).toMatchObject([{ reason: expect.stringContaining('23514') }]);

    await world.sql('ALTER TABLE plans DROP CONSTRAINT picky');
    await service.expect(200, 'POST', `/v1/approval-events/${invalid[0].id}/retry`);
    await world.published(refused, ['InApproval', 'Approved']);
  });

  faultTest('it cannot write, though it answers: messages wait, and none becomes invalid', async (world) => {
    const service = await world.service();
    await readinessBecomes(service);
    const plan = await service.plan();
    await world.sql(`
      CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END';
      CREATE TRIGGER no_room BEFORE INSERT ON outbox EXECUTE FUNCTION no_room()`);
    await world.broker.publish(approvalOf(plan));
    const { body } = await service.submit(plan.employeeId, '2027-04-05').expect(503);
    expect(body.detail).toContain('disk is full');
    await eventually(() =>
      expect(service.logs.filter(({ err }) => err?.message === 'disk_full').length).toBeGreaterThan(2),
    );

    await world.sql('DROP TRIGGER no_room ON outbox');
    await world.published(plan, ['InApproval', 'Approved']);
    expect(await service.list('/v1/approval-events')).toMatchObject([{ outcome: 'applied', deliveries: 1 }]);
  });
});
