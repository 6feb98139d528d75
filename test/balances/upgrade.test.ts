// What the migration makes of the permits that release 0.1 stored.
import { readFileSync } from 'node:fs';
import { describeWith, found, freshDatabase, runSql } from '../support/machine.js';
import { TestService } from '../support/service.js';

describeWith(['postgres'], 'permits of release 0.1', () => {
  const service = new TestService();
  let database;
  beforeAll(async () => {
    database = await freshDatabase(found.postgres);
    await runSql(database.env.DATABASE_URL, readFileSync('test/upgrade/format-1/server.sql', 'utf8'));
    service.now = new Date('2026-12-15T12:00:00+09:00');
    await service.open(database.env);
    await service.runLoop('accrual');
  });
  afterAll(async () => {
    await service.close();
    await database.remove();
  });

  test('a grant that was due keeps its size, and is listed with the one that attendance gives', async () => {
    const [first] = await service.list('/v1/employees/Accruing/permits');
    expect(first).toMatchObject({ name: 'accrued-2026-01-01', days: 17, origin: 'yearly', kept: true, basis: null });
    expect(await service.list('/v1/accruals/kept')).toMatchObject([
      { employeeId: 'Accruing', name: first.name, days: 17, basis: { attendance: { rule: 'pro-rata' } } },
    ]);
  });

  test('notes become codes, and carried permits get their origin', async () => {
    const ledger = await service.list('/v1/employees/Office/ledger');
    const notes = ledger.flatMap(({ note }) => note?.code ?? []);
    expect(new Set(notes)).toEqual(new Set(['valid', 'carried-to', 'carried-from']));
    const permits = await service.list('/v1/employees/Office/permits');
    expect(permits.filter(({ origin }) => origin === 'carry-over')).toHaveLength(1);
  });
});
