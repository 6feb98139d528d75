// When a worker that runs in the background asks the database, and when it does not.
import { jest } from '@jest/globals';
import { enqueue, finishJob } from '../../src/jobs/jobs.js';
import { workerLoops } from '../../src/jobs/worker.js';
import { eventually } from '../support/eventually.js';
import { useService } from '../support/service.js';

const service = useService();
let done: string[];
let claimsAtLastStart: number;
let poll;
let stop;
let queries;

const claims = () => queries.mock.calls.filter(([strings]) => strings.join().includes('SKIP LOCKED')).length;

const add = (key: string, kind = 'test') =>
  service.app.database.transaction((tx) => enqueue(tx, [{ kind, key }], new Date().toISOString()));

beforeEach(async () => {
  const { database } = service.app;
  done = [];
  queries = jest.spyOn(database.sql, 'rows');
  async function run(job) {
    claimsAtLastStart = claims();
    await database.transaction((tx) => finishJob(tx, job));
    done.push(job.key);
  }
  const loops = workerLoops(service.app, [{ name: 'test', slots: 50, kinds: [{ name: 'test', run }] }]);
  const stopping = new AbortController();
  const running = loops[0].runOnce(stopping.signal);
  poll = () => loops[1].runOnce();
  stop = () => {
    stopping.abort();
    return running;
  };
  await queries.mock.results[0].value;
});

afterEach(async () => {
  await stop();
  queries.mockRestore();
  service.now = undefined;
});

test('a commit wakes it for its own kinds only, and a poll that finds nothing does not', async () => {
  await add('other', 'other');
  await poll();
  expect(claims()).toBe(1);
  await add('own');
  await eventually(() => expect(done).toEqual(['own']));
});

test('jobs that fall due together need no poll, and share their query', async () => {
  const from = Date.now();
  const keys = Array.from({ length: 30 }, (_, index) => `job ${index}`);
  service.now = new Date(from);
  await service.app.database.transaction(async (tx) => {
    for (const [index, key] of keys.entries()) {
      const nextAttemptAt = new Date(from + 500 + index).toISOString();
      await enqueue(tx, [{ kind: 'test', key, nextAttemptAt }], nextAttemptAt);
    }
  });
  service.now = new Date(from + 1000);
  await eventually(() => expect(done).toHaveLength(30));
  // The first is that of its start, and the jobs may lie on both sides of a tick.
  expect(claimsAtLastStart).toBeLessThanOrEqual(3);
});

test('one poll finds what another process left, and waits out the lease of one that died', async () => {
  await service.app.database.sql.run`
    INSERT INTO jobs (id, kind, key, payload, requests, attempts, "nextAttemptAt", "createdAt", "leaseUntil")
    SELECT gen_random_uuid(), 'test', key, '{}', 1, 0, now(), now(), now() + lease::interval
    FROM (VALUES ('left', NULL), ('of the dead', '1 second'), ('of the living', '1 hour')) given (key, lease)`;
  await poll();
  await eventually(() => expect(done.toSorted()).toEqual(['left', 'of the dead']));
});
