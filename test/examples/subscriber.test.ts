import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { metricBecomes } from '../faults/support/probes.js';
import { faultTest } from '../faults/support/world.js';
import { eventually } from '../support/eventually.js';
import { describeWith, freshDatabase, runSql } from '../support/machine.js';

describeWith(['postgres', 'rabbitmq'], 'the example subscriber', () => {
  faultTest('counts each event once, through a failure before its commit and a replay', async (world) => {
    const service = await world.service();
    const own = await freshDatabase();
    const queue = `${world.broker.prefix}.example-subscriber`;
    world.defer(own.remove, () => world.broker.channel.deleteQueue(queue));
    const sql = async (statement: string) => (await runSql(own.env.DATABASE_URL, statement)).rows;
    let output = '';
    function launch() {
      const env = { ...world.broker.env, SUBSCRIBER_DATABASE_URL: own.env.DATABASE_URL };
      const child = spawn(process.execPath, ['examples/subscriber/main.js'], {
        env,
        stdio: ['ignore', 'pipe', 'ignore'],
      });
      child.stdout.on('data', (text) => (output += text));
      world.defer(() => child.kill());
      return once(child, 'close');
    }
    const replay = () => service.expect(200, 'POST', '/v1/events/replay', { since: '2000-01-01T00:00:00Z' });

    const exited = launch();
    const plan = await service.plan();
    // Its queue may not have been bound in time for the first event.
    await eventually(async () => (await replay()) && expect(output).toContain('new '));
    await sql('ALTER TABLE leave_taken ADD CONSTRAINT broken CHECK (days = 0)');
    await service.decide(plan.approvalId, 'Approved');
    expect((await exited)[0]).toBe(1);
    expect(await sql('TABLE inbox')).toHaveLength(1);

    await sql('ALTER TABLE leave_taken DROP CONSTRAINT broken');
    void launch();
    await service.expect(200, 'POST', `/v1/leave-plans/${plan.id}/cancel`, { dates: ['2027-03-09'] });
    await metricBecomes(service, 'outbox_pending', 0);
    expect(await replay()).toEqual({ events: 3 });
    await eventually(() => expect(output).toContain('repeat leave-plan.recounted'));
    expect(output.match(/^new /gm)).toHaveLength(3);
    expect(await sql('TABLE leave_taken')).toEqual([{ employee_id: plan.employeeId, days: '2' }]);
  });
});
