import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { clockIn } from '../../src/base/clock.js';
import { StartError } from '../../src/base/problem.js';
import { loadSettings, parseEnvFile, readEnvFile, settingsSchema } from '../../src/base/settings.js';
import { regionNamed } from '../../src/calendar/regions.js';
import { temporaryFolder } from '../support/machine.js';

const load = (env) => loadSettings(env, regionNamed);
const SERVER = { DATABASE_URL: 'postgresql://127.0.0.1/leave', ADMIN_API_KEY: 'k'.repeat(32), REGION: 'KR' };

describe('settings', () => {
  test('the defaults', () => {
    expect(load({})).toEqual({
      HOST: '127.0.0.1',
      PORT: 3000,
      HOOK_UNREADABLE_MB: 32,
      DATA_DIR: './.leavebook',
      REGION: 'KR',
      TIME_ZONE: 'Asia/Seoul',
      AMQP_PREFIX: 'leavebook',
      APPROVAL_EXCHANGE: 'approval.events',
      APPROVAL_ROUTING_KEY: ['approval.status.#'],
      APPROVAL_TIMEOUT_MS: 5000,
      RECONCILE_AFTER_SECONDS: 900,
      OIDC_ROLE_CLAIM: 'leavebook_role',
      OIDC_SCOPES: 'openid profile email',
      OIDC_EMPLOYEE_CLAIM: 'employee_id',
      RETENTION_DAYS: 90,
      LOG_LEVEL: 'info',
      environment: {},
    });
  });

  test('an empty value counts as unset', () => {
    expect(load({ PORT: '', DATABASE_URL: ' ', REGION: '', OIDC_ISSUER: '' })).toEqual(load({}));
  });

  test('values are tidied', () => {
    const given = { REGION: 'de-by', TIME_ZONE: 'Europe/Berlin', LOG_LEVEL: 'WARN', APPROVAL_ROUTING_KEY: 'a.*, b.#,' };
    expect(load(given)).toMatchObject({ REGION: 'DE-BY', LOG_LEVEL: 'warn', APPROVAL_ROUTING_KEY: ['a.*', 'b.#'] });
  });

  test.each([
    ['PORT', { PORT: 'http' }],
    ['PORT', { PORT: '65536' }],
    ['DATABASE_URL', { ...SERVER, DATABASE_URL: 'mysql://root:hunter2@127.0.0.1/leave' }],
    ['ADMIN_API_KEY', { ADMIN_API_KEY: 'hunter2' }],
    ['ADMIN_API_KEY', { ADMIN_API_KEY: 'hunter2 '.repeat(5) }],
    ['ADMIN_API_KEY', { ...SERVER, ADMIN_API_KEY: '' }],
    ['REGION', { ...SERVER, REGION: '' }],
    ['REGION', { REGION: 'Korea' }],
    ['TIME_ZONE', { REGION: 'US' }],
    ['TIME_ZONE', { REGION: 'none' }],
    ['TIME_ZONE', { TIME_ZONE: 'KST' }],
    ['TIME_ZONE', { TIME_ZONE: 'BST' }],
    ['AMQP_URL', { AMQP_URL: 'guest:hunter2@127.0.0.1' }],
    ['AMQP_PREFIX', { AMQP_PREFIX: 'amq.leave' }],
    ['APPROVAL_ROUTING_KEY', { APPROVAL_ROUTING_KEY: ',' }],
    ['APPROVAL_SERVICE_URL', { APPROVAL_SERVICE_URL: 'approvals.example' }],
    ['APPROVAL_TIMEOUT_MS', { APPROVAL_TIMEOUT_MS: '5s' }],
    ['RECONCILE_AFTER_SECONDS', { RECONCILE_AFTER_SECONDS: '0' }],
    ['OIDC_AUDIENCE', { OIDC_ISSUER: 'https://id.example' }],
    ['OIDC_ISSUER', { OIDC_AUDIENCE: 'leavebook' }],
    ['RETENTION_DAYS', { RETENTION_DAYS: '1.5' }],
    ['LOG_LEVEL', { LOG_LEVEL: 'loud' }],
  ])('a bad %s is named in one line, without its value: %j', (name, env) => {
    expect(() => load(env)).toThrow(StartError);
    expect(() => load(env)).toThrow(new RegExp(`^(?!.*hunter2).*${name}.*$`));
  });

  test('TIME_ZONE decides today', () => {
    const now = () => new Date('2026-12-31T15:00:00Z');
    expect(['Asia/Seoul', 'America/New_York'].map((zone) => clockIn(zone, now).today())).toEqual([
      '2027-01-01',
      '2026-12-31',
    ]);
  });
});

describe('.env', () => {
  const { folder, remove } = temporaryFolder();
  afterAll(remove);

  test.each([
    ['', {}],
    ['A=approval.status.#\nB=pass#word', { A: 'approval.status.#', B: 'pass#word' }],
    ['A=#', { A: '#' }],
    ['A=1 # one\nB= # none\n# C=3', { A: '1', B: '' }],
    ['A=1\n   \n  # note\nB=2\n', { A: '1', B: '2' }],
    ['A=\r\nB=2\r\n\r\n', { A: '', B: '2' }],
    ['export A = "x # y" # z\nB=\'"\'', { A: 'x # y', B: '"' }],
    ['A="two\nlines"\nB=a=b', { A: 'two\nlines', B: 'a=b' }],
  ])('%j', (text, expected) => expect(parseEnvFile(text)).toEqual(expected));

  test.each(['A=1\nDATABASE_URL: postgresql://127.0.0.1/leave\nB=2', 'A=1\nB="open\nC=3', 'A=1\nB'])(
    'a line that is no setting is named, not skipped: %j',
    (text) => expect(() => parseEnvFile(text)).toThrow('Line 2 of .env'),
  );

  test('.env.example names every setting, and changes none', () => {
    const example = readEnvFile('.env.example');
    expect(Object.keys(example)).toEqual(expect.arrayContaining(Object.keys(settingsSchema.shape)));
    expect({ ...load(example), environment: {} }).toEqual(load({}));
  });

  test('a copy of .env.example does not choose the region of a server', () => {
    const { DATABASE_URL, ADMIN_API_KEY } = SERVER;
    expect(() => load({ ...readEnvFile('.env.example'), DATABASE_URL, ADMIN_API_KEY })).toThrow('REGION is required');
  });

  test('the file may start with a byte order mark, or be missing, but not be unreadable', () => {
    writeFileSync(path.join(folder, 'marked'), '\uFEFFPORT=1\n');
    mkdirSync(path.join(folder, 'folder'));
    expect(readEnvFile(path.join(folder, 'marked'))).toEqual({ PORT: '1' });
    expect(readEnvFile(path.join(folder, 'missing'))).toEqual({});
    expect(() => readEnvFile(path.join(folder, 'folder'))).toThrow(StartError);
  });
});
