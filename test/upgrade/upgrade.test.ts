// What each released format stored opens whole. record.ts makes the fixtures.
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import pg from 'pg';
import { describeWith, found, freshDatabase, runSql, temporaryFolder } from '../support/machine.js';
import { TestService } from '../support/service.js';
import { READS, REPEATED } from './story.js';

const FORMATS = readdirSync('test/upgrade').filter((name) => name.startsWith('format-'));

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

function opensWhole(fixtures: string, place: keyof typeof RESTORERS) {
  const old = JSON.parse(readFileSync(`${fixtures}/${place}.json`, 'utf8'));
  const service = new TestService();
  let restored;
  beforeAll(async () => {
    restored = await RESTORERS[place](fixtures);
    service.now = new Date(old.at);
    await service.open(restored.env);
    await service.expect(200, 'POST', '/v1/accruals/run');
    await service.runLoop('follow-ups');
  });
  afterAll(async () => {
    await service.close();
    await restored.remove();
  });

  test.each(READS)('%s has all that it had', async (path) => {
    expect(await service.list(`/v1/${path}`)).toMatchObject(old.answers[path]);
  });

  test('keys, calendar feeds, cursors and idempotency keys go on working', async () => {
    await service.get('/v1/leave-plans', { key: old.key });
    await service.call('GET', old.calendarPath, undefined, { key: null }).expect(200);
    expect((await service.get(`/v1/events?cursor=${old.cursor}`)).items[0].id).toBe(old.answers.events[3].id);
    expect((await service.call('POST', ...REPEATED)).body.id).toBe(old.tripId);
  });

  test('held messages can still decide, and old plans can be changed', async () => {
    expect(await service.decide('EARLY', 'Approved')).toBe('duplicate');
    expect((await service.plan({ approvalId: 'EARLY' })).status).toBe('Approved');
    await service.plan({ approvalId: 'DISMISSED' });
    for (const documentId of ['CONFLICT', 'DISMISSED'])
      await service.expect(200, 'POST', `/v1/approval-events/${(await service.held(documentId))[0].id}/apply`);
    const original = old.answers['leave-plans'].find(({ approvalId }) => approvalId === 'SHORTENED');
    await service.approved('Office', '2027-06-16', '2027-06-17', { replaces: original.id });
    expect(await service.get('/v1/audit')).toEqual({ ok: true, problems: [] });
  });
  return service;
}

describe.each(FORMATS)('%s', (format) => {
  describe('in an embedded folder', () => void opensWhole(`test/upgrade/${format}`, 'embedded'));

  describeWith(['postgres'], 'on a server', () => {
    const service = opensWhole(`test/upgrade/${format}`, 'server');

    test('a process of release 0.1 can write nothing, and takes that for an outage', async () => {
      const client = new pg.Client({
        connectionString: service.app.settings.DATABASE_URL,
        application_name: 'leavebook',
      });
      await client.connect();
      const stateOf = (statement: string) => client.query(statement).catch(({ code }) => code);
      const states = [];
      for (const table of ['documents', 'plans', 'approval_messages', 'employees', 'permits', 'feed'])
        states.push(await stateOf(`DELETE FROM ${table} WHERE false`));
      await client.end();
      expect(new Set(states)).toEqual(new Set(['55000']));
    });
  });
});
