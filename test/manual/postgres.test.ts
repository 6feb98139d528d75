// The PostgreSQL commands of docs/operations.md, with a name of their own in place of `leavebook`.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { describeWith, found, runSql, temporaryFolder, unique } from '../support/machine.js';
import { TestService } from '../support/service.js';
import { codeOf } from './blocks.js';

describeWith(['postgres', 'pg_dump'], 'the manual', () => {
  const name = unique('leavebook_test_');
  const blockOf = (start: string) => codeOf('docs/operations.md', start).replaceAll('leavebook', name);
  const urlWith = (parts: Partial<URL>) => Object.assign(new URL(found.postgres), parts).href;
  const { folder, remove } = temporaryFolder();
  const original = new TestService();
  const restored = new TestService();

  afterAll(async () => {
    await Promise.all([original.close(), restored.close()]);
    for (const each of [name, `${name}_restored`])
      await runSql(found.postgres, `DROP DATABASE IF EXISTS ${each} WITH (FORCE)`);
    await runSql(found.postgres, `DROP ROLE IF EXISTS ${name}`);
    remove();
  });

  test('makes a role that can run Leavebook, and a dump that the role can run on again', async () => {
    for (const statement of blockOf('CREATE ROLE').trim().split('\n')) await runSql(found.postgres, statement);
    const asRole = { username: name, password: 'PASSWORD' };
    const DATABASE_URL = urlWith({ ...asRole, pathname: name });
    await original.open({ DATABASE_URL });
    const plan = await original.plan();

    const { hostname, port, username, password } = new URL(found.postgres);
    const asAdministrator = {
      PGHOST: hostname,
      PGPORT: port,
      PGUSER: username,
      PGPASSWORD: decodeURIComponent(password),
    };
    const env = { PATH: process.env.PATH, DATABASE_URL, ...asAdministrator };
    await promisify(execFile)('bash', ['-e', '-c', blockOf('pg_dump')], { cwd: folder, env });

    await restored.open({ DATABASE_URL: urlWith({ ...asRole, pathname: `${name}_restored` }) });
    expect(await restored.get(`/v1/leave-plans/${plan.id}`)).toEqual(plan);
  });
});
