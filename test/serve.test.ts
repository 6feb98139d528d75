// The built program with nothing set, as a first user meets it.
import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { ADMIN_KEY } from './support/api.js';
import { eventually } from './support/eventually.js';
import { temporaryFolder } from './support/machine.js';
import { ServeProcess } from './support/serve-process.js';

const { folder, remove } = temporaryFolder();
const dataDir = path.join(folder, '.leavebook');
const envFile = path.join(folder, '.env');
const keyFile = path.join(dataDir, 'admin-key');
const serve = (env = {}) => new ServeProcess({ ADMIN_API_KEY: '', REGION: '', ...env }, folder);
const modeOf = (file: string) => (statSync(file).mode & 0o777).toString(8);

async function refusal(env = {}) {
  const refused = serve(env).launch();
  expect(await refused.exited).toBe(1);
  expect(refused.output).toMatch(/^leavebook: .+\n$/);
  return refused.output;
}

let running: ServeProcess;
let as: { key: string };
beforeAll(async () => {
  running = await serve().start();
  as = { key: readFileSync(keyFile, 'utf8').trim() };
});
afterEach(() => rmSync(envFile, { force: true }));
afterAll(async () => {
  await running?.stop('SIGKILL');
  remove();
});

test('the first start says where everything is, and keeps its generated key private', async () => {
  await eventually(() => expect(running.output).toContain('Try next'));
  for (const fact of [`running at ${running.url}`, 'region KR', path.join('.leavebook', 'admin-key')])
    expect(running.output).toContain(fact);
  expect(running.output).not.toContain(as.key);
  expect([modeOf(dataDir), modeOf(keyFile)]).toEqual(['700', '600']);

  await running.expect(401, 'GET', '/v1/me', undefined, { key: ADMIN_KEY });
  const [, code] = /#code=(\S+)/.exec(running.output);
  expect(await running.expect(200, 'POST', '/sign-in', { code }, { key: null })).toEqual(as);
});

test('a second process on the folder refuses to start, and disturbs nothing', async () => {
  expect(await refusal()).toMatch(/DATA_DIR .* in use/);
  expect(await running.get('/readyz')).toEqual({ database: 'up', broker: 'off' });
});

test('a bad setting in .env stops the start with one line', async () => {
  writeFileSync(envFile, 'RETENTION_DAYS=forever\n');
  expect(await refusal()).toContain('RETENTION_DAYS');
});

test('what was answered survives kill -9, the environment wins over .env, and SIGTERM exits 0', async () => {
  await running.expect(201, 'PUT', '/v1/employees/E1/permits/2027', { days: 15, year: 2027 }, as);
  const { body: plan } = await running.submit('E1', '2027-03-08', undefined, { approvalId: 'D1' }, as).expect(201);
  await running.stop('SIGKILL');

  writeFileSync(envFile, 'REGION=none\nTIME_ZONE=Europe/Berlin\n');
  running = await serve({ TIME_ZONE: 'Asia/Tokyo', TZ: 'America/Los_Angeles' }).start();
  expect(await running.get(`/v1/leave-plans/${plan.id}`, as)).toEqual(plan);
  expect(await running.get('/v1/me', as)).toMatchObject({ region: 'none', timeZone: 'Asia/Tokyo' });
  expect(await running.stop()).toBe(0);
});
