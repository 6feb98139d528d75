import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { metric } from '../faults/support/probes.js';
import { useService } from '../support/service.js';

const service = useService({ AMQP_URL: 'amqp://127.0.0.1:1' });
const namesIn = (text: string, pattern = /leavebook_\w+/g) => [...new Set(text.match(pattern))].sort();

test('the gauges and counters follow what happens', async () => {
  expect(await metric(service, 'in_approval_oldest_seconds')).toBe(0);
  service.now = new Date(Date.now() - 3_600_000);
  const [decided] = [await service.plan(), await service.plan()];
  service.now = undefined;
  for (const status of ['Approved', 'Approved', 'Rejected', 'Gibberish', 'Nonsense'])
    await service.decide(decided.approvalId, status);
  await service.decide('no-plan-yet', 'Approved');

  const expected = {
    'approval_messages_total{outcome="applied"}': 1,
    'approval_messages_total{outcome="duplicate"}': 1,
    'approval_messages_total{outcome="ignored"}': 0,
    'held_messages{outcome="parked"}': 1,
    'held_messages{outcome="conflict"}': 1,
    'held_messages{outcome="invalid"}': 2,
    outbox_pending: 3,
    database_up: 1,
    'broker_up{link="consumer"}': 0,
  };
  for (const [series, value] of Object.entries(expected))
    expect([series, await metric(service, series)]).toEqual([series, value]);
  for (const series of ['outbox_oldest_seconds', 'in_approval_oldest_seconds'])
    expect(Math.round((await metric(service, series)) / 3600)).toBe(1);
  expect(await service.get('/v1/status')).toMatchObject({
    held: { parked: 1, conflict: 1, invalid: 2 },
    outboxPending: 3,
  });

  await service.plan({ approvalId: 'no-plan-yet' });
  expect(await metric(service, 'held_messages{outcome="parked"}')).toBe(0);
});

test('the manual lists every metric, and has an alert rule for each', async () => {
  const served = namesIn((await service.call('GET', '/metrics')).text, /(?<=^# TYPE )\w+/gm);
  const manual = readFileSync('docs/operations.md', 'utf8');
  const { groups } = parse(/```yaml\n(groups:[^`]+)```/.exec(manual)[1]);

  expect(namesIn(manual, /(?<=^\| `)leavebook_\w+/gm)).toEqual(served);
  expect(namesIn(groups[0].rules.map(({ expr }) => expr).join(' '))).toEqual(served);
});
