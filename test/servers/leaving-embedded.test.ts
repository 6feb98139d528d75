// The way out of the embedded database: a backup while it runs, its restore, and the move to a server.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, statSync } from 'node:fs';
import path from 'node:path';
import { useCli } from '../cli/run.js';
import { ADMIN_KEY } from '../support/api.js';
import { eventually } from '../support/eventually.js';
import { describeWith, runSql } from '../support/machine.js';
import { ServeProcess } from '../support/serve-process.js';
import { useSite } from './site.js';

const cli = useCli();
const site = useSite();
const original = new ServeProcess({}, cli.folder);
const restored = new ServeProcess({ DATA_DIR: 'restored' }, cli.folder);
afterAll(() => Promise.all([original, restored].map((serve) => serve.stop('SIGKILL'))));

let plan, cursor, readerKey, records;
const recordsOf = (api) =>
  Promise.all(
    [`leave-plans/${plan.id}/history`, `employees/${plan.employeeId}/ledger`, 'approval-events', 'leave-types'].map(
      (list) => api.list(`/v1/${list}`),
    ),
  );

test('a backup that is taken during writes restores with all that had been answered', async () => {
  await original.start();
  plan = await original.plan({ approvalId: 'D-1', reason: '가족 여행 "\\{a,b}\n' });
  cursor = (await original.get('/v1/events')).next;
  await original.decide('D-1', 'Approved');
  await original.call('POST', '/v1/approval-events', Buffer.from([0xff, 0, 1]), {
    headers: { 'Content-Type': 'application/json' },
  });
  readerKey = await original.key('reader');
  records = await recordsOf(original);

  let isWriting = true;
  const writing = (async () => {
    while (isWriting) await original.plan();
  })();
  await cli.output('backup now.tar.gz', { ADMIN_API_KEY: ADMIN_KEY }).finally(() => (isWriting = false));
  await writing;
  expect(statSync(path.join(cli.folder, 'now.tar.gz')).mode & 0o777).toBe(0o600);
  await cli.fails('backup now.tar.gz', /exists/, { ADMIN_API_KEY: ADMIN_KEY });
  await eventually(() => expect(readdirSync(path.join(cli.folder, '.leavebook/backups-in-hand'))).toEqual([]));

  mkdirSync(path.join(cli.folder, 'restored'));
  execFileSync('tar', ['-xzf', 'now.tar.gz', '-C', 'restored'], { cwd: cli.folder });
  await restored.start();
  expect(await recordsOf(restored)).toEqual(records);
  expect(await restored.get('/v1/audit')).toMatchObject({ ok: true });
  await restored.stop();
}, 120_000);

describeWith(['postgres'], 'the move to a server', () => {
  test('is refused while the folder is in use, and into a database that has data', async () => {
    const DATABASE_URL = await site.database();
    await cli.fails('move', /Set DATABASE_URL/);
    await cli.fails('move', /no embedded database/, { DATABASE_URL, DATA_DIR: 'mistyped' });
    await cli.fails('move', /in use by another/, { DATABASE_URL });
    await original.stop();

    const taken = await site.service(DATABASE_URL);
    await taken.call('GET', '/v1/backup').expect(409);
    const theirs = await taken.plan();
    await cli.fails('move', /already has data, in .*plans/, { DATABASE_URL });
    expect(await taken.list('/v1/leave-plans')).toMatchObject([{ id: theirs.id }]);
  }, 120_000);

  test('takes the history, keys, cursors and sequences along, and closes the old folder', async () => {
    const url = await site.database();
    await runSql(url, `ALTER DATABASE ${new URL(url).pathname.slice(1)} SET TimeZone = 'Asia/Seoul'`);
    const DATABASE_URL = `${url}?schema=leave`;
    expect(await cli.output('move', { DATABASE_URL })).toMatch(/^Moved \d+ rows.*no problems[^]*REGION=KR/);

    const moved = await site.service(DATABASE_URL);
    expect(await recordsOf(moved)).toEqual(records);
    const { items } = await moved.get(`/v1/events?cursor=${cursor}`, { key: readerKey });
    expect(items[0]).toMatchObject({ subject: plan.id, type: 'leave-plan.approved' });
    expect(await moved.decide((await moved.plan()).approvalId, 'Approved')).toBe('applied');
    expect(await moved.get('/v1/audit')).toMatchObject({ ok: true });
    await cli.fails('serve', /was moved to a PostgreSQL server/);
  }, 120_000);
});
