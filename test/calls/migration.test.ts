import { readFileSync } from 'node:fs';
import { v7 as newId } from 'uuid';
import { describeWith, freshDatabase, runSql } from '../support/machine.js';
import { migrationNames } from '../support/schema-engine.js';

describeWith(['postgres'], 'the calls that release 0.1 owed', () => {
  test('become jobs, each with its id, sends, documents and last error', async () => {
    const { env, remove } = await freshDatabase();
    const run = (sql: string) => runSql(env.DATABASE_URL, sql);
    const at = migrationNames.findIndex((name) => name.endsWith('_calls_as_jobs'));
    const [before, after] = [migrationNames.slice(0, at), [migrationNames[at]]].map((names) =>
      names.map((name) => readFileSync(`prisma/migrations/${name}/migration.sql`, 'utf8')).join('\n'),
    );
    const planId = newId();
    const first = newId();
    const second = newId();
    try {
      await run(before);
      await run(`INSERT INTO approval_calls VALUES
        ('${first}', '${planId}', 'create', '', 2, '{D1}', 3, 'No answer within 5000 ms', now(), NULL, NULL, now()),
        ('${second}', '${planId}', 'withdraw', 'D 2', 0, '{}', 0, NULL, now(), NULL, NULL, now())`);
      await run(after);
      expect((await run('SELECT id, kind, key, payload, attempts, failure FROM jobs ORDER BY id')).rows).toEqual([
        {
          id: first,
          kind: 'call.create',
          key: planId,
          payload: { sends: 2, seen: ['D1'] },
          attempts: 3,
          failure: { code: 'reported', detail: 'No answer within 5000 ms' },
        },
        {
          id: second,
          kind: 'call.withdraw',
          key: `${planId} D 2`,
          payload: { documentId: 'D 2', sends: 0, seen: [] },
          attempts: 0,
          failure: null,
        },
      ]);
    } finally {
      await remove();
    }
  });
});
