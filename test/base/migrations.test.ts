import { openDatabase } from '../../src/base/database/database.js';
import { migrate } from '../../src/base/database/migrate.js';
import { OUTCOMES } from '../../src/inbox/message-queries.js';
import { PLAN_STATUSES } from '../../src/plans/plan.js';
import { describeWith, freshDatabase, runSql } from '../support/machine.js';
import { migrationNames, prismaDeploy, prismaStatus, schemaAsSql } from '../support/schema-engine.js';
import { TestService } from '../support/service.js';

/** All that schema.prisma can say: not checks, partial indexes, collations or the exclusion constraint. */
const STRUCTURE = `
  SELECT concat_ws(' ', attrelid::regclass, attname, format_type(atttypid, atttypmod), attnotnull, pg_get_expr(adbin, adrelid)) AS line
  FROM pg_attribute JOIN pg_class ON pg_class.oid = attrelid LEFT JOIN pg_attrdef ON (adrelid, adnum) = (attrelid, attnum)
  WHERE relnamespace = 'public'::regnamespace AND relkind = 'r' AND attnum > 0 AND NOT attisdropped
  UNION ALL SELECT concat_ws(' ', conname, pg_get_constraintdef(oid)) FROM pg_constraint
  WHERE connamespace = 'public'::regnamespace AND contype IN ('p', 'f', 'u')
  UNION ALL SELECT indexdef FROM pg_indexes WHERE schemaname = 'public' AND indexdef !~ ' WHERE |USING gist'
  UNION ALL SELECT concat_ws(' ', enumtypid::regtype, array_agg(enumlabel ORDER BY enumsortorder)) FROM pg_enum GROUP BY enumtypid
  ORDER BY 1`;
const structureOf = async (url: string) =>
  (await runSql(url, STRUCTURE)).rows.map(({ line }) => line).filter((line) => !line.includes('_prisma_migrations'));

describeWith(['postgres'], 'migrations', () => {
  let cleanups = [];
  afterEach(async () => {
    for (const cleanup of cleanups.reverse()) await cleanup();
    cleanups = [];
  });

  async function emptyDatabase() {
    const { env, remove } = await freshDatabase();
    cleanups.push(remove);
    return env.DATABASE_URL;
  }

  /** On connections of its own, as another process would. */
  async function migrateAt(DATABASE_URL: string) {
    const database = await openDatabase({ DATABASE_URL, DATA_DIR: '' });
    return migrate(database.connections).finally(() => database.close());
  }

  function serviceAt(DATABASE_URL: string) {
    const service = new TestService();
    cleanups.push(() => service.close());
    return service.open({ DATABASE_URL });
  }

  test('are applied once when several start together, and Prisma then finds nothing to do', async () => {
    const url = await emptyDatabase();
    expect((await Promise.all([1, 2, 3, 4].map(() => migrateAt(url)))).flat()).toEqual(migrationNames);
    expect(await prismaDeploy(url)).toEqual([]);
    const status = await prismaStatus(url);
    expect([status.history ?? null, status.failedMigrationNames, status.editedMigrationNames]).toEqual([null, [], []]);
  });

  test('can be left to Prisma, and make what schema.prisma describes', async () => {
    const migrated = await emptyDatabase();
    const described = await emptyDatabase();
    expect(await prismaDeploy(migrated)).toEqual(migrationNames);
    expect(await migrateAt(migrated)).toEqual([]);

    await runSql(described, await schemaAsSql(described));
    expect(await structureOf(migrated)).toEqual(await structureOf(described));
    expect(await structureOf(migrated)).toContain('plans status "PlanStatus" t');
  });

  test('make tables that can store every status and outcome', async () => {
    const service = await serviceAt(await emptyDatabase());
    const { id, approvalId } = await service.plan();
    await service.decide(approvalId, 'Pending');
    const { prisma } = service.app.database.sql;
    for (const status of PLAN_STATUSES) {
      await prisma.plan.update({ where: { id }, data: { status } });
      expect(await service.list(`/v1/leave-plans?status=${status}`)).toMatchObject([{ id, status }]);
    }
    for (const outcome of OUTCOMES) {
      await prisma.approvalMessage.updateMany({ data: { outcome } });
      expect(await service.list(`/v1/approval-events?outcome=${outcome}`)).toMatchObject([{ outcome }]);
    }
  });

  test('refuse a database from a later release, or one left half migrated', async () => {
    const url = await emptyDatabase();
    await migrateAt(url);
    await runSql(url, 'UPDATE _prisma_migrations SET finished_at = NULL');
    await expect(migrateAt(url)).rejects.toThrow('left unfinished');
    await runSql(url, "UPDATE _prisma_migrations SET migration_name = '29990101000000_later'");
    await expect(migrateAt(url)).rejects.toThrow('Upgrade Leavebook');
  });

  test("go into the URL's schema, beside another installation, and the database's time zone shifts nothing", async () => {
    const url = await emptyDatabase();
    await runSql(url, `ALTER DATABASE ${new URL(url).pathname.slice(1)} SET TimeZone = 'America/Los_Angeles'`);
    const occurredAt = '2027-03-02T01:15:00.000Z';
    for (const query of ['schema=Leave-A', 'schema=b&options=-c%20TimeZone%3DAsia/Seoul']) {
      const service = await serviceAt(`${url}?${query}`);
      const plan = await service.plan();
      await service.decide(plan.approvalId, 'Approved', { occurredAt });
      expect(await service.list('/v1/leave-plans')).toMatchObject([
        { startDate: '2027-03-08', approvedTime: occurredAt, createdAt: plan.createdAt },
      ]);
      const stored = await service.app.database.sql.prisma.plan.findFirst();
      expect(stored.approvedTime.toISOString()).toBe(occurredAt);
    }
    const { rows } = await runSql(url, "SELECT schemaname FROM pg_tables WHERE tablename = 'plans' ORDER BY 1");
    expect(rows.map(({ schemaname }) => schemaname)).toEqual(['Leave-A', 'b']);
  });
});
