// Every example in the manual. blocks.ts says how to write one.
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { transformSync } from 'esbuild';
import { freePort } from '../../bench/rig/free-port.js';
import { KINDS } from '../../src/app.js';
import { PROBLEM_STATUS } from '../../src/base/problem.js';
import { MEANINGS } from '../../src/base/sentences/problem-codes.js';
import { loadSettings, parseEnvFile, settingsSchema } from '../../src/base/settings.js';
import { regionNamed } from '../../src/calendar/regions.js';
import { connectApprovalSystem } from '../../src/connectors/connect.js';
import { ADMIN_KEY } from '../support/api.js';
import { TestMailServer } from '../support/mail-server.js';
import { describeWith, found, freshDatabase, runSql, temporaryFolder, unique } from '../support/machine.js';
import { ServeProcess } from '../support/serve-process.js';
import { TestService } from '../support/service.js';
import { blocksOf, codeOf, fileNameOf, has, PAGES, todayOf, type Block } from './blocks.js';
import { ELSEWHERE, fits } from './elsewhere.js';
import { runBlocks } from './shell.js';

const SECRET = '0123456789abcdef'.repeat(3);

const allBlocks = PAGES.flatMap(blocksOf);
const blocks = allBlocks.filter((block) => !ELSEWHERE.some((exception) => fits(exception, block)));

function isTested(block: Block) {
  const before = allBlocks[allBlocks.indexOf(block) - 1];
  const commands = blocks.filter((other) => other.page === block.page && has(other, 'sh'));
  if (has(block, 'answer', 'refusal')) return commands.includes(before);
  if (has(block, 'received')) return commands.length > 0;
  if (fileNameOf(block)) return commands.some(({ code }) => code.includes(fileNameOf(block)));
  return has(block, 'sh', 'dotenv');
}

test('no block goes untested', () => {
  expect(blocks.filter((block) => !isTested(block)).map(({ place }) => place)).toEqual([]);
});

test('every exception is for a block that exists, and names what covers it', () => {
  const stale = ELSEWHERE.filter(
    (each) => !allBlocks.some((block) => fits(each, block)) || !existsSync(each.coveredBy),
  );
  expect(stale).toEqual([]);
});

test.each(blocks.filter((block) => has(block, 'dotenv')))('the settings at $place can start it', async ({ code }) => {
  const given = parseEnvFile(code.replaceAll('...', SECRET));
  const read = new Set(Object.keys(settingsSchema.shape));
  const settings = loadSettings(given, regionNamed);
  // A connector reads its own settings, and a misspelt one is read by nobody.
  const environment = new Proxy(given, { get: (_, name: string) => read.add(name) && given[name] });
  await connectApprovalSystem({ settings: { ...settings, environment }, kinds: KINDS });
  expect(Object.keys(given).filter((name) => !read.has(name))).toEqual([]);
});

test("the README's commands, and those for the embedded database, run with no settings", async () => {
  const { folder, remove } = temporaryFolder();
  const server = new ServeProcess({ ADMIN_API_KEY: '', REGION: '' }, folder);
  try {
    await server.start();
    const chosen = blocks.filter((block) => block.page === 'README.md' || has(block, 'embedded'));
    await runBlocks(chosen, { url: server.url, folder });
  } finally {
    await server.stop();
    remove();
  }
}, 120_000);

/** The kind that docs/kinds.md adds, as if its file were in src/kinds/. */
async function documentedKind() {
  const { code } = transformSync(codeOf('docs/kinds.md', 'import'), { loader: 'ts', format: 'cjs' });
  const modules = {};
  for (const [, name] of code.matchAll(/require\("(.*?)"\)/g))
    modules[name] = await import(name.replace('../', '../../src/'));
  const module = { exports: {} };
  new Function('module', 'require', code)(module, (name: string) => modules[name]);
  return Object.values(module.exports)[0] as (typeof KINDS)[number];
}

describeWith(['postgres'], 'on a new service', () => {
  const mailServer = new TestMailServer();
  let template;
  let cleanUps: (() => unknown)[] = [];

  beforeAll(async () => {
    await mailServer.open();
    template = await freshDatabase();
    await (await new TestService().open(template.env)).close();
  });
  afterEach(async () => {
    for (const cleanUp of cleanUps.reverse()) await cleanUp();
    cleanUps = [];
  });
  afterAll(() => Promise.all([mailServer.close(), template.remove()]));

  /** A copy is made much sooner than the migrations run. */
  async function migratedDatabase() {
    const url = new URL(template.env.DATABASE_URL);
    const name = unique('leavebook_test_');
    await runSql(found.postgres, `CREATE DATABASE ${name} TEMPLATE ${url.pathname.slice(1)}`);
    cleanUps.push(() => runSql(found.postgres, `DROP DATABASE ${name} WITH (FORCE)`));
    return Object.assign(url, { pathname: `/${name}` }).href;
  }

  /** Does what a page asks of its reader before the start, and gives the settings for that. */
  async function prepare(page: string, port: number): Promise<Record<string, string>> {
    if (page === 'docs/mail.md') return mailServer.env;
    if (page === 'examples/approval-service/README.md') return { APPROVAL_SERVICE_URL: `http://127.0.0.1:${port}` };
    if (page === 'docs/kinds.md') {
      KINDS.push(await documentedKind());
      Object.assign(PROBLEM_STATUS, { 'remote-limit': 422 });
      Object.assign(MEANINGS, { 'remote-limit': ['Too many remote days.', '재택근무 한도를 넘습니다.'] });
      cleanUps.push(() => KINDS.pop());
    }
    return {};
  }

  const onServer = blocks.filter((block) => !has(block, 'embedded'));
  const pages = PAGES.filter((page) => onServer.some((block) => block.page === page && has(block, 'sh')));

  test.each(pages)('%s runs as it is written', async (page) => {
    const { folder, remove } = temporaryFolder();
    cleanUps.push(remove);
    mkdirSync(`${folder}/.leavebook`);
    writeFileSync(`${folder}/.leavebook/admin-key`, ADMIN_KEY);

    const port = await freePort();
    const settings = { APPROVAL_HOOK_SECRET: SECRET, ...(await prepare(page, port)) };
    const DATABASE_URL = await migratedDatabase();
    const service = new TestService();
    // The date is the page's, so that its examples never grow old. The clock runs, so that retries come.
    const ahead = Date.parse(`${todayOf(page)}T01:15:00Z`) - Date.now();
    Object.defineProperty(service, 'now', { get: () => new Date(Date.now() + ahead) });
    cleanUps.push(() => service.close());
    await service.open({ ...settings, DATABASE_URL });
    service.app.start();

    const { url } = service;
    const env = { ...settings, ADMIN_API_KEY: ADMIN_KEY, LEAVEBOOK_URL: url, LEAVEBOOK_API_KEY: ADMIN_KEY };
    const ofPage = onServer.filter((block) => block.page === page);
    await runBlocks(ofPage, { url, folder, env, port });
  });
});
