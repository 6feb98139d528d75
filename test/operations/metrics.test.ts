import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { enqueue } from '../../src/jobs/jobs.js';
import { withProgress } from '../../src/jobs/progress.js';
import { metric } from '../faults/support/probes.js';
import { eventually } from '../support/eventually.js';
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

test('jobs that fail or that nobody takes up are shown, until they are gone', async () => {
  const { database } = service.app;
  const [now, earlier] = [0, 120_000].map((ago) => new Date(Date.now() - ago).toISOString());
  const jobs = [
    { key: 'fresh' },
    { key: 'failing' },
    { key: 'late', nextAttemptAt: earlier },
    { key: 'later', nextAttemptAt: earlier },
  ];
  await database.transaction((tx) =>
    enqueue(
      tx,
      jobs.map((job) => ({ kind: 'test', ...job })),
      now,
    ),
  );
  await database.sql.run`UPDATE jobs SET attempts = 1 WHERE key = 'failing'`;
  const gauges = () =>
    Promise.all(['failing', 'overdue'].map((state) => metric(service, `jobs_${state}{kind="test"}`)));
  expect((await service.get('/v1/status')).jobs).toContainEqual({ kind: 'test', failing: 1, overdue: 2 });
  expect(await gauges()).toEqual([1, 2]);
  await database.sql.run`DELETE FROM jobs WHERE kind = 'test'`;
  expect(await gauges()).toEqual([0, 0]);
});

test('long work is listed while it lasts', async () => {
  const listed = async () => (await service.get('/v1/progress')).items;
  await withProgress(service.app.database, 'accrual', (report) =>
    eventually(async () => {
      report(3, 10);
      expect(await listed()).toMatchObject([{ work: 'accrual', done: 3, total: 10 }]);
    }),
  );
  expect(await listed()).toEqual([]);
});

test('there is an alert rule for every metric, and for no other', async () => {
  const served = namesIn((await service.call('GET', '/metrics')).text, /(?<=^# TYPE )\w+/gm);
  const { groups } = parse(readFileSync('docs/alerts.yml', 'utf8'));
  expect(namesIn(groups[0].rules.map(({ expr }) => expr).join(' '))).toEqual(served);
});
