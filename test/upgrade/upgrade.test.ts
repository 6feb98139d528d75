// What each released format stored opens whole. record.ts makes the fixtures.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import pg from 'pg';
import { figuresOf } from '../balances/statement-support.js';
import { weekOf } from '../kinds/leave/support.js';
import { finishJobs } from '../support/jobs.js';
import { describeWith, found, freshDatabase, runSql, temporaryFolder } from '../support/machine.js';
import { TestService } from '../support/service.js';
import { CARRY, readAll, REPEATED_COMPANY_DAY, REPEATED_TRIP } from './story.js';

const FORMATS = readdirSync('test/upgrade').filter((name) => name.startsWith('format-'));

/** The `application_name` of each format's database sessions. */
const SESSION_NAMES = {
  'format-1': ['leavebook', 'leavebook bulk'],
  'format-2': ['leavebook 2', 'leavebook 2 bulk'],
};

const RESTORERS = {
  async embedded(fixtures: string) {
    const { folder, remove } = temporaryFolder();
    execFileSync('tar', ['-xf', `${fixtures}/embedded.tar.xz`, '-C', folder]);
    return { env: { DATA_DIR: `${folder}/data` }, remove };
  },
  async server(fixtures: string) {
    const database = await freshDatabase(found.postgres);
    await runSql(database.env.DATABASE_URL, readFileSync(`${fixtures}/server.sql`, 'utf8'));
    return database;
  },
};

/** An upgrade may add leave types, and labels after the old ones. */
const withoutAdditions = (types, old) =>
  old.map(({ name, labels = [] }) => {
    const type = types.find((each) => each.name === name);
    return { ...type, labels: type.labels.slice(0, labels.length) };
  });

/** What only release 0.2 and later could store. */
function testSecondFormat(service: TestService, old) {
  const planOf = async (approvalId: string) => (await service.list(`/v1/leave-plans?approvalId=${approvalId}`))[0];

  test('the jobs that waited have sized a grant, paid overtime and recounted both holidays', async () => {
    expect(old.jobs).toEqual(['attendance', 'holiday-recount', 'holiday-recount', 'overtime-leave']);
    expect(await service.balance('Waiting')).toMatchObject({ granted: 9, used: 4 });
    expect(await service.balance('Waiting', '2027-06-01', 'Compensatory')).toMatchObject({ hours: { granted: 6 } });
    expect([await planOf('GAINS-A-HOLIDAY'), await planOf('LOSES-A-HOLIDAY')]).toMatchObject([
      { leaveDays: 2 },
      { leaveDays: 2 },
    ]);
  });

  test('statements show its year-end, its imported days and its leaver', async () => {
    const of2026 = (employeeId) => figuresOf(service, employeeId, '2026-01-01', '2026-12-31');
    expect(await of2026('Closed')).toEqual({ granted: 10, paidOut: 7, carriedOut: 3 });
    expect(await of2026('Uneven')).toEqual({ granted: 5, taken: 4, closing: 1, ended: 1 });
    expect(await figuresOf(service, 'Leaver', '2027-01-01', '2028-12-31')).toEqual({ taken: 2, closing: -2 });
  });

  test("a leaver's advance from a later permit is listed as an overdraft", async () => {
    expect(await service.list('/v1/overdrafts')).toMatchObject([{ employeeId: 'Leaver', days: 2 }]);
  });

  test('a repeated year-end carries nothing more, and a notice can be acknowledged', async () => {
    await service.expect(200, 'POST', '/v1/year-end', CARRY);
    expect(await service.balance('Closed')).toMatchObject({ granted: 3 });
    expect(await service.balance('Closed', '2026-12-15')).toMatchObject({ available: 0 });
    const [{ id }] = old.answers['leave-notices'];
    await service.expect(200, 'POST', `/v1/leave-notices/${id}/acknowledge`, {});
  });

  test('a waiting change can be approved, and a held carried plan retried', async () => {
    expect(await service.decide('CHANGE', 'Approved')).toBe('applied');
    expect(await planOf('CHANGED')).toMatchObject({ status: 'Cancelled', replacedBy: (await planOf('CHANGE')).id });

    const [held] = await service.held('CARRIED');
    expect(held).toMatchObject({ outcome: 'conflict', code: 'insufficient-balance' });
    await service.permit('Uneven', '2027', { days: 5, year: 2027 }).expect(201);
    await service.expect(200, 'POST', `/v1/approval-events/${held.id}/retry`);
    expect(await planOf('CARRIED')).toMatchObject({ status: 'Approved' });
  });

  test('grants follow the plans that they were derived from', async () => {
    for (const documentId of ['ABSENT', 'OVERTIME']) expect(await service.decide(documentId, 'Cancel')).toBe('applied');
    await finishJobs(service);
    expect(await service.balance('Accruing')).toMatchObject({ granted: 18 });
    expect(await service.balance('Office', '2027-06-01', 'Compensatory')).toMatchObject({ granted: 0 });
  });

  test('the stored answer of bulk work is given again, until an erasure takes a name out of it', async () => {
    expect((await service.call('POST', ...REPEATED_COMPANY_DAY)).body).toEqual(old.companyDay);
    await service.call('DELETE', '/v1/employees/Departed').expect(204);
    expect(JSON.stringify(await service.app.database.sql.rows`SELECT t::text FROM idempotency_keys t`)).not.toMatch(
      /Departed|퇴사자/,
    );
  });
}

function testOpensWhole(format: string, place: keyof typeof RESTORERS) {
  const fixtures = `test/upgrade/${format}`;
  const old = JSON.parse(readFileSync(`${fixtures}/${place}.json`, 'utf8'));
  const { answers, afterJobs = answers } = old;
  const service = new TestService();
  let restored;
  let asOpened;
  beforeAll(async () => {
    restored = await RESTORERS[place](fixtures);
    service.now = new Date(old.at);
    await service.open(restored.env);
    asOpened = await readAll(service, Object.keys(answers));
    await finishJobs(service);
  });
  afterAll(async () => {
    await service.close();
    await restored.remove();
  });

  test.each(Object.keys(answers))('%s has all that it had', (path) => {
    const opened = path === 'leave-types' ? withoutAdditions(asOpened[path], answers[path]) : asOpened[path];
    expect(opened).toMatchObject(answers[path]);
  });

  test('the jobs end as the release would have ended them, the audit passes, and an accrual run changes nothing', async () => {
    expect(await service.get('/v1/audit')).toEqual({ ok: true, problems: [] });
    expect(await readAll(service, Object.keys(afterJobs))).toMatchObject(afterJobs);
    await service.expect(200, 'POST', '/v1/accruals/run');
    await finishJobs(service);
    expect(await readAll(service, Object.keys(afterJobs))).toMatchObject(afterJobs);
  });

  test('Absent is closed to self-service, and no other type has a rule', async () => {
    const bound = (await service.list('/v1/leave-types')).filter(({ rules }) => Object.keys(rules).length > 0);
    expect(bound).toMatchObject([{ name: 'Absent', rules: { selfService: false } }]);
  });

  test('statements cover the time before the upgrade', async () => {
    const before = await figuresOf(service, 'Office', '2026-01-01', '2026-11-30');
    expect(before).toEqual({ granted: 7.5, carriedOut: 5, closing: 2.5, ended: 2.5 });
    const since = await figuresOf(service, 'Office', '2026-12-01', '2027-06-30');
    expect(since).toMatchObject({ opening: 2.5, granted: 15, carriedIn: 5 });
    const approved = answers['leave-plans'].filter(
      (plan) => plan.employeeId === 'Office' && plan.status === 'Approved',
    );
    const days = approved.filter(({ leaveType }) => leaveType === 'Annual').flatMap((plan) => plan.days);
    expect(since.taken).toBe(days.filter(({ date }) => date <= '2027-06-30').length);
    expect(await figuresOf(service, 'Accruing', '2026-01-01', '2026-12-31')).toMatchObject({ corrected: -2 });
  });

  test('keys, calendar feeds, cursors and idempotency keys go on working', async () => {
    await service.get('/v1/leave-plans', { key: old.key });
    await service.call('GET', old.calendarPath, undefined, { key: null }).expect(200);
    expect((await service.get(`/v1/events?cursor=${old.cursor}`)).items[0].id).toBe(answers.events[3].id);
    expect((await service.call('POST', ...REPEATED_TRIP)).body.id).toBe(old.tripId);
  });

  if (format !== 'format-1') testSecondFormat(service, old);

  test('held messages can still decide, and old plans can be changed', async () => {
    expect(await service.decide('EARLY', 'Approved')).toBe('duplicate');
    expect((await service.plan({ approvalId: 'EARLY' })).status).toBe('Approved');
    await service.plan({ approvalId: 'DISMISSED' });
    for (const documentId of ['CONFLICT', 'DISMISSED'])
      await service.expect(200, 'POST', `/v1/approval-events/${(await service.held(documentId))[0].id}/apply`);
    const original = answers['leave-plans'].find(({ approvalId }) => approvalId === 'SHORTENED');
    await service.approved('Office', '2027-06-16', '2027-06-17', { replaces: original.id });
    await finishJobs(service);
    expect(await service.get('/v1/audit')).toEqual({ ok: true, problems: [] });
  });

  test('its ledger lines stay as they are when a schedule changes', async () => {
    for (const employeeId of ['Office', 'Uneven']) {
      const path = `employees/${employeeId}/ledger`;
      const change = { workWeek: weekOf(['09:00-15:00']), workWeekSince: '2026-01-01' };
      await service.expect(200, 'PUT', `/v1/employees/${employeeId}`, change);
      const lines = await service.list(`/v1/${path}`);
      expect(lines.slice(0, answers[path].length)).toEqual(asOpened[path]);
      expect(lines.at(-1).because.code).toBe('schedule-change');
    }
  });
  return service;
}

describe.each(FORMATS)('%s', (format) => {
  describe('in an embedded folder', () => void testOpensWhole(format, 'embedded'));

  describeWith(['postgres'], 'on a server', () => {
    const service = testOpensWhole(format, 'server');
    const tables = [
      ...readFileSync(`test/upgrade/${format}/server.sql`, 'utf8').matchAll(/CREATE TABLE public\.(\w+)/g),
    ]
      .map(([, name]) => name)
      .filter((name) => name !== '_prisma_migrations');

    test.each(SESSION_NAMES[format])(
      'a session named "%s" can write nothing, and takes that for an outage',
      async (name) => {
        const client = new pg.Client({ connectionString: service.app.settings.DATABASE_URL, application_name: name });
        await client.connect();
        const written = [];
        for (const table of tables) {
          const failure = await client.query(`INSERT INTO ${table} DEFAULT VALUES`).catch((error) => error);
          // A table that has since been dropped cannot be written either.
          if (!['55000', '42P01'].includes(failure.code)) written.push(table);
        }
        await client.end();
        expect(tables).toEqual(expect.arrayContaining(['plans', 'approval_messages', 'employees', 'permits']));
        expect(written).toEqual([]);
      },
    );
  });
});
